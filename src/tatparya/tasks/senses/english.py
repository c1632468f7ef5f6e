"""Features for English that were learnt from SemCor, and their weights.

A collocation is a sense with a word or tag near it. The model's `habits` table counts them."""

import zlib
from functools import cache, lru_cache

import numpy as np

from tatparya.models.algebra import unit
from tatparya.models.folder import SHIPPED, Model, part
from tatparya.models.hashes import HashTable, mix
from tatparya.tasks.senses.target_words import Target
from tatparya.tasks.senses.wordnet_features import sense_vectors
from tatparya.wordnet.net import Wordnet

# These belong to one word's sense. Any further columns are nearby words, and belong to the synset.
KINDS = (
    "spelling",
    "own tag",
    "word before",
    "word after",
    "pair before",
    "pair after",
    "both sides",
    "tag before",
    "tags after",
    "content before",
    "content after",
)
_CONTENT = frozenset({"NOUN", "PROPN", "VERB", "ADJ"})
_REACH = 12
KIND = "senses"
FOLDER = SHIPPED / "senses-en"


def collocations(target: Target) -> np.ndarray:
    """A row of hashes for each sense. They rest on sense keys, which all copies of WordNet have."""
    names = _surroundings(target)
    owners = np.array(
        [_owners(target.wordnet, s.synset, s.entry) for s in target.senses], np.uint64
    )
    of_synset = (np.arange(len(names)) >= len(KINDS)).astype(int)
    return mix(owners[:, of_synset] << np.uint64(32) | np.array(list(map(_hash, names)), np.uint64))


def synset_hash(wordnet: Wordnet, synset: int) -> int:
    return _hash(wordnet.synset(synset).keys[0])


def _hash(name: str) -> int:
    return zlib.crc32(name.encode())


@lru_cache(2**16)
def _owners(wordnet: Wordnet, synset: int, entry: int) -> tuple[int, int]:
    own = synset_hash(wordnet, synset)
    return _hash(f"{wordnet.vocabulary.terms[entry] if entry >= 0 else ''} {own}"), own


def _surroundings(target: Target) -> list[str]:
    tagged, first, last = target.tagged, target.first, target.last
    tokens, lemmas = tagged.tokens, tagged.lemmas
    near = [first - 2, first - 1, last + 1, last + 2]
    a, b, c, d = (tagged.words[at] if 0 <= at < len(tokens) else "." for at in near)
    tags = [tokens[at].pos if 0 <= at < len(tokens) else "PUNCT" for at in near]
    before, after = (
        [lemmas[at] for at in places if 0 <= at < len(tokens) and tokens[at].pos in _CONTENT]
        for places in (range(first - 1, first - _REACH, -1), range(last + 1, last + _REACH))
    )
    values = [target.span.text, tokens[first].xpos, b, c, (a, b), (c, d), (b, c)]
    values += [tags[1], tags[2:], before[:1], after[:1]]
    named = [f"{kind} {value}" for kind, value in zip(KINDS, values, strict=True)]
    return named + list(dict.fromkeys(before + after))


class EnglishModel:
    def __init__(self, model: Model) -> None:
        self.weights: dict[str, float] = model.settings["weights"]
        self.accurate_weights: dict[str, float] = model.settings["accurate_weights"]
        self._collocations = HashTable(**part("habits", model.arrays))
        self._usages = HashTable(**part("usages", model.arrays))
        self._arrays = {
            name: a.astype(np.float32) for name, a in part("state", model.arrays).items()
        }

    def features(self, target: Target) -> dict[str, np.ndarray]:
        """How often each sense was tagged, and in how many documents with these collocations."""
        seen = np.array([sense.seen for sense in target.senses])
        documents = self._collocations.get(collocations(target))
        strength = np.log1p(documents / np.sqrt(seen[:, None] + 0.5))
        return {
            "frequency": np.log(seen + 0.5),
            "unseen": (seen == 0).astype(float),
            "words near": strength[:, len(KINDS) :].sum(axis=1),
            **dict(zip(KINDS, strength.T, strict=False)),
        }

    def state_features(self, target: Target, state: np.ndarray) -> dict[str, np.ndarray]:
        """How like each sense's tagged uses, and how like its gloss, the word's state is."""
        state = unit(state - self._arrays["mean"])
        names = [synset_hash(target.wordnet, synset) for synset in target.synsets]
        rows = self._usages.get(np.array(names, np.uint32)).astype(np.float32)
        # A row is the mean state of a sense's tagged uses, then their number.
        likeness = unit(rows[:, :-1]) @ unit(state @ self._arrays["projection"])
        uses = np.log1p(rows[:, -1])
        vectors = sense_vectors(target.wordnet)(target.synsets)
        glosses = np.array([vectors[synset] for synset in target.synsets])
        return {
            "usage": likeness,
            "has uses": (uses > 0).astype(float),
            "uses": uses,
            "usage by uses": likeness * uses,
            "gloss": glosses @ (state @ self._arrays["to_static"]),
        }


@cache
def shipped() -> EnglishModel:
    return EnglishModel(Model.load(FOLDER, KIND))

"""The company that an English sense keeps: the words and tags around it, as hashes."""

import zlib
from functools import lru_cache

import numpy as np

from tatparya.models.hashes import mix
from tatparya.tasks.senses.passage import Target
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


def features(target: Target) -> np.ndarray:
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
    passage, first, last = target.passage, target.first, target.last
    tokens, lemmas = passage.tokens, passage.lemmas
    near = [first - 2, first - 1, last + 1, last + 2]
    a, b, c, d = (passage.words[at] if 0 <= at < len(tokens) else "." for at in near)
    tags = [tokens[at].pos if 0 <= at < len(tokens) else "PUNCT" for at in near]
    before, after = (
        [lemmas[at] for at in places if 0 <= at < len(tokens) and tokens[at].pos in _CONTENT]
        for places in (range(first - 1, first - _REACH, -1), range(last + 1, last + _REACH))
    )
    values = [target.span.text, tokens[first].xpos, b, c, (a, b), (c, d), (b, c)]
    values += [tags[1], tags[2:], before[:1], after[:1]]
    named = [f"{kind} {value}" for kind, value in zip(KINDS, values, strict=True)]
    return named + list(dict.fromkeys(before + after))

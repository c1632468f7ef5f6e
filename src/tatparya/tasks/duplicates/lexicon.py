"""What each word means, sounds like and is opposed to, in a form that arrays can compare."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from rapidfuzz.distance import OSA

from tatparya.lang import SCRIPTS, word_list
from tatparya.models.algebra import unit
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.hashes import Strings
from tatparya.models.static import vectors
from tatparya.tasks import language
from tatparya.tasks.duplicates.compared_words import NEGATOR, NUMBER, STOP, ComparedWords
from tatparya.text.stems import stems

KIND = "word-relations"
_LIKE_FIRST_PIECE = 0.72
_RARE = 0.95  # the length of a rare word's vector
_LIGHTEST, _HEAVIEST, _STOP_WEIGHT = 0.35, 1.1, 0.25
# One letter in place of another often makes a different name, if it is short: Mohan, Rohan.
_SHORTEST_NAME = 5
_VIRAMAS = str.maketrans("", "", "".join(script.virama for script in SCRIPTS))


@cache
def _relations() -> dict[str, np.ndarray]:
    return Model.load(SHIPPED / KIND, KIND).arrays


@cache
def _opposites() -> frozenset[int]:
    return frozenset(_relations()["opposites"].tolist())


class Lexicon:
    """For each of a batch's words. `vectors` alone has a row for each key.

    An anchor is the English word that means most nearly the same, or zero.
    """

    def __init__(self, words: ComparedWords) -> None:
        batch, table, relations = words.batch, vectors(), _relations()
        raw, pieces = table.words(batch), table.pieces(batch)
        lengths = np.sqrt(np.vecdot(raw, raw))
        ours = (words.scripts != language.OTHER) | ~batch.is_word
        self.vectors = raw * (ours / np.maximum(lengths, 1e-9))[:, None]
        self.keys = batch.ids[words.tokens]
        weights = lengths.clip(_LIGHTEST, _HEAVIEST)[self.keys]
        self.weights = np.where(
            words.roles == STOP, lengths.clip(0.05, _STOP_WEIGHT)[self.keys], weights
        )
        sizes = np.diff(pieces.starts)
        first = np.append(pieces.rows, 0)[pieces.starts[:-1]]
        whole, split = sizes == 1, np.flatnonzero(sizes > 1)
        typical = whole.copy()
        typical[split] = (
            np.vecdot(unit(table.rows(first[split])), self.vectors[split]) >= _LIKE_FIRST_PIECE
        )
        # A word that only sounds like one of the table's may be a typing error.
        keys = Strings(batch.key_list)
        self.rare = np.where(whole, lengths >= _RARE, ~typical)[self.keys]
        self.known = (whole & (relations["spellings"][first] == keys.whole().astype(np.uint16)))[
            self.keys
        ]
        self.initials, self.lengths = keys.codes[keys.starts][self.keys], keys.lengths[self.keys]
        self.anchors = (relations["anchors"][first] * typical)[self.keys]
        self.senses = relations["senses"][self.anchors]
        self.valence = (relations["valence"][first] * typical / np.float32(100))[self.keys]
        self.scripts = words.scripts[self.keys]
        self._words = words

    def opposed(self, here: int, there: int) -> bool:
        """Do two words exclude each other: cheap and costly, Monday and Friday, fair and unfair?"""
        a, b = sorted((int(self.anchors[here]), int(self.anchors[there])))
        if a << 16 | b in _opposites():
            return True
        short, long = sorted((self._key(here), self._key(there)), key=len)
        prefix = long.removesuffix(short)
        return len(short) > 2 and prefix != long and prefix in word_list("opposing_prefixes")

    def _key(self, word: int) -> str:
        return self._words.keys[self._words.ids[word]]

    def written(self, places: np.ndarray) -> list["Written"]:
        words = self._words
        ids = words.ids[places].tolist()
        keys, spellings = [words.keys[at] for at in ids], [words.spellings[at] for at in ids]
        facts = words.roles[places], self.known[places], words.named[places] > 0.5
        return list(map(Written, keys, spellings, *(each.tolist() for each in facts)))


class Written(NamedTuple):
    """A word as it stands in a text. It is `known` if the static vectors have it whole."""

    key: str
    spelling: str
    role: int
    known: bool
    is_name: bool


@lru_cache(maxsize=2**16)
def is_variant(first: Written, second: Written) -> bool:
    """Are two spellings with one initial likely the same word, mistyped or inflected?"""
    a, b, roles, known = (
        first.key,
        second.key,
        (first.role, second.role),
        first.known and second.known,
    )
    if roles == (NUMBER, NUMBER) or (NEGATOR in roles and known):
        return False
    possessive = a.removesuffix("'s") == b.removesuffix("'s")
    if first.is_name and second.is_name and not (possessive or _slip_in_name(a, b)):
        return False
    if not known:
        bare = (word.spelling.translate(_VIRAMAS) for word in (first, second))
        if (len(a) > 3 and sorted(a) == sorted(b)) or _one_edit(a, b) or _one_edit(*bare):
            return True
    if NEGATOR in roles or NUMBER in roles:
        return False
    # A letter dropped often leaves a real word. One changed is more often meant: bitter.
    dropped = len(a) != len(b) and a[-1] == b[-1] and max(len(a), len(b)) > 4 and _one_edit(a, b)
    return (dropped and STOP not in roles) or _same_stem(a, b)


def _one_edit(a: str, b: str) -> bool:
    """A letter dropped, added or swapped with the next, or changed in a longer word."""
    if max(len(a), len(b)) < 3 or OSA.distance(a, b) > 1:
        return False
    return len(a) != len(b) or len(a) > 4 or sorted(a) == sorted(b)


def _slip_in_name(a: str, b: str) -> bool:
    """Two letters swapped, or one dropped inside a longer name. Amit is not Amita."""
    slip = sorted(a) == sorted(b) if len(a) == len(b) else a[-1] == b[-1]
    return slip and max(len(a), len(b)) >= _SHORTEST_NAME


def _same_stem(a: str, b: str) -> bool:
    if a[:2] != b[:2]:
        return False
    first, second = stems([a, b])
    return first == second

"""What each word means, sounds like and is opposed to, in a form that arrays can compare."""

from functools import cache, lru_cache

import numpy as np

from tatparya.lang import word_list
from tatparya.models.algebra import unit
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.hashes import Strings, mix
from tatparya.models.static import vectors
from tatparya.tasks import language
from tatparya.tasks.duplicates.words import NEGATOR, NUMBER, STOP, Words
from tatparya.text.stems import stems

KIND = "word-relations"
_LIKE_FIRST_PIECE = 0.72
_RARE = 0.95  # the length of a rare word's vector
_LIGHTEST, _HEAVIEST, _STOP_WEIGHT = 0.35, 1.1, 0.25
# One letter in place of another often makes a different name, if it is short: Mohan, Rohan.
_SHORTEST_NAME = 5
_VIRAMAS = str.maketrans("", "", "्್")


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

    def __init__(self, words: Words) -> None:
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
        letters = Strings([spelling or " " for spelling in words.spellings])
        mixed = mix(letters.codes).astype(np.uint64)
        # The sum of two words' letters is that of the two written as one.
        self.letter_sums = np.add.reduceat(mixed, letters.starts).astype(np.uint32)[words.ids]
        bits = np.uint64(1) << (letters.codes & 63).astype(np.uint64)
        self.letter_sets = np.bitwise_or.reduceat(bits, letters.starts)[words.ids]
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

    def same_word(self, here: int, there: int) -> bool:
        """Are two spellings with one initial the same word, mistyped or inflected?"""
        words = self._words
        a, b = self._key(here), self._key(there)
        roles = int(words.roles[here]), int(words.roles[there])
        known = bool(self.known[here]), bool(self.known[there])
        if roles[0] == roles[1] == NUMBER or (NEGATOR in roles and all(known)):
            return False
        names = min(words.named[here], words.named[there]) > 0.5
        spellings = words.spellings[words.ids[here]], words.spellings[words.ids[there]]
        if names and not (_slip_in_name(a, b) or a.removesuffix("'s") == b.removesuffix("'s")):
            return False
        shuffled = len(a) > 3 and sorted(a) == sorted(b)
        slip = _one_edit(a, b) or _one_edit(*(spelt.translate(_VIRAMAS) for spelt in spellings))
        if not all(known) and (shuffled or slip):
            return True
        if NEGATOR in roles or NUMBER in roles:
            return False
        # A letter dropped often leaves a real word. One changed is more often meant: bitter.
        dropped = (
            len(a) != len(b) and a[-1] == b[-1] and max(len(a), len(b)) > 4 and _one_edit(a, b)
        )
        return (dropped and STOP not in roles) or _same_stem(a, b)


def _one_edit(a: str, b: str) -> bool:
    """A letter dropped, added, changed or swapped with the next."""
    a, b = sorted((a, b), key=len)
    if len(b) < 3 or len(b) - len(a) > 1:
        return False
    at = next((at for at, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), len(a))
    if len(a) < len(b):
        return a[at:] == b[at + 1 :]
    swapped = a[at : at + 2] == b[at : at + 2][::-1] and a[at + 2 :] == b[at + 2 :]
    return swapped or (len(a) > 4 and a[at + 1 :] == b[at + 1 :])


def _slip_in_name(a: str, b: str) -> bool:
    """Two letters swapped, or one dropped inside a longer name. Amit is not Amita."""
    slip = sorted(a) == sorted(b) if len(a) == len(b) else a[-1] == b[-1]
    return slip and max(len(a), len(b)) >= _SHORTEST_NAME


@lru_cache(maxsize=2**14)
def _same_stem(a: str, b: str) -> bool:
    if a[:2] != b[:2]:
        return False
    first, second = stems([a, b])
    return first == second

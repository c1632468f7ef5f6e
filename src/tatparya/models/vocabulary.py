"""Words as rows of the static table: longest-first word pieces, for all words at once."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from tatparya.models.sounds import loose
from tatparya.text.characters import Joined, bounds_of, code_points
from tatparya.text.tokens import Batch

# A list, or the bytes of `pack_words`.
Words = list[str] | bytes

INSIDE = "##"
_LONGEST_PIECE = 24
_LONGEST_WORD = 96  # Past this a run of letters is no word, and the rest gives no pieces.
_BASE = 0x9E3779B97F4A7C15
_POWERS = np.array([pow(_BASE, n + 1, 2**64) for n in range(_LONGEST_WORD + 1)], np.uint64)
# A piece that follows n letters is hashed as if it followed only the two of ##.
_INSIDE_SCALES = np.array([pow(_BASE, 2 - n, 2**64) for n in range(_LONGEST_WORD + 1)], np.uint64)
_NONE = np.array([-1])
_ALIAS = np.uint64(0xD6E8FEB86659FD93)
_INSIDE_HASH = (ord("#") * _POWERS[:2]).sum()
_FILTER_BITS, _SLOT_BITS = 21, 19
_WORDS_AT_ONCE = 2000


class Pieces(NamedTuple):
    """Word `i` is the rows `rows[starts[i]:starts[i + 1]]`."""

    rows: np.ndarray
    starts: np.ndarray


class _Hashed:
    """Words, ready to give a 64-bit polynomial hash of any stretch of any of them."""

    def __init__(self, codes: np.ndarray, starts: np.ndarray) -> None:
        """Laid out as in `Joined`."""
        sizes = starts[1:] - starts[:-1]
        self.starts = starts[:-1]
        self.lengths = np.minimum(sizes - 1, _LONGEST_WORD)
        places = np.arange(starts[-1])
        places -= (self.starts + 1).repeat(sizes)
        self._sums = _POWERS.take(places, mode="clip")
        self._sums *= codes[: starts[-1]]
        np.add.accumulate(self._sums, out=self._sums)

    @classmethod
    def of(cls, words: Joined) -> "_Hashed":
        return cls(words.codes, words.starts)

    def whole(self) -> np.ndarray:
        return self._sums[self.starts + self.lengths] - self._sums[self.starts]

    def prefixes(
        self, at: np.ndarray, scales: np.ndarray, salts: np.ndarray, bounds: np.ndarray
    ) -> np.ndarray:
        """The hashes of ever longer stretches after each place `at`, laid out between `bounds`."""
        room = bounds[1:] - bounds[:-1]
        ends = (at + 1 - bounds[:-1]).repeat(room)
        ends += np.arange(len(ends))
        hashes = self._sums.take(ends)
        hashes *= scales.repeat(room)
        hashes += (salts - self._sums.take(at) * scales).repeat(room)
        return hashes


def _top(hashes: np.ndarray, bits: int) -> np.ndarray:
    return (hashes >> (64 - bits)).view(np.int64)


class Vocabulary:
    """Whole words and word pieces, and aliases that lead romanised spellings to native pieces.

    A piece that continues a word begins with `##`. An alias is a `loose` spelling.
    """

    ARRAYS = ("pieces", "aliases", "alias_rows")

    @staticmethod
    def of(arrays: dict[str, np.ndarray]) -> "Vocabulary":
        """Models that hold the same vocabulary share one, and so split a batch once."""
        pieces, aliases, alias_rows = (arrays[name] for name in Vocabulary.ARRAYS)
        return _stored(pieces.tobytes(), aliases.tobytes(), alias_rows.astype(np.int64).tobytes())

    def __init__(self, pieces: Words, aliases: Words, alias_rows: list[int] | np.ndarray) -> None:
        own = _whole_hashes(pieces)
        hashes = np.append(own, _whole_hashes(aliases) + _ALIAS)
        order = np.argsort(hashes)
        self._hashes = hashes[order]
        self._rows = np.append(np.arange(len(own)), np.array(alias_rows, np.int64))[order]
        self._filter = np.zeros(2**_FILTER_BITS, bool)
        self._filter[_top(self._hashes, _FILTER_BITS)] = True
        slots = np.bincount(_top(self._hashes, _SLOT_BITS), minlength=2**_SLOT_BITS)
        self._slots = bounds_of(slots).astype(np.int32)

    def pieces(self, batch: Batch) -> Pieces:
        """The rows of each of the batch's keys."""
        return batch.shared(self._split_keys)

    def _split_keys(self, batch: Batch) -> Pieces:
        return self.split(batch.joined)

    def split(self, words: list[str] | Joined) -> Pieces:
        joined = words if isinstance(words, Joined) else Joined(words)
        if not len(joined):
            return Pieces(np.zeros(0, np.int64), np.zeros(1, np.int64))
        known, rows = self._find(_Hashed.of(joined).whole())
        counts = np.zeros(len(joined), np.int64)
        counts[known] = 1
        rounds = [(known, np.zeros_like(known), rows)]
        if len(unknown := (counts == 0).nonzero()[0]):
            rest = list(map(joined.words.__getitem__, unknown.tolist()))
            for owner, row in self._in_pieces(rest):
                owner = unknown[owner[found := row >= 0]]
                rounds.append((owner, before := counts[owner], row[found]))
                counts[owner] = before + 1
        owner, place, rows = map(np.concatenate, zip(*rounds, strict=True))
        pieces = Pieces(np.empty_like(rows), bounds_of(counts))
        pieces.rows[pieces.starts[owner] + place] = rows
        return pieces

    def _in_pieces(self, words: list[str]) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """Round by round, the words that have letters left and the row of each one's next piece."""
        latin = _passing(str.isascii, words).nonzero()[0]
        romanised = list(map(words.__getitem__, latin.tolist()))
        # A hashtag or a possessive is read only as its word, whole.
        unmarked = _passing(str.isalpha, romanised)
        marked = latin[~unmarked]
        for at in marked.tolist():
            words[at] = words[at].partition("'")[0].lstrip("#")
        text = _Hashed.of(Joined(words + loose(romanised)))
        at, left = text.starts, text.lengths
        salts = np.zeros(len(at), np.uint64)
        salts[len(words) :] = _ALIAS
        rows, heads = self._longest(text, at, left, np.ones_like(salts), salts)
        rows[marked[heads[marked] < left[marked]]] = -1

        # A Latin word is English or romanised, whichever reading knows more of its start.
        sounded = np.arange(len(words), len(at))
        by_sound = unmarked & (heads[latin] <= np.maximum(heads[sounded], 3))
        by_sound |= (heads[sounded] == left[sounded]) & (rows[sounded] >= 0)
        heads[marked] = _LONGEST_WORD
        owner = np.arange(len(words))
        reading = owner.copy()
        reading[latin[by_sound]] = sounded[by_sound]
        yield owner, rows[reading]

        done = heads[reading]
        salts += _INSIDE_HASH
        while len(going := (done < left[reading]).nonzero()[0]):
            owner, reading, done = owner[going], reading[going], done[going]
            rows, sizes = self._longest(
                text, at[reading] + done, left[reading] - done, _INSIDE_SCALES[done], salts[reading]
            )
            yield owner, rows
            done += sizes

    def _longest(
        self, text: _Hashed, at: np.ndarray, left: np.ndarray, scales: np.ndarray, salts: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The row and size of the longest piece at each place, or else -1 and one letter."""
        bounds = bounds_of(np.minimum(left, _LONGEST_PIECE))
        hits, found = self._find(text.prefixes(at, scales, salts, bounds))
        last = hits.searchsorted(bounds[1:])
        sizes = np.concatenate([_NONE, hits])[last] + 1 - bounds[:-1]
        return np.concatenate([_NONE, found])[last * (sizes > 0)], np.maximum(sizes, 1)

    def _find(self, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Which hashes are known, and their rows.

        The filter turns most misses away, and most of the rest are the first hash of their slot.
        """
        likely = self._filter.take(_top(hashes, _FILTER_BITS)).nonzero()[0]
        wanted = hashes[likely]
        at = self._slots.take(_top(wanted, _SLOT_BITS)).astype(np.int64)
        at += self._hashes.take(at) < wanted
        later = (self._hashes.take(at, mode="clip") < wanted).nonzero()[0]
        at[later] = self._hashes.searchsorted(wanted[later])
        known = (self._hashes.take(at, mode="clip") == wanted).nonzero()[0]
        return likely[known], self._rows[at[known]]


@lru_cache(4)
def _stored(pieces: bytes, aliases: bytes, alias_rows: bytes) -> Vocabulary:
    return Vocabulary(pieces, aliases, np.frombuffer(alias_rows, np.int64))


def _whole_hashes(words: Words) -> np.ndarray:
    if isinstance(words, list):
        return _Hashed.of(Joined(words)).whole()
    codes = code_points(f"\n{words.decode()}\n" if words else "\n")
    starts = (codes == ord("\n")).nonzero()[0]
    # In parts, since fresh memory for the whole would cost more than the hashing.
    parts = (starts[at : at + _WORDS_AT_ONCE + 1] for at in range(0, len(starts), _WORDS_AT_ONCE))
    return np.concatenate([_Hashed(codes[part[0] :], part - part[0]).whole() for part in parts])


def _passing(test: Callable[[str], bool], words: list[str]) -> np.ndarray:
    return np.fromiter(map(test, words), bool, len(words))

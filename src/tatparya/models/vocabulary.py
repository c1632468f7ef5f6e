"""Words as rows of the static table: longest-first word pieces, for all words at once."""

from typing import NamedTuple

import numpy as np
import polars as pl

from tatparya.models.ngrams import code_points
from tatparya.models.sounds import loose

INSIDE = "##"
_LONGEST_PIECE = 24
_LONGEST_WORD = 96  # Past this a run of letters is no word, and the rest gives no pieces.
_BASE = 0x9E3779B97F4A7C15
_POWERS = np.array([pow(_BASE, n + 1, 2**64) for n in range(_LONGEST_WORD + 1)], np.uint64)
_INVERSES = np.array([pow(_BASE, -n, 2**64) for n in range(_LONGEST_WORD + 1)], np.uint64)
_ALIAS = np.uint64(0xD6E8FEB86659FD93)
_INSIDE_HASH = (ord("#") * _POWERS[:2]).sum()
_FILTER_SHIFT = np.uint64(64 - 21)


class Pieces(NamedTuple):
    """Word `i` is the rows `rows[starts[i]:starts[i + 1]]`."""

    rows: np.ndarray
    starts: np.ndarray


class _Hashed:
    """Words, ready to give a 64-bit polynomial hash of any stretch of any of them."""

    def __init__(self, words: list[str]) -> None:
        codes, starts = code_points(pl.Series(words, dtype=pl.String))
        sizes = np.diff(starts)
        places = np.arange(starts[-1]) - np.repeat(starts[:-1] + 1, sizes)
        self._sums = np.cumsum(codes[: len(places)] * _POWERS.take(places, mode="clip"))
        self._starts = starts[:-1]
        self.lengths = np.minimum(sizes - 1, _LONGEST_WORD)

    def whole(self) -> np.ndarray:
        return self._sums[self._starts + self.lengths] - self._sums[self._starts]

    def prefixes(
        self,
        words: np.ndarray,
        starts: np.ndarray,
        room: np.ndarray,
        salts: np.ndarray,
        inside: bool,
    ) -> np.ndarray:
        """For each word in turn, the hashes of its `room` stretches that begin at its start."""
        at = self._starts[words] + starts
        scale = _INVERSES[starts] * _POWERS[1] if inside else _INVERSES[starts]
        shift = salts + (_INSIDE_HASH if inside else 0) - self._sums[at] * scale
        ends = np.repeat(at + 1 - (np.cumsum(room) - room), room)
        ends += np.arange(len(ends))
        hashes = self._sums.take(ends)
        hashes *= np.repeat(scale, room)
        hashes += np.repeat(shift, room)
        return hashes


class Vocabulary:
    """Whole words and word pieces, and aliases that lead romanised spellings to native pieces.

    A piece that continues a word begins with `##`. An alias is a `loose` spelling.
    """

    def __init__(self, pieces: list[str], aliases: list[str], alias_rows: list[int]) -> None:
        hashes = np.append(_Hashed(pieces).whole(), _Hashed(aliases).whole() + _ALIAS)
        order = np.argsort(hashes)
        self._hashes = hashes[order]
        self._rows = np.append(np.arange(len(pieces)), np.array(alias_rows, np.int64))[order]
        self._filter = np.zeros(2**21, bool)
        self._filter[(hashes >> _FILTER_SHIFT).view(np.int64)] = True

    def split(self, words: list[str]) -> Pieces:
        if not words:
            return Pieces(np.zeros(0, np.int64), np.zeros(1, np.int64))
        known, rows = self._find(_Hashed(words).whole())
        unknown = np.delete(np.arange(len(words)), known)
        owners, found = [known], [rows]
        if len(unknown):
            for owner, row in self._in_pieces([words[at] for at in unknown.tolist()]):
                owners.append(unknown[owner[row >= 0]])
                found.append(row[row >= 0])
        owner = np.concatenate(owners)
        starts = np.append(0, np.cumsum(np.bincount(owner, minlength=len(words))))
        return Pieces(np.concatenate(found)[np.argsort(owner, kind="stable")], starts)

    def _in_pieces(self, words: list[str]) -> list[tuple[np.ndarray, np.ndarray]]:
        """Round by round, the words that have letters left and the row of each one's next piece."""
        latin = np.array([at for at, word in enumerate(words) if word.isascii()], np.int64)
        spellings = loose([words[at] for at in latin.tolist()])
        # A hashtag or a possessive is read only as its word, whole.
        marked = np.array([at for at in latin.tolist() if not words[at].isalpha()], np.int64)
        for at in marked.tolist():
            words[at] = words[at].partition("'")[0].lstrip("#")
        text = _Hashed(words + spellings)
        salts = np.repeat([np.uint64(0), _ALIAS], [len(words), len(latin)])
        every = np.arange(len(salts))
        rows, heads = self._longest(text, every, np.zeros_like(every), salts)
        rows[marked[heads[marked] < text.lengths[marked]]] = -1

        # A Latin word is English or romanised, whichever reading knows more of its start.
        sounded = every[len(words) :]
        by_sound = heads[latin] <= np.maximum(heads[sounded], 3)
        by_sound[np.searchsorted(latin, marked)] = False
        by_sound |= (heads[sounded] == text.lengths[sounded]) & (rows[sounded] >= 0)
        heads[marked] = _LONGEST_WORD
        reading = every[: len(words)].copy()
        reading[latin[by_sound]] = sounded[by_sound]

        owner, done = np.arange(len(words)), heads[reading]
        rounds = [(owner, rows[reading])]
        while (left := done < text.lengths[reading]).any():
            owner, reading, done = owner[left], reading[left], done[left]
            rows, sizes = self._longest(text, reading, done, salts, inside=True)
            rounds.append((owner, rows))
            done = done + sizes
        return rounds

    def _longest(
        self,
        text: _Hashed,
        words: np.ndarray,
        starts: np.ndarray,
        salts: np.ndarray,
        inside: bool = False,
    ) -> tuple[np.ndarray, np.ndarray]:
        """The row and size of the longest piece at each place, or else -1 and one letter."""
        room = np.minimum(text.lengths[words] - starts, _LONGEST_PIECE)
        hits, found = self._find(text.prefixes(words, starts, room, salts[words], inside))
        ends = np.cumsum(room)
        last = np.searchsorted(hits, ends) - 1
        sizes = np.append(hits, -1)[last] + 1 - (ends - room)
        return np.where(sizes > 0, np.append(found, -1)[last], -1), np.maximum(sizes, 1)

    def _find(self, hashes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Which hashes are known, and their rows. The filter spares most misses the search."""
        likely = np.flatnonzero(self._filter.take((hashes >> _FILTER_SHIFT).view(np.int64)))
        wanted = hashes[likely]
        order, at = np.argsort(wanted), np.empty_like(likely)
        at[order] = np.searchsorted(self._hashes, wanted[order])  # In order, it stays in cache.
        known = self._hashes.take(at, mode="clip") == wanted
        return likely[known], self._rows[at[known]]

"""Hashes of many substrings at once, and tables that are looked up by hash."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

_BASE = 0x9E3779B97F4A7C15
_MIXER = np.uint64(0xD6E8FEB86659FD93)


def _powers(base: int, count: int) -> np.ndarray:
    return np.cumprod(np.full(count, base, np.uint64))


def mix(values: np.ndarray, salt: int = 0) -> np.ndarray:
    """Whole numbers scrambled into 32 bits. Each salt gives unrelated results."""
    mixed = (values.astype(np.uint64) + np.uint64((salt + 1) * _BASE % 2**64)) * _MIXER
    return (((mixed ^ (mixed >> np.uint64(32))) * _MIXER) >> np.uint64(32)).astype(np.uint32)


class Strings:
    """Strings laid end to end as code points: the `i`th is `codes[starts[i]:ends[i]]`."""

    def __init__(self, strings: Sequence[str]) -> None:
        self.lengths = np.fromiter(map(len, strings), np.int64, len(strings))
        self.ends = np.cumsum(self.lengths)
        self.starts = self.ends - self.lengths
        self.codes = np.frombuffer("".join(strings).encode("utf-32-le"), np.uint32)
        self._sums = np.zeros(len(self.codes) + 1, np.uint64)
        np.cumsum(self.codes * _powers(_BASE, len(self.codes)), out=self._sums[1:])
        self._inverses = _powers(pow(_BASE, -1, 2**64), len(self.codes) + 1)

    def hashes(self, starts: np.ndarray, ends: np.ndarray, salt: int = 0) -> np.ndarray:
        """The hash of each `codes[start:end]`, which depends on those characters alone."""
        return mix((self._sums[ends] - self._sums[starts]) * self._inverses[starts], salt)

    def whole(self, salt: int = 0) -> np.ndarray:
        return self.hashes(self.starts, self.ends, salt)


@dataclass(frozen=True)
class Table:
    """A value, or a row of values, for each of some sorted hashes."""

    hashes: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, hashes: np.ndarray, values: np.ndarray) -> "Table":
        distinct, first = np.unique(hashes, return_index=True)
        return cls(distinct, values[first])

    def get(self, hashes: np.ndarray) -> np.ndarray:
        """Each hash's value, or zero."""
        rows = places(self.hashes, hashes)
        found = np.zeros((*hashes.shape, *self.values.shape[1:]), self.values.dtype)
        found[rows > 0] = self.values[rows[rows > 0] - 1]
        return found


def places(known: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    """Each hash's place among the sorted `known`, counted from one; zero if it is not there."""
    if not len(known):
        return np.zeros(hashes.shape, np.int64)
    flat = hashes.ravel()
    # Searching in order is several times quicker. Each hash carries its position through the sort.
    ordered = np.sort(flat.astype(np.uint64) << 32 | np.arange(len(flat), dtype=np.uint64))
    nearest = known.searchsorted((ordered >> 32).astype(np.uint32))
    found = np.empty(len(flat), np.int64)
    found[ordered.astype(np.uint32)] = np.minimum(nearest, len(known) - 1)
    return np.where(known[found] == flat, found + 1, 0).reshape(hashes.shape)

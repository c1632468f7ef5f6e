"""Hashes of many substrings at once, and tables that are looked up by hash."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 2**64)
_MIXER, _HALF = np.array(0xD6E8FEB86659FD93, np.uint64), np.array(32, np.uint64)


def _powers(base: int, count: int) -> np.ndarray:
    return np.multiply.accumulate(np.full(count, base, np.uint64))


def mix(values: np.ndarray, salt: int = 0) -> np.ndarray:
    """Whole numbers scrambled into 32 bits. Each salt gives unrelated results."""
    mixed = values.astype(np.uint64)
    mixed += (salt + 1) * _BASE % 2**64
    mixed *= _MIXER
    mixed ^= mixed >> _HALF
    mixed *= _MIXER
    mixed >>= _HALF
    return mixed.astype(np.uint32)


class Strings:
    """Strings laid end to end as code points: the `i`th is `codes[starts[i]:ends[i]]`."""

    def __init__(self, strings: Sequence[str]) -> None:
        codes = np.frombuffer("".join(strings).encode("utf-32-le"), np.uint32)
        self._lay(codes, np.fromiter(map(len, strings), np.int64, len(strings)))

    @classmethod
    def of_codes(cls, codes: np.ndarray, lengths: np.ndarray) -> "Strings":
        strings = cls.__new__(cls)
        strings._lay(codes, lengths)
        return strings

    def _lay(self, codes: np.ndarray, lengths: np.ndarray) -> None:
        self.codes, self.lengths, self.ends = codes, lengths, lengths.cumsum()
        self.starts = self.ends - lengths
        self._sums = np.zeros(len(codes) + 1, np.uint64)
        np.add.accumulate(codes * _powers(_BASE, len(codes)), out=self._sums[1:])
        self._inverses = _powers(_INVERSE, len(codes) + 1)

    def hashes(self, starts: np.ndarray, ends: np.ndarray, salt: int = 0) -> np.ndarray:
        """The hash of each `codes[start:end]`, which depends on those characters alone."""
        return mix((self._sums[ends] - self._sums[starts]) * self._inverses[starts], salt)

    def whole(self, salt: int = 0) -> np.ndarray:
        return self.hashes(self.starts, self.ends, salt)


def places(known: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    """Each hash's place among the sorted `known`, counted from one; zero if it is not there."""
    if not len(known):
        return np.zeros(hashes.shape, np.int64)
    flat = hashes.ravel().astype(known.dtype, copy=False)
    order = flat.argsort()  # Searching in order keeps `known` in the processor's cache.
    at = np.empty(len(flat), np.int64)
    at[order] = known.searchsorted(flat[order])
    return ((at + 1) * (known.take(at, mode="clip") == flat)).reshape(hashes.shape)


def common(features: np.ndarray, ids: np.ndarray, fewest: int) -> tuple[np.ndarray, np.ndarray]:
    """The hashes but zero that the rows `features[ids]` have `fewest` times, and their counts."""
    hashes, inverse = np.unique(features, return_inverse=True)
    seen = np.bincount(ids, minlength=len(features))
    counts = np.bincount(inverse.ravel(), seen.repeat(features.shape[1]))
    kept = (counts >= fewest) & (hashes != 0)
    return hashes[kept], counts[kept]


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

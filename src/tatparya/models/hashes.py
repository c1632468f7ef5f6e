"""Hashes of many substrings at once, and tables that are looked up by hash.

Stored models depend on these hashes.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from hashlib import blake2b

import numpy as np

_BASE = 0x9E3779B97F4A7C15
_INVERSE = pow(_BASE, -1, 2**64)
_MIXER, _HALF = np.array(0xD6E8FEB86659FD93, np.uint64), np.array(32, np.uint64)


def _powers(base: int, count: int) -> np.ndarray:
    return np.multiply.accumulate(np.full(count, base, np.uint64))


def mix(values: np.ndarray, salt: int | np.ndarray = 0) -> np.ndarray:
    """Whole numbers scrambled into 32 bits. Each salt gives unrelated results."""
    mixed = values.astype(np.uint64)
    mixed += np.multiply(salt + 1, _BASE, dtype=np.uint64)
    mixed *= _MIXER
    mixed ^= mixed >> _HALF
    mixed *= _MIXER
    mixed >>= _HALF
    return mixed.astype(np.uint32)


class Strings:
    """Strings laid end to end as code points: the `i`th is `codes[starts[i]:ends[i]]`."""

    def __init__(self, strings: Sequence[str]) -> None:
        self.codes = codes = np.frombuffer("".join(strings).encode("utf-32-le"), np.uint32)
        self.lengths = lengths = np.fromiter(map(len, strings), np.int64, len(strings))
        self.ends = lengths.cumsum()
        self.starts = self.ends - lengths
        self._sums = np.zeros(len(codes) + 1, np.uint64)
        np.add.accumulate(codes * _powers(_BASE, len(codes)), out=self._sums[1:])
        self._inverses = _powers(_INVERSE, len(codes) + 1)

    def hashes(self, starts: np.ndarray, ends: np.ndarray, salt: int = 0) -> np.ndarray:
        """The hash of each `codes[start:end]`, which depends on those characters alone."""
        return mix(self.sums(starts, ends), salt)

    def sums(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        """The polynomial of each stretch's code points, which `mix` makes a hash."""
        return (self._sums[ends] - self._sums[starts]) * self._inverses[starts]

    def whole(self, salt: int = 0) -> np.ndarray:
        return self.hashes(self.starts, self.ends, salt)


def digests(texts: Iterable[str]) -> np.ndarray:
    """A 64-bit hash of each whole text."""
    found = (blake2b(text.encode(), digest_size=8).digest() for text in texts)
    return np.frombuffer(b"".join(found), "<u8")


def places(known: np.ndarray, hashes: np.ndarray) -> np.ndarray:
    """Each hash's place among the sorted `known`, counted from one; zero if it is not there."""
    if not len(known):
        return np.zeros(hashes.shape, np.int64)
    flat = hashes.ravel().astype(known.dtype, copy=False)
    order, at = flat.argsort(), np.empty(len(flat), np.int64)
    at[order] = known.searchsorted(flat[order])  # In order, `known` stays in the processor's cache.
    return ((at + 1) * (known.take(at, mode="clip") == flat)).reshape(hashes.shape)


def common(features: np.ndarray, ids: np.ndarray, fewest: int) -> tuple[np.ndarray, np.ndarray]:
    """The hashes but zero that the rows `features[ids]` have `fewest` times, and their counts."""
    hashes, inverse = np.unique(features, return_inverse=True)
    seen = np.bincount(ids, minlength=len(features))
    counts = np.bincount(inverse.ravel(), seen.repeat(features.shape[1]))
    kept = (counts >= fewest) & (hashes != 0)
    return hashes[kept], counts[kept]


@dataclass(frozen=True)
class HashTable:
    """A value, or a row of values, for each of some sorted hashes."""

    hashes: np.ndarray
    values: np.ndarray

    @classmethod
    def of(cls, hashes: np.ndarray, values: np.ndarray) -> "HashTable":
        distinct, first = np.unique(hashes, return_index=True)
        return cls(distinct, values[first])

    def get(self, hashes: np.ndarray) -> np.ndarray:
        """Each hash's value, or zero."""
        rows = places(self.hashes, hashes)
        found, known = (
            np.zeros((*hashes.shape, *self.values.shape[1:]), self.values.dtype),
            rows > 0,
        )
        found[known] = self.values[rows[known] - 1]
        return found

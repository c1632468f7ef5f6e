"""The distinct values of some strings in the order met, and each value's position among them."""

from __future__ import annotations

from itertools import count
from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import polars as pl

Numbered = tuple[list[str], np.ndarray]

_MOST_BITS = 18
_STIR = np.uint64(0x9E3779B97F4A7C15)


def numbered(values: list[str]) -> Numbered:
    met: dict[str, int] = {}
    firsts = np.fromiter(map(met.setdefault, values, count()), np.int64, len(values))
    return list(met), _ranks(firsts)[1]


def numbered_column(values: pl.Series) -> Numbered:
    """By hash, which is twice as quick and needs no Python string for a repeat."""
    places, ids = _ranks(_firsts(values.hash().to_numpy()))
    distinct = values.gather(places)
    if not distinct.gather(ids).equals(values):  # Two values have one hash.
        return numbered(values.to_list())
    return distinct.to_list(), ids


def _firsts(hashes: np.ndarray) -> np.ndarray:
    """Where each hash first stands. Those that lose their slot to another try again."""
    firsts, left = np.empty(len(hashes), np.int64), np.arange(len(hashes))
    while len(left):
        bits = min(len(left).bit_length() + 1, _MOST_BITS)
        slots, holders = (hashes >> (64 - bits)).view(np.int64), np.empty(2**bits, np.int64)
        holders[slots[::-1]] = np.arange(len(left))[::-1]
        met = holders.take(slots)
        firsts[left] = left.take(met)
        lost = (hashes.take(met) != hashes).nonzero()[0]
        left, hashes = left[lost], hashes[lost] * _STIR
    return firsts


def _ranks(firsts: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The places that are their own first, and which of those each place has."""
    places = (firsts == np.arange(len(firsts))).nonzero()[0]
    numbers = np.empty(len(firsts), np.int64)
    numbers[places] = np.arange(len(places))
    return places, numbers.take(firsts)

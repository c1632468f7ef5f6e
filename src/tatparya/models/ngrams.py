"""Hashed character n-grams of a batch's distinct words.

Stored models depend on this hash: changing it is a change of format.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from tatparya.models.runs import counts, sums
from tatparya.text.characters import bounds_of
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    from scipy.sparse import csr_array

BITS = 18
BUCKETS = 2**BITS
ORDERS = (2, 3, 4, 5)
_BASE = np.uint32(0x01000193)
_MIX = np.uint32(0x9E3779B1)
_POWERS = np.cumprod(np.full(64, _BASE), dtype=np.uint32)
_INSIDE = np.arange(ORDERS[-1] + 1)[:, None] >= np.array(ORDERS) - 1


def _hashes(batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    """The buckets of all keys' n-grams and of the keys whole, and where each key's begin."""
    starts, sizes = batch.joined.starts, batch.joined.lengths + 1
    codes = np.concatenate([batch.joined.codes, np.zeros(ORDERS[-1], np.uint32)])
    count = starts[-1]
    left = starts[1:].repeat(sizes) - np.arange(count)
    grams = np.empty((count, len(ORDERS)), np.uint32)
    rolling = codes[:count]
    for slot, order in enumerate(ORDERS):
        rolling = rolling * _BASE + codes[order - 1 : count + order - 1]
        grams[:, slot] = rolling
    inside = _INSIDE.take(left, axis=0, mode="clip")
    # A word's last position has no long n-gram, so the whole word takes that slot.
    last = starts[1:] - 1
    grams[last, -1] = np.add.reduceat(codes[:count] * _POWERS.take(left & 63), starts[:-1])
    inside[last, -1] = True
    buckets = grams[inside]
    buckets *= _MIX
    buckets >>= np.uint32(32 - BITS)
    per_key = 1 + np.maximum(sizes + 2 - np.array(ORDERS)[:, None], 0).sum(axis=0)
    return buckets.view(np.int32), bounds_of(per_key)


def ngram_counts(batch: Batch) -> csr_array:
    """A sparse matrix, keys by buckets. An n-gram that a key repeats has repeated entries."""
    return counts(*batch.shared(_hashes), BUCKETS)


def batch_counts(batch: Batch) -> csr_array:
    """A sparse matrix, texts by keys. A key that a text repeats has repeated entries."""
    return counts(batch.ids, batch.starts, len(batch.key_list))


def ngram_sums(batch: Batch, table: np.ndarray, places: np.ndarray | None = None) -> np.ndarray:
    """For each key, the sum of its n-grams' rows of `table`. `places` gives each bucket's row."""
    buckets, starts = batch.shared(_hashes)
    return sums(buckets if places is None else places.take(buckets), starts, table)


def word_buckets(batch: Batch) -> np.ndarray:
    """The bucket of each key as a whole."""
    buckets, starts = batch.shared(_hashes)
    return buckets[starts[1:] - 1]

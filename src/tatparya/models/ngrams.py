"""Hashed character n-grams of a batch's distinct words, and sums over words and texts.

Stored models depend on this hash: changing it is a change of format.
"""

from __future__ import annotations

from itertools import pairwise
from typing import TYPE_CHECKING

import numpy as np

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
# In numbers: what is gathered at a time, and the largest table that stays in the cache.
_BLOCK, _CACHED = 200_000, 500_000
# In columns: numpy adds narrow rows as quickly as scipy, which is slow to import.
_NARROW, _WIDE = 4, 64
_FEW_WIDE = 50_000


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


def counts(
    columns: np.ndarray, starts: np.ndarray, width: int, amounts: np.ndarray | None = None
) -> csr_array:
    from scipy.sparse import csr_array

    amounts = np.ones(len(columns), np.float32) if amounts is None else amounts
    # Copied, since scipy sorts and merges entries in place.
    return csr_array(
        (amounts, columns.astype(np.int32), starts.astype(np.int32)), (len(starts) - 1, width)
    )


def ngram_sums(batch: Batch, table: np.ndarray, places: np.ndarray | None = None) -> np.ndarray:
    """For each key, the sum of its n-grams' rows of `table`. `places` gives each bucket's row."""
    buckets, starts = batch.shared(_hashes)
    return sums(buckets if places is None else places.take(buckets), starts, table)


def sums(rows: np.ndarray, starts: np.ndarray, table: np.ndarray) -> np.ndarray:
    """For each run `rows[starts[i]:starts[i + 1]]`, the sum of those rows of `table`."""
    width = table.shape[1]
    if len(rows) * width <= (_BLOCK if width < _WIDE else _FEW_WIDE):
        return _reduced(np.add, _gathered(table, rows), starts)
    if width >= _WIDE or (width > _NARROW and table.size <= _CACHED):
        return counts(rows, starts, len(table)) @ table
    # Gathering a block before adding it lets the processor wait for many rows at once.
    totals = np.empty((len(starts) - 1, width), np.result_type(table, np.float32))
    cuts = starts.searchsorted(np.arange(0, len(rows), _BLOCK // width)).tolist()
    for first, last in pairwise(dict.fromkeys([*cuts, len(totals)])):
        block = _gathered(table, rows[starts[first] : starts[last]])
        runs = starts[first : last + 1] - starts[first]
        if width <= _NARROW:
            totals[first:last] = _reduced(np.add, block, runs)
        else:
            totals[first:last] = counts(np.arange(len(block)), runs, len(block)) @ block
    return totals


def _gathered(table: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """As floats. A table of bytes is quicker left so, since it stays in the cache."""
    return table.take(rows, axis=0).astype(np.result_type(table, np.float32), copy=False)


def weighted_sums(
    rows: np.ndarray, starts: np.ndarray, table: np.ndarray, weights: np.ndarray
) -> np.ndarray:
    """`sums`, with a weight for each of `rows`."""
    if len(rows) * table.shape[1] <= _FEW_WIDE:
        return _reduced(np.add, table.take(rows, axis=0) * weights[:, None], starts)
    return counts(rows, starts, len(table), weights) @ table


def pooled(batch: Batch, values: np.ndarray, pool: np.ufunc = np.add) -> np.ndarray:
    """For each text, its tokens' `values` pooled; zero if it has none."""
    return _reduced(pool, values, batch.starts)


def _reduced(pool: np.ufunc, values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    filled = starts[1:] > starts[:-1]
    if np.count_nonzero(filled) == len(filled):
        return pool.reduceat(values, starts[:-1]).astype(np.float32, copy=False)
    totals = np.zeros((len(filled), *values.shape[1:]), np.float32)
    totals[filled] = pool.reduceat(values, starts[:-1][filled])
    return totals


def word_buckets(batch: Batch) -> np.ndarray:
    """The bucket of each key as a whole."""
    buckets, starts = batch.shared(_hashes)
    return buckets[starts[1:] - 1]

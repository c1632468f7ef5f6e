"""Runs of items that lie end to end in one array, and sums over them."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import polars as pl
    from scipy.sparse import csr_array

# Up to this many numbers, numpy has added them before scipy has set up a product, or been imported.
_FEW = 100_000


def positions(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """`range(start, start + size)` for each run, end to end."""
    shifts = (starts + sizes - sizes.cumsum()).repeat(sizes)
    return shifts + np.arange(len(shifts))


def padded(starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Time x sequences: the position of each token, and whether there is one."""
    time = np.arange(lengths.max())[:, None]
    real = time < lengths
    return (starts + time) * real, real


def lists(values: pl.Series, rows: np.ndarray, count: int) -> pl.Series:
    """For each of `count` rows, the list of its values. `rows` never fall."""
    import polars as pl

    named = values.to_frame("values").group_by(pl.Series("row", rows), maintain_order=True)
    found = pl.concat([pl.Series([[]], dtype=pl.List(values.dtype)), named.agg("values")["values"]])
    filled = np.bincount(rows, minlength=count) > 0
    return found.gather(filled.cumsum() * filled)


def counts(
    columns: np.ndarray, starts: np.ndarray, width: int, amounts: np.ndarray | None = None
) -> csr_array:
    """A sparse matrix whose row `i` has an entry in each of `columns[starts[i]:starts[i + 1]]`."""
    from scipy.sparse import csr_array

    amounts = np.ones(len(columns), np.float32) if amounts is None else amounts
    # Copied, since scipy sorts and merges entries in place.
    return csr_array(
        (amounts, columns.astype(np.int32), starts.astype(np.int32)), (len(starts) - 1, width)
    )


def bag(columns: np.ndarray, width: int) -> csr_array:
    """`counts` for runs of one length, given as the rows of `columns`."""
    return counts(columns.ravel(), np.arange(0, columns.size + 1, columns.shape[1]), width)


def bag_sums(rows: np.ndarray, table: np.ndarray) -> np.ndarray:
    """For each line of `rows`, the sum of the rows of `table` that it names."""
    if rows.size * table.shape[1] > _FEW:
        return bag(rows, len(table)) @ table
    return table.take(rows.T, axis=0).sum(axis=0)


def sums(
    rows: np.ndarray, starts: np.ndarray, table: np.ndarray, weights: np.ndarray | None = None
) -> np.ndarray:
    """For each run `rows[starts[i]:starts[i + 1]]`, the sum of those rows of `table`.

    `weights` has a factor for each of `rows`.
    """
    if len(rows) * table.shape[1] > _FEW:
        return counts(rows, starts, len(table), weights) @ table
    terms = table.take(rows, axis=0).astype(np.float32, copy=False)
    return pooled(starts, terms if weights is None else terms * weights[:, None])


def pooled(starts: np.ndarray, values: np.ndarray, pool: np.ufunc = np.add) -> np.ndarray:
    """For each run `values[starts[i]:starts[i + 1]]`, its rows pooled; zero if it has none."""
    if len(starts) == 2 and len(values):  # one text
        return pool.reduceat(values, starts[:1]).astype(np.float32, copy=False)
    filled = starts[1:] > starts[:-1]
    totals = np.zeros((len(filled), *values.shape[1:]), np.float32)
    totals[filled] = pool.reduceat(values, starts[:-1][filled])
    return totals

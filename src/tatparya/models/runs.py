"""Runs of items that lie end to end in one array."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

if TYPE_CHECKING:
    import polars as pl


def positions(starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """`range(start, start + size)` for each run, end to end."""
    shifts = (starts + sizes - sizes.cumsum()).repeat(sizes)
    return shifts + np.arange(len(shifts))


def lists(values: pl.Series, rows: np.ndarray, count: int) -> pl.Series:
    """For each of `count` rows, the list of its values. `rows` never fall."""
    import polars as pl

    named = values.to_frame("values").group_by(pl.Series("row", rows), maintain_order=True)
    found = pl.concat([pl.Series([[]], dtype=pl.List(values.dtype)), named.agg("values")["values"]])
    filled = np.bincount(rows, minlength=count) > 0
    return found.gather(filled.cumsum() * filled)

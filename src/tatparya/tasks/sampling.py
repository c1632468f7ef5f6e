"""A sample of a collection that the texts' checksums choose, so neither order nor batches matter.

Each part of the collection gives a sample, and a sample of those is the sample of the whole.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any
from zlib import crc32

import numpy as np
import polars as pl

from tatparya.parallel import Map
from tatparya.tasks.task import Part
from tatparya.text.tokens import Batch

_EXCERPT = 2000  # characters that the sample keeps of a text


def checksums(batch: Batch, wanted: np.ndarray) -> pl.Series:
    """Null for a text that is not `wanted` in the sample."""
    found = pl.Series([crc32(text.encode()) for text in batch.shown], dtype=pl.UInt32)
    return found.scatter(np.flatnonzero(~wanted), None)


def sample(parts: Sequence[Part], columns: list[str], size: int, each: Map) -> pl.DataFrame:
    """Distinct texts with their `columns`, of which the first holds their `checksums`."""
    lowest = partial(_lowest, columns[0], size)
    samples = each(partial(_apply, lowest, ["text", *columns]), parts)
    chosen = next(samples)
    for more in samples:
        chosen = lowest(pl.concat([chosen, more]))
    return chosen


def over_parts(
    function: Callable[[pl.DataFrame], Any], columns: list[str], parts: Sequence[Part], each: Map
) -> Any:
    """What `function` makes of each part's `columns`, end to end."""
    return pl.concat(each(partial(_apply, function, columns), parts))


def _lowest(checksum: str, size: int, rows: pl.DataFrame) -> pl.DataFrame:
    highest = rows[checksum].drop_nulls().unique().bottom_k(size).max()
    chosen = rows.filter(pl.col(checksum) <= (highest or 0))
    chosen = chosen.with_columns(pl.col("text").str.head(_EXCERPT))
    return chosen.unique([checksum, "text"]).sort(checksum, "text").head(size)


def _apply(function: Callable[[pl.DataFrame], Any], columns: list[str], part: Part) -> Any:
    return function(part(columns))

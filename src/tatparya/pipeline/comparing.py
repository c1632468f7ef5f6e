"""The tasks that compare texts, themes and copies, over a collection that lies in parts.

Each batch first gives its `traits`. A part is a function that gives some columns of its rows'
traits, so that it may be a table in memory or a file that a worker reads.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import polars as pl

from tatparya.parallel import Map, ordered
from tatparya.pipeline.tasks import TASKS
from tatparya.tasks import status
from tatparya.text.tokens import Batch

Part = Callable[[list[str]], pl.DataFrame]
Fetch = Callable[[list[int]], list[str]]
TRAITS = ("form", "subject", "checksum", "sketch")


def traits(batch: Batch, tasks: Sequence[str]) -> dict[str, pl.Series]:
    """What `compare` needs of each text, besides its `text` and `status`."""
    found: dict[str, pl.Series] = {}
    if "topic" in tasks:
        from tatparya.tasks.topics import themes

        found |= themes.subjects(batch).to_dict()
    if "duplicates" in tasks:
        found["sketch"] = TASKS["duplicates"].module.sketch(batch).to_struct()
    return found


def compare(
    parts: Sequence[Part], texts: Fetch, tasks: Sequence[str], accurate: bool, each: Map
) -> pl.DataFrame:
    """The columns of `tasks`, for all rows. `each` runs the steps that read a part or texts."""
    found = []
    if "topic" in tasks:
        found.append(_themes(parts, each))
    if "duplicates" in tasks:
        found += _copies(parts, texts, accurate, each)
    return pl.DataFrame(found)


def compare_frames(
    frames: Sequence[pl.DataFrame], tasks: Sequence[str], accurate: bool
) -> pl.DataFrame:
    texts = pl.concat(frame["text"] for frame in frames).rechunk()
    parts = [frame.select for frame in frames]
    return compare(parts, lambda at: texts.gather(at).to_list(), tasks, accurate, ordered)


def _themes(parts: Sequence[Part], each: Map) -> pl.Series:
    from tatparya.tasks.topics import themes

    samples = each(partial(_apply, themes.sample, ["text", *themes.COLUMNS]), parts)
    sample = next(samples)
    for more in samples:
        sample = themes.sample(pl.concat([sample, more]))
    return pl.concat(each(partial(_apply, themes.Themes(sample).of, themes.COLUMNS), parts))


def _apply(function: Callable[[pl.DataFrame], Any], columns: list[str], part: Part) -> Any:
    return function(part(columns))


def _sketches(part: Part) -> pl.DataFrame:
    # Rows whose letters are lost look alike without being copies.
    legible = pl.col("status").is_in([status.OK, status.UNSUPPORTED])
    return part(["sketch", "status"]).select("sketch", legible=legible)


def _copies(parts: Sequence[Part], texts: Fetch, accurate: bool, each: Map) -> list[pl.Series]:
    rows = pl.concat(each(_sketches, parts))
    sketches, legible = rows["sketch"].struct.unnest(), rows["legible"]
    found = TASKS["duplicates"].module.resolve(sketches, texts, accurate=accurate, map=each)
    copies = pl.DataFrame(found.columns(len(rows)))
    other = copies["duplicate_of"].fill_null(copies["similar_to"])
    kept = legible & legible.gather(other).fill_null(True)
    copies = copies.select(pl.when(kept).then(pl.all()))
    return copies.with_columns(pl.col("stock").fill_null(False)).get_columns()

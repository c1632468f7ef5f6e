"""A job's results as the columns that `analyze` adds to a table."""

from collections.abc import Sequence

import polars as pl

from tatparya.pipeline.analysis import Results
from tatparya.pipeline.tasks import TASKS

_ORDER = (
    "language",
    "sentiment",
    "sarcasm",
    "aspects",
    "topic",
    "keywords",
    "tag",
    "senses",
    "duplicates",
)


def columns(results: Results, names: Sequence[str] | Sequence[int]) -> pl.DataFrame:
    """`names` are what the user calls each row; `duplicate_of` gives the name of its first copy."""
    cells: dict[str, Sequence[object]] = {}
    types: dict[str, type] = {"sentiment_score": float}
    for task in _ORDER:
        if task == "duplicates" and "duplicate_of" in results:
            cells["duplicate_of"] = [
                None if at is None else names[at] for at in results["duplicate_of"]
            ]
            types["duplicate_of"] = int if isinstance(names, range) else str
        elif task in results and task not in TASKS:
            cells[task] = [None if label is None else str(label) for label in results[task]]
        elif task in results and hasattr(module := TASKS[task].module, "cells"):
            cells |= module.cells(results[task])
        elif task in results:
            cells[task] = list(map(module.describe, results[task]))
    cells["status"] = results["status"]
    return pl.DataFrame(cells, schema={name: types.get(name, str) for name in cells})

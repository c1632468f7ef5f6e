"""A job's findings as the columns that `analyze` adds to a table."""

from collections.abc import Sequence

import polars as pl

from tatparya.notebook.frames import ROW_LINKS
from tatparya.pipeline.job import Job

# Rows are numbered as a spreadsheet numbers the output, whose first row is the header.
FIRST_ROW = 2


def columns(
    job: Job, rows: pl.DataFrame, names: Sequence[str] | Sequence[int] | None = None
) -> pl.DataFrame:
    """`names` are what the user calls each row; the links to other rows then give those."""
    cells = []
    for task in job.shown:
        for name in task.gives:
            cell = task.cell(pl.col(name)) if task.cell else pl.col(name)
            cells.append(named(cell, names) if name in ROW_LINKS and names is not None else cell)
    return rows.select(cells)


def named(positions: pl.Expr, names: Sequence[str] | Sequence[int]) -> pl.Expr:
    """What the user calls the rows at `positions`."""
    if isinstance(names, range):
        return positions + names.start
    return positions.replace_strict(range(len(names)), names, return_dtype=pl.String)

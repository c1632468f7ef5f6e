"""A job over a user's table, whole or in parts, and the columns that it adds."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence

import polars as pl

from tatparya.files.table import Table
from tatparya.notebook.frames import ROW_LINKS
from tatparya.pipeline.job import Job, legible, with_problems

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


def rows_of(job: Job, tables: Iterable[Table]) -> Iterator[tuple[Table, pl.DataFrame]]:
    """Each part with its `Job.rows`. Work on the next part starts while this one is used."""
    waiting: deque[Table] = deque()

    def chunks() -> Iterator[list[str]]:
        for table in tables:
            waiting.append(table)
            yield from job.chunks(legible(table.texts, table.problems))

    frames: list[pl.DataFrame] = []
    for frame in job.each(job.rows, chunks()):
        frames.append(frame)
        if sum(map(len, frames)) == len(waiting[0].texts):
            table = waiting.popleft()
            yield table, with_problems(pl.concat(frames), table.problems)
            frames = []

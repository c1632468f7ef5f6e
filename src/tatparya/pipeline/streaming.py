"""A job over a table that comes in parts."""

from collections import deque
from collections.abc import Iterable, Iterator

import polars as pl

from tatparya.files.table import Table
from tatparya.pipeline.job import Job, legible, with_problems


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

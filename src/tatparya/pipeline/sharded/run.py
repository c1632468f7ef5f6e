"""Shards in, annotated shards out. A run that is stopped goes on from its finished shards.

Each shard is annotated by itself. If issues, themes or copies are wanted its rows wait in the
output folder, all shards are compared, and a second pass writes them.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from fsspec.utils import glob_translate

from tatparya.errors import TatparyaError
from tatparya.files import write
from tatparya.files.table import Table
from tatparya.notebook.frames import ROW_LINKS
from tatparya.parallel import Map, ordered
from tatparya.pipeline import cluster
from tatparya.pipeline.annotation import columns, rows_of
from tatparya.pipeline.job import TABLE_TASKS, Job, Models
from tatparya.pipeline.sharded.output import SUCCESS, WORK, OutputFolder
from tatparya.pipeline.sharded.saved_rows import SavedRows, SavedTexts
from tatparya.pipeline.sharded.shards import Shard, find_shards, locate
from tatparya.tasks.issues import Edits


@dataclass(frozen=True)
class Summary:
    """`resumed` of the `shards` had been read by an earlier run. `statuses` counts the rows."""

    shards: int
    resumed: int
    column: str | None
    statuses: dict[str, int]

    @property
    def rows(self) -> int:
        return sum(self.statuses.values())


def analyze_shards(
    source: str | Path,
    output: str | Path,
    tasks: str | Iterable[str] | None = None,
    *,
    column: str | None = None,
    accurate: bool = False,
    topics: str | Sequence[str] | None = None,
    model: Models = (),
    issues: Edits | str | Path | None = None,
    client: Any = None,
    progress: Callable[[int, int], object] | None = None,
) -> Summary:
    """Annotate many files into a folder. Call again with the same arguments to resume.

    Parameters
    ----------
    source
        A folder, a file or a pattern, as an fsspec path.
    output
        The folder to write, as an fsspec path.
    tasks
        Their names, as a list or between commas; by default those of `tatparya analyze`.
    column
        The column of texts, if that is not plain.
    accurate
        Use the contextual encoder, which is fetched once.
    topics
        The names of topics to sort the texts into.
    model
        One or more folders from `tatparya train`.
    issues
        Your own names for issues: a table's path, or what `tp.issues` takes as `edits`.
    client
        A Dask client, on whose cluster the work then runs.
    progress
        Hears how many shards are read, and of how many.
    """
    job = Job(tasks, TABLE_TASKS, accurate, topics, model, issues)
    mapper: Map = map if client is None else cluster.mapper(client)
    folder, shards = _open(source, output)
    digests = dict(zip((s.name for s in shards), mapper(Shard.digest, shards), strict=True))
    column = next(mapper(partial(_text_column, column), [shards]))
    folder.begin(job.identity | {"column": column}, digests)
    if folder.has(SUCCESS) and all(folder.has(shard.name) for shard in shards):
        folder.remove(WORK)
        return Summary(len(shards), len(shards), column, folder.load(SUCCESS)["statuses"])
    folder.remove(SUCCESS)
    shard_jobs = [
        _ShardJob(job, folder, shard, number, digests[shard.name], column)
        for number, shard in enumerate(shards)
    ]
    pending = [shard_job for shard_job in shard_jobs if not shard_job.is_annotated()]
    resumed = len(shards) - len(pending)
    for done, _ in enumerate(mapper(_ShardJob.annotate, pending), resumed + 1):
        if progress:
            progress(done, len(shards))
    markers = [folder.load(shard_job.marker) for shard_job in shard_jobs]
    if job.compared:
        _compare(job, shard_jobs, [marker["sizes"] for marker in markers], mapper)
    statuses = dict(sum((Counter(marker["statuses"]) for marker in markers), Counter()))
    folder.save(SUCCESS, {"statuses": statuses})
    folder.remove(WORK)
    return Summary(len(shards), resumed, column, statuses)


def _open(source: str | Path, output: str | Path) -> tuple[OutputFolder, list[Shard]]:
    folder = OutputFolder(*locate(output))
    system, path = locate(source)
    shards = find_shards(source)
    if system.protocol == folder.system.protocol:
        if any(shard.path.startswith(f"{folder.root}/") for shard in shards):
            raise TatparyaError(f"{output} holds the input: name another folder for the output")
        written = f"{folder.root}/{shards[0].name}"
        if written.startswith(f"{path}/") or re.match(glob_translate(path), written):
            raise TatparyaError(f"{output} is inside the input folder: write it somewhere else")
    folder.check_usable()
    return folder, shards


def _text_column(named: str | None, shards: list[Shard]) -> str | None:
    """The first rows choose the column for every shard."""
    for shard in shards:
        with closing(shard.tables(named)) as tables:
            if (table := next(tables, None)) and table.frame.height:
                return table.column
    return named


@dataclass(frozen=True)
class _ShardJob:
    """One shard's share of the run. Doing it twice gives the same files."""

    job: Job
    folder: OutputFolder
    shard: Shard
    number: int
    digest: str
    column: str | None

    @property
    def marker(self) -> str:
        return f"{WORK}/{self.number}.json"

    def part(self, number: int) -> SavedRows:
        return SavedRows(self.folder, self.number, number)

    def is_annotated(self) -> bool:
        written = bool(self.job.compared) or self.folder.has(self.shard.name)
        return written and self.folder.has(self.marker)

    def annotate(self) -> None:
        sizes: list[int] = []
        statuses: Counter[str] = Counter()

        def counted() -> Iterator[tuple[Table, pl.DataFrame]]:
            for table, rows in rows_of(self.job, self._tables()):
                sizes.append(len(rows))
                statuses.update(dict(rows["status"].value_counts().iter_rows()))
                yield table, rows

        if self.job.compared:
            for number, (_, rows) in enumerate(counted()):
                self.part(number).save(rows)
        else:
            self._write(counted())
        self.folder.save(self.marker, {"sizes": sizes, "statuses": statuses})

    def finish(self, compared: pl.DataFrame) -> None:
        def parts() -> Iterator[tuple[Table, pl.DataFrame]]:
            start = 0
            for number, table in enumerate(self._tables()):
                rows = self.part(number)()
                if len(rows) != table.frame.height:
                    raise self._changed()
                yield table, rows.with_columns(compared.slice(start, len(rows)))
                start += len(rows)

        self._write(parts())

    def _tables(self) -> Iterator[Table]:
        yield from self.shard.tables(self.column)
        if self.shard.digest() != self.digest:
            raise self._changed()

    def _changed(self) -> TatparyaError:
        return TatparyaError(f"the input shard {self.shard.name!r} changed while it was being read")

    def _write(self, parts: Iterator[tuple[Table, pl.DataFrame]]) -> None:
        with self.folder.publishing(self.shard.name) as path:
            if (first := next(parts, None)) is None:
                path.touch()
                return
            with write.writing(path) as add:
                for table, rows in chain([first], parts):
                    add(write.annotated(table, columns(self.job, rows)))


def _compare(job: Job, shard_jobs: list[_ShardJob], sizes: list[list[int]], mapper: Map) -> None:
    """`sizes` are those of each shard's parts."""
    parts = [
        shard_job.part(at)
        for shard_job, own in zip(shard_jobs, sizes, strict=True)
        for at in range(len(own))
    ]
    starts = np.cumsum([0, *map(sum, sizes)])
    compared = pl.DataFrame()
    if parts:
        texts = SavedTexts(parts, list(chain.from_iterable(sizes)))
        parallel_map = ordered if mapper is map else mapper
        compared = job.compare(parts, texts, parallel_map)
    for links in compared.select(pl.selectors.by_name(ROW_LINKS, require_all=False)):
        shard_numbers = np.searchsorted(starts, links.fill_null(0).to_numpy(), "right") - 1
        names = pl.Series([shard_job.shard.name for shard_job in shard_jobs]).gather(shard_numbers)
        places = names + ":" + (links - pl.Series(starts[shard_numbers]) + 1).cast(pl.String)
        compared = compared.with_columns(places.alias(links.name))
    unwritten = (
        (shard_job, compared[starts[shard_job.number] : starts[shard_job.number + 1]])
        for shard_job in shard_jobs
        if not shard_job.folder.has(shard_job.shard.name)
    )
    for _ in mapper(_finish, unwritten):
        pass


def _finish(work: tuple[_ShardJob, pl.DataFrame]) -> None:
    shard_job, compared = work
    shard_job.finish(compared)

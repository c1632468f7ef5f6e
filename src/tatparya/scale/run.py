"""Shards in, annotated shards out. A run that is stopped goes on from its finished shards.

Each shard is annotated by itself. If themes or copies are wanted its rows wait in the output
folder, all shards are compared, and a second pass writes them.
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

from tatparya import cluster
from tatparya.errors import TatparyaError
from tatparya.files import write
from tatparya.files.table import Table
from tatparya.parallel import Map, ordered
from tatparya.pipeline import comparing
from tatparya.pipeline.annotation import columns
from tatparya.pipeline.job import TABLE_TASKS, Job, Models
from tatparya.scale import shards as inputs
from tatparya.scale.shards import Shard
from tatparya.scale.store import SUCCESS, WORK, Store
from tatparya.scale.streaming import rows_of
from tatparya.scale.work import Part, Texts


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
    client: Any = None,
    progress: Callable[[int, int], object] | None = None,
) -> Summary:
    """Annotate the shards at `source` (a folder, file or pattern) into the folder `output`.

    Both are fsspec paths. The work runs on a Dask `client`, or else here. `progress` hears how
    many shards are read, and of how many. Call again with the same arguments to resume.
    """
    job = Job(tasks, TABLE_TASKS, accurate, topics, model)
    each: Map = map if client is None else cluster.mapper(client)
    store, shards = _places(source, output)
    digests = dict(zip((s.name for s in shards), each(Shard.digest, shards), strict=True))
    column = next(each(partial(_text_column, column), [shards]))
    store.begin(job.identity | {"column": column}, digests)
    if store.has(SUCCESS) and all(store.has(shard.name) for shard in shards):
        store.remove(WORK)
        return Summary(len(shards), len(shards), column, store.load(SUCCESS)["statuses"])
    store.remove(SUCCESS)
    steps = [_Step(job, store, s, at, digests[s.name], column) for at, s in enumerate(shards)]
    unread = [step for step in steps if not step.is_read()]
    for done, _ in enumerate(each(_Step.read, unread), len(steps) - len(unread) + 1):
        if progress:
            progress(done, len(steps))
    marks = [store.load(step.mark) for step in steps]
    if job.compared:
        _compare(job, steps, [mark["sizes"] for mark in marks], each)
    statuses = dict(sum((Counter(mark["statuses"]) for mark in marks), Counter()))
    store.save(SUCCESS, {"statuses": statuses})
    store.remove(WORK)
    return Summary(len(steps), len(steps) - len(unread), column, statuses)


def _places(source: str | Path, output: str | Path) -> tuple[Store, list[Shard]]:
    store = Store(*inputs.locate(output))
    system, path = inputs.locate(source)
    shards = inputs.find(source)
    if system.protocol == store.system.protocol:
        if any(shard.path.startswith(f"{store.root}/") for shard in shards):
            raise TatparyaError(f"{output} holds the input: name another folder for the output")
        written = f"{store.root}/{shards[0].name}"
        if written.startswith(f"{path}/") or re.match(glob_translate(path), written):
            raise TatparyaError(f"{output} is inside the input folder: write it somewhere else")
    store.check_usable()
    return store, shards


def _text_column(named: str | None, shards: list[Shard]) -> str | None:
    """The first rows choose the column for every shard."""
    for shard in shards:
        with closing(shard.tables(named)) as tables:
            if (table := next(tables, None)) and table.frame.height:
                return table.column
    return named


@dataclass(frozen=True)
class _Step:
    """One shard's share of the run. Doing a step twice gives the same files."""

    job: Job
    store: Store
    shard: Shard
    number: int
    digest: str
    column: str | None

    @property
    def mark(self) -> str:
        return f"{WORK}/{self.number}.json"

    def part(self, number: int) -> Part:
        return Part(self.store, self.number, number)

    def is_read(self) -> bool:
        written = bool(self.job.compared) or self.store.has(self.shard.name)
        return written and self.store.has(self.mark)

    def read(self) -> None:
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
        self.store.save(self.mark, {"sizes": sizes, "statuses": statuses})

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
        with self.store.publishing(self.shard.name) as path:
            if (first := next(parts, None)) is None:
                path.touch()
                return
            with write.writing(path) as add:
                for table, rows in chain([first], parts):
                    add(write.annotated(table, columns(rows)))


def _compare(job: Job, steps: list[_Step], sizes: list[list[int]], each: Map) -> None:
    """`sizes` are those of each shard's parts."""
    parts = [
        step.part(at) for step, own in zip(steps, sizes, strict=True) for at in range(len(own))
    ]
    starts = np.cumsum([0, *map(sum, sizes)])
    compared = pl.DataFrame()
    if parts:
        texts = Texts(parts, list(chain.from_iterable(sizes)))
        spread = ordered if each is map else each
        compared = comparing.compare(parts, texts, job.compared, job.accurate, spread)
    if "duplicate_of" in compared:
        firsts = compared["duplicate_of"]
        homes = np.searchsorted(starts, firsts.fill_null(0).to_numpy(), "right") - 1
        names = pl.Series([step.shard.name for step in steps]).gather(homes)
        places = names + ":" + (firsts - pl.Series(starts[homes]) + 1).cast(pl.String)
        compared = compared.with_columns(duplicate_of=places)
    unwritten = (
        (step, compared[starts[step.number] : starts[step.number + 1]])
        for step in steps
        if not step.store.has(step.shard.name)
    )
    for _ in each(_finish, unwritten):
        pass


def _finish(work: tuple[_Step, pl.DataFrame]) -> None:
    work[0].finish(work[1])

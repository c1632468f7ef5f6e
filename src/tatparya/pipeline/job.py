"""A choice of tasks and models, run over batches so that each text is tokenised once."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from hashlib import sha256
from pathlib import Path
from threading import Lock
from typing import Any

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.models.blas import one_thread
from tatparya.models.shared_states import encoding_once
from tatparya.parallel import Map, ordered, threads
from tatparya.pipeline import comparing
from tatparya.pipeline.findings import Findings
from tatparya.pipeline.own_models import labellers
from tatparya.pipeline.tasks import TASKS
from tatparya.tasks import status
from tatparya.text.tokens import Batch, chunks
from tatparya.version import __version__

TABLE_TASKS = ("language", "sentiment", "sarcasm", "aspects", "topic", "keywords", "duplicates")
_KNOWN_TASKS = (*TABLE_TASKS, "tag", "senses")
_BY_TOKEN = {"tag", "senses"}  # These make an object for each word.
_OTHER_NAMES = {"topics": "topic", "themes": "topic", "tags": "tag", "duplicate_of": "duplicates"}
# Characters in a batch. The first is small, and so are all where large ones would pass 1 GB.
_SMALL, _LARGE = 600_000, 2_000_000
_ACCURATE = 20_000, 100_000  # in the first batch, and in each later one

Results = dict[str, list[Any]]
Models = str | Path | Sequence[str | Path]
_restoring = Lock()


class Job:
    """Tasks and models. `row_tasks` need one text at a time, and `compared` need all."""

    def __init__(
        self,
        tasks: str | Iterable[str] | None,
        default: Sequence[str],
        accurate: bool = False,
        topics: str | Sequence[str] | None = None,
        models: Models = (),
    ) -> None:
        self.accurate = accurate
        self.topics = topics if topics is None or isinstance(topics, str) else list(topics)
        self.models = [models] if isinstance(models, str | Path) else list(models)
        self.own = labellers(self.topics, self.models, accurate)
        self.tasks = list(
            dict.fromkeys([*(default if tasks is None else _names(tasks)), *self.own])
        )
        for name in self.tasks:
            if name not in _KNOWN_TASKS:
                raise TatparyaError(
                    f"there is no task {name!r}: choose from {', '.join(_KNOWN_TASKS)}"
                )
        self.compared = [
            name for name in ("topic", "duplicates") if name in self.tasks and name not in self.own
        ]
        self.row_tasks = [name for name in self.tasks if name not in self.compared]
        # The encoder keeps every core busy by itself.
        self.each: Map = map if accurate else ordered

    @cached_property
    def identity(self) -> dict[str, Any]:
        """All that the results depend on, besides the texts."""
        return {
            "version": __version__,
            "tasks": sorted(self.tasks),
            "accurate": self.accurate,
            "topics": self.topics,
            "model": [_digest(Path(folder)) for folder in self.models],
        }

    def __reduce__(self) -> tuple[Any, ...]:
        """A job travels as its options, and a worker loads its models once."""
        folders = tuple(Path(folder).resolve() for folder in self.models)
        return _arrived, (json.dumps(self.identity), folders)

    def results(self, batch: Batch) -> Results:
        """The full results of the row tasks."""
        statuses = batch.shared(status.statuses)
        results: Results = {"text": list(batch.texts), "status": statuses.tolist()}
        for name in self.row_tasks:
            if name in self.own:
                results[name] = self.own[name](batch)
            else:
                results[name] = list(TASKS[name].run(batch, accurate=self.accurate))
        if "keywords" in results:
            results["keywords"] = [
                found if state == status.OK else []
                for found, state in zip(results["keywords"], statuses, strict=True)
            ]
        return results

    def traits(self, batch: Batch) -> pl.DataFrame:
        """What comparing needs of each text."""
        statuses = pl.Series(batch.shared(status.statuses).tolist(), dtype=pl.String)
        traits = comparing.traits(batch, self.compared)
        return pl.DataFrame({"text": batch.column, "status": statuses, **traits})

    @one_thread()
    @encoding_once()
    def rows(self, texts: Sequence[str]) -> pl.DataFrame:
        """The traits of one batch, with the columns of the row tasks."""
        batch = Batch(texts)
        columns: dict[str, pl.Series] = {}
        for name in self.row_tasks:
            if name in self.own:
                columns |= _own_columns(name, self.own[name](batch))
            else:
                columns |= TASKS[name].columns(batch, self.accurate)
        rows = self.traits(batch).with_columns(**columns)
        if "keywords" in columns:
            readable = pl.col("status") == status.OK
            rows = rows.with_columns(pl.when(readable).then("keywords").otherwise([]))
        return rows

    def chunks(self, texts: Iterable[object], first: int | None = None) -> Iterator[list[str]]:
        """At least one list of texts, so that even no texts give a table with columns."""
        most = _SMALL if threads() > 2 or _BY_TOKEN & {*self.tasks} else _LARGE
        usual, most = _ACCURATE if self.accurate else (_SMALL, most)
        found = chunks(texts, first or usual, most)
        yield next(found, [])
        yield from found

    def findings(
        self,
        texts: Iterable[object],
        progress: Callable[[int], object] | None = None,
        problems: Mapping[int, str] | None = None,
    ) -> Findings:
        """`problems` are the statuses of rows that could not be read, by position.

        `progress` hears how many rows are done, and may raise to stop the work.
        """
        frames, done = [], 0
        for frame in self.each(self.rows, self.chunks(legible(texts, problems))):
            frames.append(frame)
            done += len(frame)
            if progress:
                progress(done)
        compared = comparing.compare_frames(frames, self.compared, self.accurate)
        rows = pl.concat(frames).drop(comparing.TRAITS, strict=False).with_columns(compared)
        return Findings(self, with_problems(rows, problems))


def _digest(folder: Path) -> str:
    files = (path.read_bytes() for path in sorted(folder.iterdir()) if path.is_file())
    return sha256(b"".join(files)).hexdigest()


def _arrived(identity: str, folders: tuple[Path, ...]) -> Job:
    with _restoring:
        return _restored(identity, folders)


@lru_cache(maxsize=4)
def _restored(identity: str, folders: tuple[Path, ...]) -> Job:
    options = json.loads(identity)
    job = Job(options["tasks"], (), options["accurate"], options["topics"], folders)
    if job.identity != options:
        raise TatparyaError("a worker's copy of the model differs from the one given")
    job.each = map  # The cluster gives each core its own work.
    return job


def legible(texts: Iterable[object], problems: Mapping[int, str] | None) -> Iterable[object]:
    """The texts, with an empty one for each that has a problem."""
    return ("" if at in problems else text for at, text in enumerate(texts)) if problems else texts


def with_problems(rows: pl.DataFrame, problems: Mapping[int, str] | None) -> pl.DataFrame:
    if not problems:
        return rows
    at = sorted(problems)
    return rows.with_columns(rows["status"].scatter(at, [problems[row] for row in at]))


def _own_columns(name: str, results: list[Any]) -> dict[str, pl.Series]:
    labels = results if name == "topic" else [result.label for result in results]
    columns = {name: pl.Series([x if x is None else str(x) for x in labels], dtype=pl.String)}
    if name == "sentiment":
        scores = [None if r.label is None else round(r.scores[r.label], 3) for r in results]
        columns["sentiment_score"] = pl.Series(scores, dtype=pl.Float64)
        columns["unsure"] = pl.Series([result.unsure for result in results], dtype=pl.Boolean)
    return columns


def _names(tasks: str | Iterable[str]) -> list[str]:
    names = [
        name.strip().lower() for name in (tasks.split(",") if isinstance(tasks, str) else tasks)
    ]
    return [_OTHER_NAMES.get(name, name) for name in names if name]

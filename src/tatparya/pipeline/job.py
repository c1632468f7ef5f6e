"""A choice of tasks and models, run over batches so that each text is tokenised once."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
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
from tatparya.pipeline import issue_list
from tatparya.pipeline.own_models import own_tasks
from tatparya.tasks import TASKS, get_task, status
from tatparya.tasks.issues import Edits, edited
from tatparya.tasks.task import Fetch, Part, Task
from tatparya.text.tokens import Batch, chunks
from tatparya.version import __version__

TABLE_TASKS = (
    "language",
    "sentiment",
    "sarcasm",
    "issues",
    "aspects",
    "topic",
    "keywords",
    "duplicates",
)
_BY_TOKEN = {"tag", "senses"}  # These make an object for each word.
_OTHER_NAMES = {"topics": "topic", "themes": "topic", "tags": "tag", "duplicate_of": "duplicates"}
# Characters in a batch. The first is small, and so are all where large ones would pass 1 GB.
_SMALL, _LARGE = 600_000, 2_000_000
_ACCURATE = 20_000, 100_000  # in the first batch, and in each later one

Results = dict[str, list[Any]]
Models = str | Path | Sequence[str | Path]
_restoring = Lock()


@dataclass(frozen=True)
class Findings:
    """`rows` has `text`, and what each of the job's tasks `gives`, with its `details`.

    `job.results` gives what a table does not hold, such as the evidence for a label.
    """

    job: Job
    rows: pl.DataFrame


class Job:
    """Tasks and models. `steps` are the `tasks` that were asked for, after all that they need."""

    def __init__(
        self,
        tasks: str | Iterable[str] | None,
        default: Sequence[str],
        accurate: bool = False,
        topics: str | Sequence[str] | None = None,
        models: Models = (),
        edits: Edits | str | Path | None = None,
    ) -> None:
        self.accurate = accurate
        self.topics = topics if topics is None or isinstance(topics, str) else list(topics)
        self.models = [models] if isinstance(models, str | Path) else list(models)
        self.own = own_tasks(self.topics, self.models, accurate)
        self.edits = None if edits is None else issue_list.edits_of(edits)
        named = [*(default if tasks is None else _names(tasks)), *self.own]
        self.tasks = list(dict.fromkeys(named + ["issues"] * (edits is not None)))
        self.steps: dict[str, Task] = {}
        for name in [status.TASK.name, *self.tasks]:
            self._add(name)
        self.compared = [task for task in self.steps.values() if task.comparison]
        # The encoder keeps every core busy by itself.
        self.each: Map = map if accurate else ordered

    def _add(self, name: str) -> None:
        if name not in TASKS or not get_task(name).gives:
            raise TatparyaError(f"there is no task {name!r}: choose from {', '.join(analysed())}")
        if name not in self.steps:
            task = self.own.get(name) or get_task(name)
            if name == "issues" and self.edits:
                task = edited(self.edits)
            for needed in task.needs:
                self._add(needed)
            self.steps[name] = task

    @cached_property
    def shown(self) -> list[Task]:
        """The tasks whose columns the user gets, in order."""
        asked = [self.steps[name] for name in TASKS if name in self.tasks]
        return [*(task for task in asked if task is not status.TASK), status.TASK]

    @cached_property
    def identity(self) -> dict[str, Any]:
        """All that the results depend on, besides the texts."""
        return {
            "version": __version__,
            "tasks": sorted(self.tasks),
            "accurate": self.accurate,
            "topics": self.topics,
            "issues": self.edits,
            "model": [_digest(Path(folder)) for folder in self.models],
        }

    def __reduce__(self) -> tuple[Any, ...]:
        """A job travels as its options, and a worker loads its models once."""
        folders = tuple(Path(folder).resolve() for folder in self.models)
        return _arrived, (json.dumps(self.identity), folders)

    def results(self, batch: Batch) -> Results:
        """The full results of the tasks that need one text at a time."""
        results: Results = {"text": list(batch.texts)}
        for name in [status.TASK.name, *self.tasks]:
            task = self.steps[name]
            if not task.comparison:
                results[name] = list(task.results(batch, accurate=self.accurate))
            if task.only_if_read:
                states = zip(results[name], results["status"], strict=True)
                results[name] = [found if state == status.OK else [] for found, state in states]
        return results

    @one_thread()
    @encoding_once()
    def rows(self, texts: Sequence[str]) -> pl.DataFrame:
        """The columns of one batch. A task that compares texts gives its traits instead."""
        return self.columns(Batch(texts), self.steps.values())

    def columns(self, batch: Batch, tasks: Iterable[Task]) -> pl.DataFrame:
        rows = pl.DataFrame({"text": batch.column})
        for task in tasks:
            rows = rows.with_columns(**task.table_columns(batch, self.accurate))
            if task.only_if_read:
                rows = rows.with_columns(pl.when(status=status.OK).then(task.name).otherwise([]))
        return rows

    def compare(self, parts: Sequence[Part], texts: Fetch, each: Map) -> pl.DataFrame:
        """The columns of the tasks that compare texts. `each` runs the steps that read a part."""
        found: list[pl.Series] = []
        for task in self.compared:
            assert task.comparison
            found += task.comparison.compare(parts, texts, self.accurate, each).get_columns()
        return pl.DataFrame(found)

    def compare_frames(self, frames: Sequence[pl.DataFrame]) -> pl.DataFrame:
        texts = pl.concat(frame["text"] for frame in frames).rechunk()
        parts = [frame.select for frame in frames]
        return self.compare(parts, lambda at: texts.gather(at).to_list(), ordered)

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
        rows = pl.concat(frames).with_columns(self.compare_frames(frames))
        wanted = [column for task in self.shown for column in (*task.gives, *task.details)]
        return Findings(self, with_problems(rows.select("text", *wanted), problems))


def analysed() -> list[str]:
    """The tasks that `analyze` can run."""
    return [name for name in TASKS if get_task(name).gives and name != status.TASK.name]


def _digest(folder: Path) -> str:
    files = (path.read_bytes() for path in sorted(folder.iterdir()) if path.is_file())
    return sha256(b"".join(files)).hexdigest()


def _arrived(identity: str, folders: tuple[Path, ...]) -> Job:
    with _restoring:
        return _restored(identity, folders)


@lru_cache(maxsize=4)
def _restored(identity: str, folders: tuple[Path, ...]) -> Job:
    options = json.loads(identity)
    job = Job(
        options["tasks"], (), options["accurate"], options["topics"], folders, options["issues"]
    )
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


def _names(tasks: str | Iterable[str]) -> list[str]:
    names = [
        name.strip().lower() for name in (tasks.split(",") if isinstance(tasks, str) else tasks)
    ]
    return [_OTHER_NAMES.get(name, name) for name in names if name]

"""Many tasks over many texts, each text tokenised once."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from tatparya.errors import TatparyaError
from tatparya.pipeline.api import Texts, is_many
from tatparya.pipeline.own_models import Labeller, labellers
from tatparya.pipeline.tasks import TASKS
from tatparya.tasks import status
from tatparya.text.tokens import Batch, batches

TABLE_TASKS = ("language", "sentiment", "sarcasm", "aspects", "topic", "keywords", "duplicates")
_LAZY_TASKS = ("language", "sentiment", "sarcasm", "aspects", "keywords")
_KNOWN_TASKS = (*TABLE_TASKS, "tag", "senses")
_OTHER_NAMES = {"topics": "topic", "themes": "topic", "tags": "tag", "duplicate_of": "duplicates"}
_FIRST_BATCH = 4000

Results = dict[str, list[Any]]


class Analysis(SimpleNamespace):
    """One text's results: `text`, `status`, and an attribute for each task that ran."""


class Job:
    """`add` each batch for the results that need only it, then `finish` for those that need all."""

    def __init__(
        self,
        tasks: str | Iterable[str] | None,
        default: Sequence[str],
        accurate: bool = False,
        topics: str | Sequence[str] | None = None,
        models: Sequence[str | Path] = (),
    ) -> None:
        self.accurate = accurate
        self.own: dict[str, Labeller] = labellers(topics, models, accurate)
        self.tasks = list(
            dict.fromkeys([*(default if tasks is None else _names(tasks)), *self.own])
        )
        for name in self.tasks:
            if name not in _KNOWN_TASKS:
                raise TatparyaError(
                    f"there is no task {name!r}: choose from {', '.join(_KNOWN_TASKS)}"
                )
        self.collectors: dict[str, Any] = {}
        if "duplicates" in self.tasks:
            self.collectors["duplicates"] = TASKS["duplicates"].module.Collector()
        if "topic" in self.tasks and "topic" not in self.own:
            from tatparya.tasks.topics.themes import ThemeFinder

            self.collectors["topic"] = ThemeFinder()
        self._statuses: list[str] = []

    def add(self, batch: Batch) -> Results:
        statuses = batch.shared(status.statuses)
        results: Results = {"text": list(batch.texts), "status": statuses.tolist()}
        for name in self.tasks:
            if name in self.collectors:
                self.collectors[name].add(batch)
            elif name in self.own:
                results[name] = self.own[name](batch)
            else:
                results[name] = list(TASKS[name].run(batch, accurate=self.accurate))
        if "keywords" in results:
            results["keywords"] = [
                found if state == status.OK else []
                for found, state in zip(results["keywords"], statuses, strict=True)
            ]
        if self.collectors:
            self._statuses += results["status"]
        return results

    def finish(self) -> Results:
        results: Results = {}
        if "topic" in self.collectors:
            results["topic"] = self.collectors["topic"].result()
        if "duplicates" in self.collectors:
            results["duplicate_of"] = [None] * len(self._statuses)
            for first, *copies in self.collectors["duplicates"].result().groups:
                # Rows whose letters are lost look alike without being copies.
                if self._statuses[first] in (status.OK, status.UNSUPPORTED):
                    for copy in copies:
                        results["duplicate_of"][copy] = first
        return results

    def run(self, parts: Iterable[Batch]) -> Results:
        """Every result of every text."""
        results: Results = defaultdict(list)
        for batch in chain(parts, [Batch([])]):  # The empty batch names the columns of no texts.
            for name, values in self.add(batch).items():
                results[name] += values
        return dict(results) | self.finish()


def _names(tasks: str | Iterable[str]) -> list[str]:
    names = [
        name.strip().lower() for name in (tasks.split(",") if isinstance(tasks, str) else tasks)
    ]
    return [_OTHER_NAMES.get(name, name) for name in names if name]


def analyze(
    texts: Texts,
    tasks: str | Iterable[str] | None = None,
    *,
    accurate: bool = False,
    topics: str | Sequence[str] | None = None,
    model: str | Path | Sequence[str | Path] = (),
) -> Iterator[Analysis]:
    """A result for each text, in order, computed as it is asked for.

    `tasks` defaults to those that need one text at a time. "duplicates", and "topic" without
    `topics` or a `model`, compare the texts, so all are read before the first result.
    """
    job = Job(
        tasks, _LAZY_TASKS, accurate, topics, [model] if isinstance(model, str | Path) else model
    )
    given: Iterable[object] = texts if is_many(texts) else [texts]
    return _results(job, given)


def _results(job: Job, texts: Iterable[object]) -> Iterator[Analysis]:
    parts = (
        [job.run(batches(texts))] if job.collectors else map(job.add, batches(texts, _FIRST_BATCH))
    )
    for results in parts:
        for values in zip(*results.values(), strict=True):
            yield Analysis(**dict(zip(results, values, strict=True)))

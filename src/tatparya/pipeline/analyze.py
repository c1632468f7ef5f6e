"""`tp.analyze`: many tasks over many texts, with a result object for each text."""

from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import partial
from inspect import GEN_CREATED, getgeneratorstate
from itertools import chain, islice, tee
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Generic, Self, TypeVar

import polars as pl

from tatparya.models.blas import one_thread
from tatparya.models.shared_states import encoding_once
from tatparya.notebook import ROWS_SHOWN, index_of, is_column
from tatparya.notebook.frames import in_pandas
from tatparya.notebook.results import Shown
from tatparya.pipeline import annotation, cluster
from tatparya.pipeline.job import Job, Models, Results
from tatparya.tasks.issues import Edits
from tatparya.tasks.task import Texts, is_many
from tatparya.text.tokens import Batch

T = TypeVar("T")
_LAZY_TASKS = ("language", "sentiment", "sarcasm", "aspects", "keywords")
_QUICK = 4000  # characters in the first batch of a lazy run


class Analyses(chain, Generic[T]):
    """A `chain` over a `tee`: it iterates at the speed of C, and can be read ahead without loss."""

    _results: Generator[T, None, None]
    _ahead: Iterator[T]
    _job: Job
    _texts: Iterable[object]

    @classmethod
    def of(cls, results: Generator[T, None, None], job: Job, texts: Iterable[object]) -> Self:
        [ahead] = tee(results, 1)
        made = cls(ahead)
        made._results, made._ahead, made._job, made._texts = results, ahead, job, texts
        return made

    def close(self) -> None:
        """Stop the work, as for a generator."""
        self._results.close()

    def to_polars(self) -> pl.DataFrame:
        """The columns that `tatparya analyze` adds, with a row for each text.

        Texts that can be read only once give the rows that the iterator has not yet given.
        """
        texts = self._texts
        if not is_column(texts) and getgeneratorstate(self._results) != GEN_CREATED:
            texts = (result.text for result in self)
        rows = self._job.findings(texts).rows
        return annotation.columns(self._job, rows, range(rows.height))

    def to_pandas(self) -> Any:
        """The same, with the index of the pandas column that was given."""
        index = index_of(self._texts)
        return in_pandas(self.to_polars(), index, index)

    def _repr_html_(self) -> str:
        from tatparya.notebook.drawing import analyses

        _, copy = tee(self._ahead)
        return analyses(list(islice(copy, ROWS_SHOWN + 1)))


class Analysis(SimpleNamespace, Shown):
    """One text's results: `text`, `status`, and an attribute for each task that ran."""


def analyze(
    texts: Texts,
    tasks: str | Iterable[str] | None = None,
    *,
    accurate: bool = False,
    topics: str | Sequence[str] | None = None,
    model: Models = (),
    issues: Edits | str | Path | None = None,
    client: Any = None,
) -> Analyses[Analysis]:
    """A result for each text, in order, computed as it is asked for.

    Parameters
    ----------
    texts
        Any iterable of texts, of any length.
    tasks
        Their names, as a list or between commas; by default those that need one text at a time.
        "issues", "duplicates", and "topic" without `topics` or a `model`, compare the texts, so all
        are read before the first result.
    accurate
        Use the contextual encoder, which is fetched once.
    topics
        The names of topics to sort the texts into.
    model
        One or more folders from `tatparya train`.
    issues
        Your own names for issues: a table's path, or what `tp.issues` takes as `edits`.
    client
        A Dask client, on whose cluster the batches then run.
    """
    job = Job(tasks, _LAZY_TASKS, accurate, topics, model, issues)
    if client is not None:
        job.each = cluster.mapper(client)
    given: Iterable[object] = texts if is_many(texts) else [texts]
    found = (
        Analysis(**dict(zip(results, values, strict=True)))
        for results in (_compared if job.compared else _lazily)(job, given)
        for values in zip(*results.values(), strict=True)
    )
    return Analyses.of(found, job, given)


def _lazily(job: Job, texts: Iterable[object]) -> Iterator[Results]:
    work = partial(_results, job)
    parts = job.chunks(texts, _QUICK)
    # The first results come before any more texts are read.
    yield from job.each(work, islice(parts, 1))
    yield from job.each(work, parts)


def _compared(job: Job, texts: Iterable[object]) -> Iterator[Results]:
    parts, traits = zip(*job.each(partial(_with_traits, job), job.chunks(texts)), strict=True)
    compared = job.compare_frames(traits)
    compared = compared.select(name for task in job.compared for name in task.gives)
    start = 0
    for results in parts:
        yield results | compared.slice(start, len(results["text"])).to_dict(as_series=False)
        start += len(results["text"])


@one_thread()
@encoding_once()
def _results(job: Job, texts: Sequence[str]) -> Results:
    return job.results(Batch(texts))


@one_thread()
@encoding_once()
def _with_traits(job: Job, texts: Sequence[str]) -> tuple[Results, pl.DataFrame]:
    batch = Batch(texts)
    needed = {name: job.steps[name] for task in job.compared for name in task.needs}
    return job.results(batch), job.columns(batch, [*needed.values(), *job.compared])

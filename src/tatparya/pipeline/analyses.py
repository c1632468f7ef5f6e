"""The iterator that `tp.analyze` returns, which can also be drawn and made into a table."""

from collections.abc import Generator, Iterable, Iterator
from inspect import GEN_CREATED, getgeneratorstate
from itertools import chain, islice, tee
from typing import Any, Generic, Self, TypeVar

import polars as pl

from tatparya.notebook.frames import in_pandas
from tatparya.notebook.source import ROWS_SHOWN, index_of, is_column
from tatparya.pipeline import annotation
from tatparya.pipeline.job import Job

T = TypeVar("T")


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

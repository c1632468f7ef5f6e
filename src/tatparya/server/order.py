"""What is asked of a file, and the steps that a worker takes for it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from tatparya.files.cells import as_strings
from tatparya.files.columns import header_words
from tatparya.files.table import Table
from tatparya.lang import word_list
from tatparya.pipeline.job import TABLE_TASKS, Findings, Job
from tatparya.report.comparison import group_names
from tatparya.report.layout import Layout, layout
from tatparya.report.outputs import Outputs
from tatparya.report.trend import Trend
from tatparya.server import adapting as learning
from tatparya.server.child import tell
from tatparya.server.listing import folded
from tatparya.server.overview import labelled
from tatparya.server.settings import Resources
from tatparya.server.uploads import Upload, reworded, without_command_line
from tatparya.tasks.issues import table as issue_table

REPORT = "html"
_NOT_CHOSEN = ("upload", "resources", "name", "content")
_DISTINCT, _ID_LENGTH = 0.9, 100
_LEARNT = pl.selectors.by_name("sentiment", "sentiment_score", "unsure", require_all=False)


@dataclass(frozen=True)
class Analysed:
    """`rows` are the findings. `context` has their `id`, and any `date` and `group` (from `by`).

    `model` was adapted to the `taught` labels, which changed those of `relabelled` other rows.
    The taught rows keep their labels from before any learning, which are in `unlearnt`.
    """

    rows: pl.DataFrame
    context: pl.DataFrame
    column: str
    by: str | None
    notes: list[str]
    unlearnt: pl.DataFrame
    model: bytes | None = None
    taught: dict[int, str] = field(default_factory=dict)
    relabelled: int = 0

    @cached_property
    def searched(self) -> pl.Series:
        return folded(self.rows["text"])

    @cached_property
    def sources(self) -> list[str]:
        """The names of the issues, praise and requests, as they were found."""
        if "statements" not in self.rows:
            return []
        statements = self.rows["statements"].explode(empty_as_null=False)
        return statements.struct["source"].drop_nulls().unique().to_list()


@dataclass(frozen=True)
class Order:
    upload: Upload
    resources: Resources
    tasks: list[str] | None = None
    topics: str | None = None
    accurate: bool = False
    date: str | None = None
    by: str | None = None
    date_order: str | None = None
    rating: str | None = None
    page: str | None = None

    @property
    def choices(self) -> dict[str, Any]:
        """The options of the job and of its file."""
        given = vars(self) | vars(self.upload)
        return {name: own for name, own in given.items() if name not in _NOT_CHOSEN}

    @classmethod
    def of(
        cls, name: str, content: bytes, resources: Resources, choices: dict[str, Any]
    ) -> "Order":
        rest = dict(choices)
        reading = [rest.pop(option) for option in ("column", "sheet", "encoding")]
        return cls(Upload(name, content, *reading), resources, **rest)

    @without_command_line()
    def analyse(self) -> Analysed:
        tell("reading", 0, None)
        table = self.upload.table()
        shape = self._layout(table)
        with self._job(None) as job:
            rows = _rows(job, table.texts, table.problems)
        context = {"id": _ids(table)}
        if (days := shape.days) is not None:
            context |= {"date": days, "period": Trend(labelled(rows), days).names(len(rows))}
        if shape.by is not None:
            context["group"] = group_names(shape.by)
        notes = [*table.notes, *map(reworded, shape.notes)]
        by = None if shape.by is None else shape.by.name
        return Analysed(rows, pl.DataFrame(context), table.column, by, notes, rows.select(_LEARNT))

    @without_command_line()
    def written(self, analysed: Analysed, corrections: dict[str, pl.Series], suffix: str) -> bytes:
        """The report, or the annotated table in the format `suffix`."""
        rows = analysed.rows.with_columns(**corrections)
        # `train` learns a workbook's corrections from the start, as `learn` does.
        with (
            self._job(analysed.model if suffix == REPORT else None) as job,
            TemporaryDirectory() as folder,
        ):
            table, path = self.upload.table(), Path(folder, f"result.{suffix}")
            outputs = Outputs(table, Findings(job, rows))
            if suffix == REPORT:
                outputs.write_report(path, self._layout(table))
            else:
                outputs.write_table(path, analysed.rows)
            return path.read_bytes()

    def learn(self, before: Analysed, labels: dict[int, str]) -> Analysed:
        """Adapt to the sentiment `labels`, by position, and label every row again."""
        tell("learning", 0, None)
        model = self.model(before, labels)
        with learning.folders((), model) as models:
            job = Job(["sentiment"], (), self.accurate, None, models)
            found = _rows(job, before.rows["text"].to_list()).select(_LEARNT)
        is_taught = pl.int_range(pl.len()).is_in(list(labels))
        kept = {
            c.name: pl.when(is_taught).then(c).otherwise(found[c.name]) for c in before.unlearnt
        }
        rows = before.rows.with_columns(**kept)
        if "statements" in rows:
            rows = rows.with_columns(**issue_table.columns(rows))
        changed = rows["sentiment"].ne_missing(before.rows["sentiment"]).arg_true()
        relabelled = sum(at not in labels for at in changed)
        return replace(before, rows=rows, model=model, taught=labels, relabelled=relabelled)

    def model(self, analysed: Analysed, labels: dict[int, str]) -> bytes:
        return learning.adapted(self.resources.models, analysed.rows["text"].to_list(), labels)

    def _layout(self, table: Table) -> Layout:
        return layout(table, self.date, self.date_order, self.rating, self.by, self.page)

    @contextmanager
    def _job(self, model: bytes | None) -> Iterator[Job]:
        with learning.folders(self.resources.models, model) as models:
            yield Job(self.tasks, TABLE_TASKS, self.accurate, self.topics, models)


def _ids(table: Table) -> pl.Series:
    """What the user calls each row: its value in a column of ids, or its number in their file."""
    for name in table.frame.columns:
        if name != table.column and header_words(name) & word_list("id_headers"):
            values = as_strings(table.frame[name]).fill_null("")
            if values.n_unique() >= _DISTINCT * len(values):
                return f"{name} " + values.str.head(_ID_LENGTH)
    return "row " + pl.Series(table.row_numbers, dtype=pl.Int64).cast(pl.String)


def _rows(job: Job, texts: list[str], problems: dict[int, str] | None = None) -> pl.DataFrame:
    def progress(done: int) -> None:
        stage = "comparing" if done == len(texts) and job.compared else "analysing"
        tell(stage, done, len(texts))

    tell("analysing", 0, len(texts))
    return job.findings(texts, progress, problems).rows

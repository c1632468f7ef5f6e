"""What is asked of a job's files, and the steps that a worker takes for them."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import polars as pl

from tatparya.pipeline import issue_list
from tatparya.pipeline.job import TABLE_TASKS, Findings, Job
from tatparya.report.comparison import group_names
from tatparya.report.outputs import Outputs
from tatparya.report.trend import Trend
from tatparya.server import adapting as learning
from tatparya.server.child import tell
from tatparya.server.listing import folded
from tatparya.server.overview import labelled
from tatparya.server.project import File, whole
from tatparya.server.settings import Resources
from tatparya.server.uploads import without_command_line
from tatparya.tasks.issues import Edits
from tatparya.tasks.issues import table as issue_table

REPORT = "html"
_LEARNT = pl.selectors.by_name("sentiment", "sentiment_score", "unsure", require_all=False)


@dataclass(frozen=True)
class Analysed:
    """`rows` are the findings. `context` has their `id`, and any `date` and `group` (from `by`).

    `model` was adapted to the `taught` labels, which changed those of `relabelled` other rows.
    The taught rows keep their labels from before any learning, which are in `unlearnt`.
    Learning goes on from the model that a person `brought`, if any.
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
    brought: bytes | None = None

    def __post_init__(self) -> None:
        _ = self.searched  # Or the first search would wait for it.

    def shared_rows(self, texts: pl.Series) -> int:
        """How many of its first rows have these texts."""
        count = min(len(texts), self.rows.height)
        differing = self.rows["text"].head(count).ne_missing(texts.head(count)).arg_true()
        return differing[0] if len(differing) else count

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
    files: tuple[File, ...]
    resources: Resources
    tasks: list[str] | None = None
    topics: str | None = None
    accurate: bool = False
    page: str | None = None

    @property
    def choices(self) -> dict[str, Any]:
        return {name: own for name, own in vars(self).items() if name not in ("files", "resources")}

    @without_command_line()
    def analyse(self, before: Analysed | None = None) -> Analysed:
        """`before` is from the earlier files. The issues and learning of its rows are kept."""
        tell("reading", 0, None)
        table, shape, ids = whole(self.files, self.page)
        kept = before.shared_rows(pl.Series(table.texts, dtype=pl.String)) if before else 0
        with self._job(None, _issues(before.rows.head(kept)) if before else None) as job:
            rows = _rows(job, table.texts, table.problems)
        if "statements" in rows:
            own = pl.element().struct.with_fields(source=pl.field("name"))
            rows = rows.with_columns(pl.col("statements").list.eval(own))
        context = {"id": ids}
        if (days := shape.days) is not None:
            context |= {"date": days, "period": Trend(labelled(rows), days).names(len(rows))}
        if shape.by is not None:
            context["group"] = group_names(shape.by)
        by, unlearnt = None if shape.by is None else shape.by.name, rows.select(_LEARNT)
        found = Analysed(rows, pl.DataFrame(context), table.column, by, table.notes, unlearnt)
        if not (before and before.model):
            return found
        found = replace(found, brought=before.brought)
        taught = {at: label for at, label in before.taught.items() if at < kept}
        if taught == before.taught:
            return self._relabelled(found, before.model, taught)
        return self.learn(found, taught) if taught or found.brought else found

    @without_command_line()
    def written(self, analysed: Analysed, corrections: dict[str, pl.Series], suffix: str) -> bytes:
        """The report, or the annotated table in the format `suffix`."""
        rows = analysed.rows.with_columns(**corrections)
        # `train` learns a workbook's corrections from the start, as `learn` does.
        with (
            self._job(analysed.model if suffix == REPORT else None) as job,
            TemporaryDirectory() as folder,
        ):
            (table, shape, _), path = whole(self.files, self.page), Path(folder, f"result.{suffix}")
            outputs = Outputs(table, Findings(job, rows), shape)
            if suffix == REPORT:
                outputs.write_report(path)
            else:
                outputs.write_table(path, analysed.rows)
            return path.read_bytes()

    def learn(self, before: Analysed, labels: dict[int, str]) -> Analysed:
        """Adapt to the sentiment `labels`, by position, and label every row again."""
        tell("learning", 0, None)
        return self._relabelled(before, self.model(before, labels), labels)

    def bring(self, before: Analysed, archive: bytes) -> Analysed:
        """Label every row with a model that was downloaded, and with what this job has learnt."""
        tell("learning", 0, None)
        model = learning.brought(self.resources.models, archive)
        return self.learn(replace(before, brought=model), before.taught)

    def _relabelled(self, before: Analysed, model: bytes, labels: dict[int, str]) -> Analysed:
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
        if analysed.brought and not labels:
            return analysed.brought
        with learning.folders(self.resources.models, analysed.brought) as models:
            return learning.adapted(models, analysed.rows["text"].to_list(), labels)

    @contextmanager
    def _job(self, model: bytes | None, edits: Edits | None = None) -> Iterator[Job]:
        with learning.folders(self.resources.models, model) as models:
            yield Job(self.tasks, TABLE_TASKS, self.accurate, self.topics, models, edits)


def _issues(rows: pl.DataFrame) -> Edits | None:
    """Those of an earlier analysis, in the form by which a later one finds them again."""
    edits: dict[str, list[str]] = {}
    for name, covers in issue_list.listed(rows, {}) if "statements" in rows else ():
        edits.setdefault(name, []).append(covers)
    return edits or None


def _rows(job: Job, texts: list[str], problems: dict[int, str] | None = None) -> pl.DataFrame:
    def progress(done: int) -> None:
        stage = "comparing" if done == len(texts) and job.compared else "analysing"
        tell(stage, done, len(texts))

    tell("analysing", 0, len(texts))
    return job.findings(texts, progress, problems).rows

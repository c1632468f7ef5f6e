"""What is asked of a file, and the steps that a worker takes for it."""

from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import polars as pl

from tatparya.files.table import Table
from tatparya.pipeline.analysis import TABLE_TASKS, Job
from tatparya.pipeline.findings import Findings
from tatparya.report.outputs import Outputs, check_columns
from tatparya.server.child import tell
from tatparya.server.settings import Resources
from tatparya.server.uploads import Upload, without_command_line

REPORT = "html"


@dataclass(frozen=True)
class Analysed:
    """`rows` are the findings; `groups` has each row's value in the column to compare by."""

    rows: pl.DataFrame
    groups: pl.Series | None
    column: str
    notes: list[str]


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

    @without_command_line()
    def analyse(self) -> Analysed:
        tell("reading", 0, None)
        job, table = self._job(), self.upload.table()
        check_columns(table, self.date, self.by, self.date_order)
        groups = None if self.by is None else pl.Series(table.strings(self.by), dtype=pl.String)
        return Analysed(_findings(job, table).rows, groups, table.column, table.notes)

    @without_command_line()
    def written(self, rows: pl.DataFrame, suffix: str) -> bytes:
        """The report, or the annotated table in the format `suffix`."""
        findings = Findings(self._job(), rows)
        outputs = Outputs(self.upload.table(), findings, self.date, self.by, self.date_order)
        with TemporaryDirectory() as folder:
            path = Path(folder, f"result.{suffix}")
            (outputs.write_report if suffix == REPORT else outputs.write_table)(path)
            return path.read_bytes()

    def _job(self) -> Job:
        return Job(self.tasks, TABLE_TASKS, self.accurate, self.topics, self.resources.models)


def _findings(job: Job, table: Table) -> Findings:
    total = table.frame.height

    def progress(done: int) -> None:
        tell("comparing" if done == total and job.compared else "analysing", done, total)

    tell("analysing", 0, total)
    return job.findings(table.texts, progress, table.problems)

"""Writing the report and the workbook, once the rows are analysed."""

import tempfile
from datetime import date
from pathlib import Path

import numpy as np
import polars as pl

from benchmarks import corpus
from benchmarks.tools import seconds, table
from tatparya.files.table import Table
from tatparya.pipeline.job import TABLE_TASKS, Findings, Job
from tatparya.report.layout import REVIEWS, layout
from tatparya.report.outputs import Outputs
from training.data import Data

_ANALYSED, _REPORT_ROWS, _WORKBOOK_ROWS, _BRANCHES = 10_000, 1_000_000, 50_000, 5000


def _outputs(findings: Findings, count: int) -> Outputs:
    """The analysed rows over and over, each with its own text, date, branch and rating."""
    at = pl.Series(np.arange(count))
    rows = findings.rows[at % _ANALYSED].with_columns(
        pl.col("text") + " " + at.cast(pl.String),
        pl.col("duplicate_of") + at // _ANALYSED * _ANALYSED,
    )
    days = pl.date_range(date(2026, 1, 1), date(2026, 12, 31), eager=True).dt.to_string("%d/%m/%Y")
    frame = rows.select(
        "text", date=days.gather(at % len(days)), branch=at % _BRANCHES, stars=at % 5 + 1
    )
    given = Table("comments", frame, range(count), column="text")
    return Outputs(given, Findings(findings.job, rows))


def _write_report(outputs: Outputs, path: Path) -> None:
    outputs.layout = layout(outputs.table, by="branch", page=REVIEWS)
    outputs.write_report(path)


def measure(data: Data) -> str:
    findings = Job(None, TABLE_TASKS).findings(corpus.comments(data, _ANALYSED))
    works = [
        ("Report", _REPORT_ROWS, "r.html", _write_report),
        ("Workbook, every sheet", _WORKBOOK_ROWS, "ours.xlsx", Outputs.write_table),
    ]
    lines = []
    with tempfile.TemporaryDirectory() as folder:
        for name, count, file, write in works:
            path = Path(folder, file)
            taken = seconds(lambda: write(_outputs(findings, count), path), 1)  # noqa: B023
            lines.append([name, count, taken, path.stat().st_size / 1e6])
    return f"""The results of {_ANALYSED:,} comments in five forms are repeated to make up the rows,
with columns of dates, ratings and {_BRANCHES:,} branches. The analysis itself is not timed.

{table(["Output", "Rows", "Seconds", "MB"], lines)}"""

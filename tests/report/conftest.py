import html
import re

import polars as pl
import pytest

from tatparya.files.read import read
from tatparya.pipeline.job import TABLE_TASKS, Job
from tatparya.report.layout import layout
from tatparya.report.outputs import Outputs


@pytest.fixture
def outputs(tmp_path):
    """Analyse a file, a folder, or columns given as a dict."""

    def make(source, tasks=None, models=()):
        if isinstance(source, dict):
            pl.DataFrame(source).write_parquet(source := tmp_path / "in.parquet")
        table = read(source, column="text" if source.suffix == ".parquet" else None)
        job = Job(tasks, TABLE_TASKS, models=models)
        return Outputs(table, job.findings(table.texts, None, table.problems))

    return make


@pytest.fixture
def report(outputs, tmp_path):
    """The path of the report of what `outputs` takes."""

    def write(*arguments, **options):
        made = outputs(*arguments)
        made.layout = layout(made.table, **options)
        made.write_report(tmp_path / "report.html")
        return tmp_path / "report.html"

    return write


@pytest.fixture
def wording(report):
    """What a reader sees in that report."""

    def words(*arguments, **options):
        body = report(*arguments, **options).read_text("utf-8").partition("<body>")[2]
        bare = re.sub(r"<[^>]*>", " ", re.sub(r"</?(?:b|u|mark|bdi)>", "", body))
        return " ".join(html.unescape(bare).split())

    return words

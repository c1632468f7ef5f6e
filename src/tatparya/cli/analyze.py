"""`tatparya analyze`: a table or folder in, an annotated table and a report out."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import polars as pl
from cyclopts import Parameter
from rich.console import Console
from rich.progress import Progress
from rich.table import Table as Grid
from rich.text import Text

from tatparya.cli.texts import Accurate
from tatparya.errors import TatparyaError
from tatparya.files import write
from tatparya.files.read import STANDARD_INPUT, Table, read
from tatparya.pipeline.annotation import columns
from tatparya.pipeline.job import TABLE_TASKS, Job
from tatparya.tasks.status import OK
from tatparya.text.normalize import normalize

_ROWS_SHOWN = 50
_CHARACTERS_SHOWN = 120


def analyze(
    source: Annotated[Path, Parameter(allow_leading_hyphen=True)] = STANDARD_INPUT,
    /,
    *,
    output: Annotated[Path | None, Parameter(name=["--output", "-o"])] = None,
    report: Path | None = None,
    column: str | None = None,
    tasks: str | None = None,
    topics: str | None = None,
    model: Annotated[list[Path] | None, Parameter(negative="")] = None,
    accurate: Accurate = False,
    sheet: str | None = None,
    encoding: str | None = None,
) -> None:
    """Annotate every row of a table, or every file of a folder, and write a report.

    Parameters
    ----------
    source
        A CSV, TSV, Excel, JSON Lines, Parquet or text file, a folder, or - for standard input.
    output
        The table to write: .xlsx, .csv, .tsv, .jsonl or .parquet. Without it, rows are printed.
    report
        The HTML report to write.
    column
        The column of texts, where that is not plain.
    tasks
        Between commas, some of language, sentiment, sarcasm, aspects, topic, keywords, duplicates.
        All of these run by default; tag and senses run when named.
    topics
        Topics to sort into, between commas. Without them, themes are found in the texts.
    model
        A folder from `tatparya train`, for topics, sentiment or sarcasm. May be repeated.
    sheet
        The sheet of a workbook.
    encoding
        The encoding of a text file, where it is not detected.
    """
    _check_targets(source, output, report)
    job = Job(tasks, TABLE_TASKS, accurate, topics, model or ())
    table = read(source, column=column, sheet=sheet, encoding=encoding)
    for note in table.notes:
        print(note, file=sys.stderr)
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        bar = progress.add_task("Reading", total=len(table.texts))
        found = job.findings(
            table.texts, lambda n: progress.update(bar, completed=n), table.problems
        )
        # Rows are named as a spreadsheet numbers the output, whose first row is the header.
        names = table.strings("file") if table.is_folder else range(2, len(table.texts) + 2)
        added = columns(found.rows, names)
        progress.add_task("Writing", total=None)
        if output:
            write.write(write.annotated(table, added), output)
        if report:
            from tatparya.report.outputs import Outputs

            Outputs(table, found).write_report(report)
    if not output and sys.stdout.isatty():
        _print(table, added)
    elif not output:
        write.write_json_lines(write.annotated(table, added), sys.stdout)
    print(_summary(table, found.rows["status"].to_list(), output, report), file=sys.stderr)


def _check_targets(source: Path, output: Path | None, report: Path | None) -> None:
    if output:
        write.check_output(output, source)
    if report:
        write.check_target(report, source)
        if report.suffix.lower() not in (".html", ".htm"):
            raise TatparyaError(f"the report is a web page: end the name {report.name} with .html")


def _print(table: Table, added: pl.DataFrame) -> None:
    def cell(value: object) -> Text:
        text = " ".join(normalize("" if value is None else str(value)).split())
        text = "".join(c for c in text[: _CHARACTERS_SHOWN + 1] if not "\x7f" <= c <= "\x9f")
        return Text(text if len(text) <= _CHARACTERS_SHOWN else f"{text[:-1]}…")

    grid = Grid(box=None)
    for name in (table.column, *added.columns):
        grid.add_column(cell(name.replace("_", " ")), overflow="fold")
    for text, values in zip(table.texts[:_ROWS_SHOWN], added.iter_rows(), strict=False):
        grid.add_row(*map(cell, (text, *values)))
    Console().print(grid)
    if added.height > _ROWS_SHOWN:
        print(f"The first {_ROWS_SHOWN} rows are shown; -o FILE writes all.", file=sys.stderr)


def _summary(table: Table, statuses: list[str], output: Path | None, report: Path | None) -> str:
    unit = "file" if table.is_folder else "row"
    summary = f"Read {len(statuses):,} {unit}{'s' * (len(statuses) != 1)}"
    if table.frame.width > 1 and not table.is_folder:
        summary += f" from the column {table.column!r}"
    faults = Counter(status.partition(":")[0] for status in statuses if status != OK)
    if faults:
        summary += f" ({', '.join(f'{count:,} {fault}' for fault, count in faults.most_common())})"
    written = " and ".join(str(path) for path in (output, report) if path)
    return f"{summary}. Wrote {written}." if written else f"{summary}."

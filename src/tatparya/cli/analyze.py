"""`tatparya analyze`: a table or folder in, an annotated table and a report out."""

import os
import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack
from itertools import chain
from pathlib import Path
from typing import Annotated, Any

import polars as pl
from cyclopts import Parameter

from tatparya.cli import terminal
from tatparya.cli.checks import check_page, check_workbook
from tatparya.cli.options import Accurate, Column, Encoding, Sheet
from tatparya.cli.preview import TerminalTable
from tatparya.cli.terminal import say
from tatparya.errors import TatparyaError, counted
from tatparya.files import write
from tatparya.files.read import Table, read, read_parts
from tatparya.models.folder import MANIFEST
from tatparya.pipeline import cluster, issue_list
from tatparya.pipeline.annotation import columns, rows_of
from tatparya.pipeline.job import TABLE_TASKS, Job
from tatparya.tasks.status import OK

Annotations = Iterator[tuple[Table, pl.DataFrame]]


def analyze(
    source: Annotated[str, Parameter(allow_leading_hyphen=True)] = "-",
    /,
    *,
    output: Annotated[str | None, Parameter(name=["--output", "-o"])] = None,
    report: Path | None = None,
    column: Column = None,
    tasks: str | None = None,
    topics: str | None = None,
    model: Annotated[list[Path] | None, Parameter(negative="")] = None,
    issues: Path | None = None,
    save_issues: Path | None = None,
    accurate: Accurate = False,
    date: str | None = None,
    date_order: str | None = None,
    rating: str | None = None,
    by: str | None = None,
    page: str | None = None,
    sheet: Sheet = None,
    encoding: Encoding = None,
    scheduler: str | None = None,
) -> None:
    """Annotate every row of a table, or every file of a folder, and write a report.

    Parameters
    ----------
    source
        A CSV, TSV, Excel, JSON, Parquet or text file, a folder, or - for standard input.
        With a folder as output: shards, as a folder, a pattern or an fsspec path.
    output
        The table to write (.xlsx, .csv, .tsv, .jsonl or .parquet), or a folder for shards.
        Without it, rows are printed.
    report
        The HTML report to write.
    tasks
        Between commas, some of language, sentiment, sarcasm, issues, aspects, topic, keywords,
        duplicates. All of these run by default; tag and senses run when named.
    topics
        Topics to sort into, between commas. Without them, themes are found in the texts.
    model
        A folder from `tatparya train`, for topics, sentiment or sarcasm. May be repeated.
    issues
        A table of your own names for issues, such as one from --save-issues that you have edited.
    save_issues
        Write the issues that were found as such a table.
    date
        A column of dates, for the report's trends. It is found if it is plain; "" uses none.
    date_order
        day-first, month-first or year-first, where dates such as 01/02/2026 leave it open.
    rating
        A column of ratings, for what each issue costs. It is found if it is plain; "" uses none.
    by
        A column, such as the branch or product, whose values the report compares.
    page
        reviews or articles, if the report should not choose by itself.
    scheduler
        The address of a Dask scheduler, whose workers then do the work.
    """
    if topics and os.path.isfile(Path(topics, MANIFEST)):  # noqa: PTH113 (a long name is no error)
        raise TatparyaError(f"--topics takes names, and {topics} is a model: give it with --model")
    reading = {"sheet": sheet, "encoding": encoding}
    grouping = {"date": date, "date_order": date_order, "rating": rating, "by": by, "page": page}
    if output and _is_for_shards(source, output):
        whole = {"report": report, "save_issues": save_issues}
        _refuse(whole | reading | grouping, "does not apply to shards")
        options: dict[str, Any] = {"column": column, "accurate": accurate, "topics": topics}
        options |= {"model": model or (), "issues": issues}
        _analyze_shards(source, output, tasks, scheduler, options)
        return
    if "://" in source + (output or ""):
        raise TatparyaError("an fsspec path is for shards: name a folder as the output")
    if not report:
        _refuse(grouping, "shapes the report: give --report too")
    path, target = Path(source), Path(output) if output else None
    inputs = path, issues, *(model or ())
    if target:
        write.check_output(target, *inputs)
    check_page(report, *inputs)
    job = Job(tasks, TABLE_TASKS, accurate, topics, model or (), issues)
    if save_issues:
        _check_issue_list(save_issues, job, target, inputs)
    if target:
        check_workbook(target, job)
    with cluster.connected(scheduler) as client:
        if client is not None:
            job.each = cluster.mapper(client)
        if job.compared or report or (target and target.suffix.lower() == ".xlsx"):
            table = read(path, column=column, **reading)
            summary = _emit(
                _whole(job, table, target, report, save_issues, grouping), None, not target
            )
        else:
            parts = _streamed(job, read_parts(path, column=column, **reading))
            summary = _emit(parts, target, not target)
    written = " and ".join(str(name) for name in (output, report, save_issues) if name)
    say(f"{summary}. Wrote {written}." if written else f"{summary}.")


def _is_for_shards(source: str, output: str) -> bool:
    """A plain file and an output with no suffix is a slip, unless a slash says "folder"."""
    bare = not Path(output).suffix and source != "-" and not Path(source).is_file()
    return bare or output.endswith(("/", "\\"))


def _refuse(options: Mapping[str, object], why: str) -> None:
    for name, value in options.items():
        if value is not None:
            raise TatparyaError(f"--{name.replace('_', '-')} {why}")


def _check_issue_list(
    path: Path, job: Job, output: Path | None, inputs: Sequence[Path | None]
) -> None:
    write.check_output(path, *inputs)
    if "issues" not in job.tasks:
        raise TatparyaError("--save-issues needs issues among the --tasks")
    if path.exists() or (output and path.resolve() == output.resolve()):
        raise TatparyaError(f"{path} would be replaced, with any edits in it: name a new file")


def _analyze_shards(
    source: str, output: str, tasks: str | None, scheduler: str | None, options: dict[str, Any]
) -> None:
    from tatparya.pipeline.sharded.run import analyze_shards

    with cluster.connected(scheduler) as client, terminal.progress("Shards") as progress:
        done = analyze_shards(source, output, tasks, client=client, progress=progress, **options)
    shards = counted(done.shards, "shard")
    if done.resumed:
        shards += f", {done.resumed:,} of them from an earlier run"
    say(f"{_summary(done.statuses, 'row', done.column)}. Wrote {shards}.")


def _whole(
    job: Job,
    table: Table,
    output: Path | None,
    report: Path | None,
    issues: Path | None,
    grouping: dict[str, Any],
) -> Annotations:
    """Work that needs every row at once."""
    from tatparya.report.layout import layout
    from tatparya.report.outputs import Outputs

    shape = layout(table, **grouping) if report else None
    say(*table.notes, *(shape.notes if shape else ()))
    with terminal.progress("Rows", len(table.texts), "Finishing") as progress:
        outputs = Outputs(table, job.findings(table.texts, progress, table.problems), shape)
        if output:
            outputs.write_table(output)
        if report:
            outputs.write_report(report)
        if issues:
            issue_list.save(outputs.findings.rows, job.edits or {}, issues)
    yield table, outputs.added


def _streamed(job: Job, tables: Iterator[Table]) -> Annotations:
    first, done = next(tables), 0
    say(*first.notes)
    with terminal.progress("Rows", first.total_rows) as progress:
        for table, rows in rows_of(job, chain([first], tables)):
            progress(done := done + len(rows))
            yield table, columns(job, rows)


def _emit(parts: Annotations, output: Path | None, printed: bool) -> str:
    """Write or print each part as it comes, and sum them up."""
    statuses: Counter[str] = Counter()
    preview = TerminalTable() if printed and sys.stdout.isatty() else None
    with ExitStack() as stack:
        put = stack.enter_context(write.writing(output)) if output else None
        for table, added in parts:
            statuses.update(dict(added["status"].value_counts().iter_rows()))
            if put:
                put(write.annotated(table, added))
            elif preview:
                preview.add(table, added)
            elif printed:
                write.write_json_lines(write.annotated(table, added), sys.stdout)
    if preview:
        preview.show()
    else:
        say(*_renamed(table, added))
    plain = table.is_folder or table.frame.width == 1
    return _summary(statuses, "file" if table.is_folder else "row", None if plain else table.column)


def _renamed(table: Table, added: pl.DataFrame) -> list[str]:
    """What to tell a user whose own columns have the names of ours."""
    given = write.annotated(table, added).columns[table.frame.width :]
    names = [name for name in given if name not in added.columns]
    return [f"Your own columns are kept, so results are in {', '.join(names)}."] * bool(names)


def _summary(statuses: Mapping[str, int], unit: str, column: str | None) -> str:
    summary = f"Read {counted(sum(statuses.values()), unit)}"
    if column is not None:
        summary += f" from the column {column!r}"
    faults: Counter[str] = Counter()
    for status, count in sorted(statuses.items()):
        if status != OK:
            faults[status.partition(":")[0]] += count
    if faults:
        summary += f" ({', '.join(f'{count:,} {fault}' for fault, count in faults.most_common())})"
    return summary

"""What `analyze` writes: the annotated table and the report."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from tatparya.files import write
from tatparya.files.table import Table
from tatparya.pipeline import annotation
from tatparya.pipeline.job import Findings
from tatparya.report.layout import ARTICLES, Layout

if TYPE_CHECKING:
    from tatparya.report.tallies import Tallies


class Outputs:
    """There is a report only with a `layout`."""

    def __init__(self, table: Table, findings: Findings, layout: Layout | None = None) -> None:
        self.table, self.findings, self.layout = table, findings, layout
        numbers = range(annotation.FIRST_ROW, annotation.FIRST_ROW + table.frame.height)
        self.names: Sequence[str] | Sequence[int] = (
            table.strings("file") if table.is_folder else numbers
        )

    @cached_property
    def added(self) -> pl.DataFrame:
        """The columns that are added to the user's."""
        added = annotation.columns(self.findings.job, self.findings.rows, self.names)
        return added if self._story is None else added.insert_column(added.width - 1, self._story)

    @cached_property
    def _story(self) -> pl.Series | None:
        """The column that the report of articles counts in."""
        if self.layout is None:
            return None
        from tatparya.report import analysis, stories

        page = self.layout.page
        articles = page == ARTICLES if page else analysis.are_articles(self._tallies)
        return stories.story_column(self._tallies) if articles else None

    @cached_property
    def frame(self) -> pl.DataFrame:
        return write.annotated(self.table, self.added)

    @cached_property
    def _tallies(self) -> "Tallies":
        from tatparya.report.tallies import Tallies

        return Tallies(self.findings, self.names)

    def write_table(self, path: Path, uncorrected: pl.DataFrame | None = None) -> None:
        """In the format that the suffix names. A workbook gets further sheets.

        If a person has changed the findings, `uncorrected` are their rows as they were.
        """
        if path.suffix.lower() != ".xlsx":
            return write.write(self.frame, path)
        from tatparya.report import sheets

        written = self.frame.columns[self.table.frame.width :]
        columns = {"text": self.table.column, **dict(zip(self.added.columns, written, strict=True))}
        given = self.findings.rows if uncorrected is None else uncorrected
        return sheets.write(self.frame, columns, self._tallies, given, path)

    def write_report(self, path: Path) -> None:
        from tatparya.report import analysis, page

        assert self.layout
        table = self.table
        column = None if table.is_folder or table.frame.width == 1 else table.column
        page.save(
            analysis.render(table.name, self._tallies, self.layout, column, self._story), path
        )

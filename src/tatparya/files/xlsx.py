"""Writing XLSX workbooks in bounded memory: a frozen header, filters and fitted widths."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import IO

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.files import xlsx_parts as parts
from tatparya.files import xlsx_rows
from tatparya.files.cells import as_strings, distinct_names
from tatparya.files.names import continuation
from tatparya.files.pieces import MOST_COLUMNS
from tatparya.files.xlsx_parts import Style
from tatparya.files.xlsx_rows import CELL_LENGTH

__all__ = ["CELL_LENGTH", "Style", "Workbook", "writing_xlsx"]

SHEET_ROWS = 1_048_575  # below the header
_BYTES_AT_ONCE = 8_000_000
_ROWS_AT_ONCE = 50_000
_LOST_AT_A_WRAP, _MOST_LINES = 2, 10
_WIDTH_SAMPLE = 1000
_WIDEST, _WIDEST_FRACTION = 60, 11

Add = Callable[[pl.DataFrame], None]


@contextmanager
def writing_xlsx(path: Path) -> Iterator[Add]:
    """Give a function that takes one frame after another, all with the same columns."""
    with Workbook.at(path) as book:
        yield book.table()


@dataclass
class _Sheet:
    """Rows wait in a scratch file, since a long text may yet add a column to the header."""

    title: str
    rows: IO[bytes]
    height: int = 0


@dataclass
class _Table:
    """A text too long for a cell goes on in columns at the end; rows go on in further sheets."""

    title: str | None
    scratch: Callable[[], IO[bytes]]
    choices: Mapping[str, Sequence[str]]
    styles: Mapping[str, Style]
    hidden: bool
    widths: dict[str, float] = field(default_factory=dict)
    continued: list[tuple[str, int]] = field(default_factory=list)
    sheets: list[_Sheet] = field(default_factory=list)

    def add(self, frame: pl.DataFrame) -> None:
        if not (self.sheets and self.sheets[0].height):
            self.widths = {column.name: _width(column) for column in frame.get_columns()}
        fitting = _BYTES_AT_ONCE * frame.height // max(int(frame.estimated_size()), 1)
        step, start = min(max(fitting, 1), _ROWS_AT_ONCE), 0
        while start < frame.height:
            if self.sheets[-1].height == SHEET_ROWS:
                self.begin_sheet()
            sheet = self.sheets[-1]
            part = frame.slice(start, min(step, SHEET_ROWS - sheet.height))
            rows = xlsx_rows.rows(self._cells(part), sheet.height + 2, self._lines(part))
            rows.write_csv(sheet.rows, include_header=False, quote_style="never")
            sheet.height += part.height
            start += part.height

    def begin_sheet(self) -> None:
        number = len(self.sheets) + 1
        title = self.title if number == 1 else self.title and f"{self.title} {number}"
        self.sheets.append(_Sheet(title or f"Sheet{number}", self.scratch()))

    def _cells(self, frame: pl.DataFrame) -> list[pl.Series]:
        columns, further = [], dict[tuple[str, int], pl.Series]()
        for column in frame.get_columns():
            first, *rest = xlsx_rows.cells(column, self.styles.get(column.name))
            columns.append(first)
            further |= {(column.name, part): cells for part, cells in enumerate(rest, 2)}
        self.continued = list(dict.fromkeys([*self.continued, *further]))
        if frame.width + len(self.continued) > MOST_COLUMNS:
            raise TatparyaError(f"a workbook holds {MOST_COLUMNS:,} columns: write CSV or Parquet")
        blank = columns[0].clear(frame.height)
        return columns + [further.get(key, blank) for key in self.continued]

    def _lines(self, frame: pl.DataFrame) -> pl.Series | None:
        """How many lines a row's wrapped text takes. LibreOffice does not work that out."""
        for name in frame.columns:
            if self.styles.get(name) is Style.WRAPPED:
                wraps = frame[name].str.len_chars() // int(self.widths[name] - _LOST_AT_A_WRAP)
                return (1 + wraps + frame[name].str.count_matches("\n")).clip(1, _MOST_LINES)
        return None

    def header(self) -> list[pl.Series]:
        names = distinct_names([*self.widths, *(continuation(*key) for key in self.continued)])
        cells = next(xlsx_rows.cells(pl.Series(names, dtype=pl.String), Style.HEADER))
        return [cells.slice(at, 1) for at in range(len(names))]

    def outline(self, sheet: _Sheet) -> parts.Outline:
        widths = [*self.widths.values(), *[_WIDEST] * len(self.continued)] or [_WIDEST]
        choices = {at: self.choices[n] for at, n in enumerate(self.widths) if n in self.choices}
        return parts.Outline(sheet.title, sheet.height + 1, widths, choices, self.hidden)


class Workbook:
    def __init__(self, scratch: Callable[[], IO[bytes]]) -> None:
        self._scratch = scratch
        self._tables: list[_Table] = []

    @classmethod
    @contextmanager
    def at(cls, path: Path) -> Iterator["Workbook"]:
        """The file is written at the end, if no error escapes."""
        with ExitStack() as stack:
            book = cls(lambda: stack.enter_context(tempfile.TemporaryFile(dir=path.parent)))
            yield book
            with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                book._pack(archive)

    def table(
        self,
        title: str | None = None,
        choices: Mapping[str, Sequence[str]] | None = None,
        styles: Mapping[str, Style] | None = None,
        hidden: bool = False,
    ) -> Add:
        """Begin a sheet, and give the function that adds rows. `choices` make drop-down lists."""
        table = _Table(title, self._scratch, choices or {}, styles or {}, hidden)
        table.begin_sheet()
        self._tables.append(table)
        return table.add

    def _pack(self, archive: zipfile.ZipFile) -> None:
        sheets = [(t, sheet, t.outline(sheet)) for t in self._tables for sheet in t.sheets]
        for name, content in parts.package([outline for *_, outline in sheets]).items():
            archive.writestr(name, content)
        for at, (table, sheet, outline) in enumerate(sheets):
            large = sheet.rows.seek(0, 2) > zipfile.ZIP64_LIMIT // 2
            sheet.rows.seek(0)
            with archive.open(parts.sheet_path(at), "w", force_zip64=large) as part:
                part.write(parts.before_rows(outline).encode())
                if table.widths:
                    part.write(xlsx_rows.rows(table.header(), 1).item().encode())
                shutil.copyfileobj(sheet.rows, part, _BYTES_AT_ONCE)
                part.write(parts.after_rows(outline).encode())


def _width(column: pl.Series) -> float:
    """Room for the name beside its filter button, and for all but the longest texts."""
    lengths = as_strings(column.head(_WIDTH_SAMPLE)).str.len_chars()
    usual = lengths.filter(lengths > 0).quantile(0.9 if column.dtype == pl.String else 1) or 0
    room = min(usual, _WIDEST_FRACTION) if column.dtype.is_float() else usual
    return min(max(room + 2, len(column.name) + 5), _WIDEST)

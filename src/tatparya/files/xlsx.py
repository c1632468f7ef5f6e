"""Writing XLSX workbooks: a frozen header, filters and fitted widths on every sheet."""

import io
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from math import isfinite
from pathlib import Path
from traceback import clear_frames
from typing import Any

import polars as pl
from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from tatparya.errors import TatparyaError
from tatparya.files.cells import as_strings, cell_text, distinct_names, unnamed
from tatparya.files.columns import continuation
from tatparya.files.pieces import MOST_COLUMNS

SHEET_ROWS = 1_048_575  # below the header
CELL_LENGTH = 32_767  # in UTF-16 units
_DIGITS = 15
_LONGEST_LIST = 255
_WIDEST, _WIDEST_FRACTION = 60, 11
_LINE, _MOST_LINES = 17, 10  # points, with room for vowel signs
_TOP = {"valign": "top"}
_FORMATS = {
    int: "0",
    date: "yyyy-mm-dd",
    datetime: "yyyy-mm-dd hh:mm:ss",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


@dataclass(frozen=True)
class Sheet:
    """`choices` are drop-down lists by column. `shares` are columns shown as percentages."""

    frame: pl.DataFrame
    title: str | None = None
    choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    shares: Sequence[str] = ()
    wrapped: str | None = None
    hidden: bool = False


@contextmanager
def writing_xlsx(path: Path) -> Iterator[Callable[[pl.DataFrame], None]]:
    """Frames are held to the end, since a long text may yet add a column to the header."""
    frames: list[pl.DataFrame] = []
    yield frames.append
    write_xlsx([Sheet(pl.concat(frames))], path)


def write_xlsx(sheets: Sequence[Sheet], path: Path) -> None:
    """A text too long for a cell goes on in columns at the end; rows go on in further sheets."""
    packed = io.BytesIO()
    with tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        book = Workbook(packed, {"constant_memory": True, "tmpdir": scratch, "use_zip64": True})
        for sheet in sheets:
            frame = _fitted(sheet.frame)
            for number, start in enumerate(range(0, max(frame.height, 1), SHEET_ROWS), 1):
                title = sheet.title if number == 1 else sheet.title and f"{sheet.title} {number}"
                _Page(book, title, sheet).fill(frame.slice(start, SHEET_ROWS))
        try:
            book.close()
        except FileCreateError as error:
            cause = error.args[0]
            clear_frames(cause.__traceback__)  # Its open archive must close before `packed` does.
            raise cause from None
    path.write_bytes(packed.getvalue())


def _fitted(frame: pl.DataFrame) -> pl.DataFrame:
    pieces = {name: list(_pieces(column)) for name, column in unnamed(frame).items()}
    names, columns = frame.columns, [parts[0] for parts in pieces.values()]
    for name, parts in pieces.items():
        names += [continuation(name, part) for part in range(2, len(parts) + 1)]
        columns += parts[1:]
    if len(columns) > MOST_COLUMNS:
        raise TatparyaError(f"a workbook holds {MOST_COLUMNS:,} columns: write CSV or Parquet")
    return pl.DataFrame(dict(zip(distinct_names(names), columns, strict=True)))


def _pieces(column: pl.Series) -> Iterator[pl.Series]:
    """A column, then the columns that its long texts run on into."""
    kind = column.dtype
    if kind.is_numeric() or kind.is_temporal() or kind == pl.Boolean:
        yield as_strings(column).cast(pl.Float64) if kind == pl.Float32 else column
        return
    texts = as_strings(column)
    beyond_plane = texts.str.count_matches(r"[\x{10000}-\x{10ffff}]").fill_null(0)
    if not (texts.str.len_chars() + beyond_plane > CELL_LENGTH).any():
        yield column if kind == pl.Object else texts
        return
    step = CELL_LENGTH // 2 if beyond_plane.sum() else CELL_LENGTH
    while texts.str.len_bytes().sum():
        yield texts.str.head(step)
        texts = texts.str.slice(step)


def _width(column: pl.Series) -> float:
    """Room for the name beside its filter button, and for all but the longest texts."""
    lengths = as_strings(column.head(1000)).str.len_chars()
    usual = lengths.filter(lengths > 0).quantile(0.9 if column.dtype == pl.String else 1) or 0
    room = min(usual, _WIDEST_FRACTION) if column.dtype.is_float() else usual
    return min(max(room + 2, len(column.name) + 5), _WIDEST)


def _fits_a_list(labels: Sequence[str]) -> bool:
    plain = all(label.isprintable() and not {",", '"'} & set(label) for label in labels)
    return plain and 0 < len(",".join(labels)) <= _LONGEST_LIST


class _Page:
    """One worksheet."""

    def __init__(self, book: Workbook, title: str | None, sheet: Sheet) -> None:
        self.book, self.sheet, self.page = book, sheet, book.add_worksheet(title)
        self.formats = {k: book.add_format({"num_format": v, **_TOP}) for k, v in _FORMATS.items()}

    def fill(self, frame: pl.DataFrame) -> None:
        page, wrapped = self.page, self.sheet.wrapped
        if self.sheet.hidden:
            page.hide()
        page.freeze_panes(1, 0)
        page.autofilter(0, 0, frame.height, frame.width - 1)
        page.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        heading = self.book.add_format({"bold": True, "bg_color": "#E4E9F2"})
        for at, column in enumerate(frame.get_columns()):
            self._lay_out(at, column)
            page.write_string(0, at, column.name, heading)
        heights = _heights(frame[wrapped]) if wrapped and wrapped in frame else None
        for row, values in enumerate(frame.iter_rows(), 1):
            if heights:
                page.set_row(row, heights[row - 1])
            for at, value in enumerate(values):
                if type(value) is not str:
                    self._value(row, at, value)
                elif value:
                    page.write_string(row, at, value)

    def _lay_out(self, at: int, column: pl.Series) -> None:
        """A cell with no format of its own takes its column's."""
        style: dict[str, Any] = {"text_wrap": column.name == self.sheet.wrapped, **_TOP}
        if column.name in self.sheet.shares:
            style["num_format"] = "0.0%"
        self.page.set_column(at, at, _width(column), self.book.add_format(style))
        labels = list(self.sheet.choices.get(column.name, ()))
        if len(column) and _fits_a_list(labels):
            self.page.data_validation(
                1, at, len(column), at, {"validate": "list", "source": labels}
            )

    def _value(self, row: int, at: int, value: Any) -> None:
        """A value that Excel would round, or cannot hold, is written as text."""
        if value is None:
            return
        style = self.formats.get(type(value))
        if isinstance(value, bool):
            self.page.write_boolean(row, at, value)
        elif _is_exact_number(value):
            self.page.write_number(row, at, value, style)
        elif (
            isinstance(value, date | time | timedelta)
            and getattr(value, "year", 1901) > 1900
            and getattr(value, "tzinfo", None) is None
        ):
            self.page.write_datetime(row, at, value, style)
        elif text := cell_text(value):
            self.page.write_string(row, at, text)


def _heights(texts: pl.Series) -> list[int]:
    """The room that wrapped texts take. LibreOffice does not work that out."""
    lines = 1 + texts.str.len_chars() // int(_width(texts) - 2) + texts.str.count_matches("\n")
    return (lines.clip(1, _MOST_LINES) * _LINE).to_list()


def _is_exact_number(value: Any) -> bool:
    if isinstance(value, float):
        return isfinite(value)
    if isinstance(value, Decimal):
        return len(value.as_tuple().digits) <= _DIGITS
    return isinstance(value, int) and abs(value) < 10**_DIGITS

"""Writing XLSX workbooks."""

import io
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from math import isfinite
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from xlsxwriter import Workbook

from tatparya.errors import TatparyaError
from tatparya.files.cells import as_strings, cell_text, distinct_names, unnamed
from tatparya.files.grid import MOST_COLUMNS
from tatparya.files.names import continuation

SHEET_ROWS = 1_048_575  # below the header
CELL_LENGTH = 32_767  # in UTF-16 units
_DIGITS = 15
_FORMATS = {
    int: "0",
    date: "yyyy-mm-dd",
    datetime: "yyyy-mm-dd hh:mm:ss",
    time: "hh:mm:ss",
    timedelta: "[h]:mm:ss",
}


def write_xlsx(frame: pl.DataFrame, path: Path) -> None:
    """A text too long for a cell goes on in columns at the end; rows go on in further sheets."""
    pieces = {name: list(_pieces(column)) for name, column in unnamed(frame).items()}
    names, columns = frame.columns, [parts[0] for parts in pieces.values()]
    for name, parts in pieces.items():
        names += [continuation(name, part) for part in range(2, len(parts) + 1)]
        columns += parts[1:]
    if len(columns) > MOST_COLUMNS:
        raise TatparyaError(f"a workbook holds {MOST_COLUMNS:,} columns: write CSV or Parquet")
    frame = pl.DataFrame(dict(zip(distinct_names(names), columns, strict=True)))
    packed = io.BytesIO()
    book = Workbook(packed, {"constant_memory": True, "tmpdir": path.parent, "use_zip64": True})
    for start in range(0, max(frame.height, 1), SHEET_ROWS):
        _Sheet(book).fill(frame.slice(start, SHEET_ROWS))
    book.close()
    path.write_bytes(packed.getbuffer())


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


class _Sheet:
    def __init__(self, book: Workbook) -> None:
        self.sheet = book.add_worksheet()
        self.bold = book.add_format({"bold": True, "bottom": 1})
        self.formats = {k: book.add_format({"num_format": code}) for k, code in _FORMATS.items()}

    def fill(self, frame: pl.DataFrame) -> None:
        sheet = self.sheet
        sheet.freeze_panes(1, 0)
        sheet.autofilter(0, 0, frame.height, frame.width - 1)
        sheet.ignore_errors({"number_stored_as_text": "A1:XFD1048576"})
        for at, column in enumerate(frame.get_columns()):
            lengths = [len(cell) for cell in as_strings(column.head(1000)) if cell] or [0]
            usual = np.percentile(lengths, 90 if column.dtype == pl.String else 100)
            sheet.set_column(at, at, min(max(usual + 2, len(column.name) + 4), 60))
            self._text(0, at, column.name, self.bold)
        for row, values in enumerate(frame.iter_rows(), 1):
            for at, value in enumerate(values):
                if type(value) is str:
                    self._text(row, at, value)
                elif value is not None:
                    self._value(row, at, value)

    def _text(self, row: int, at: int, text: str, style: Any = None) -> None:
        if text.startswith("<r>") and text.endswith("</r>"):  # which the library takes for markup
            self.sheet.write_rich_string(row, at, text[0], text[1], text[2:])
        elif text:
            self.sheet.write_string(row, at, text, style)

    def _value(self, row: int, at: int, value: Any) -> None:
        """A value that Excel would round, or cannot hold, is written as text."""
        style = self.formats.get(type(value))
        if isinstance(value, bool):
            self.sheet.write_boolean(row, at, value)
        elif _is_exact_number(value):
            self.sheet.write_number(row, at, value, style)
        elif (
            isinstance(value, date | time | timedelta)
            and getattr(value, "year", 1901) > 1900
            and getattr(value, "tzinfo", None) is None
        ):
            self.sheet.write_datetime(row, at, value, style)
        else:
            self._text(row, at, cell_text(value))


def _is_exact_number(value: Any) -> bool:
    if isinstance(value, float):
        return isfinite(value)
    if isinstance(value, Decimal):
        return len(value.as_tuple().digits) <= _DIGITS
    return isinstance(value, int) and abs(value) < 10**_DIGITS

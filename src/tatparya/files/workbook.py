"""Reading XLSX, XLS and ODS workbooks."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import polars as pl
from python_calamine import (
    CalamineError,
    CalamineWorkbook,
    CellError,
    PasswordError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from tatparya.errors import TatparyaError
from tatparya.files import ledger
from tatparya.files.cells import as_strings
from tatparya.files.grid import filled, table_of
from tatparya.files.names import choose, continuation, listed, means_text, same_name
from tatparya.files.table import Table
from tatparya.files.workbook_limits import check_workbook

# What the two libraries raise for a damaged file.
_DAMAGE = (
    *(CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError),
    *(NotImplementedError, UnicodeError, OverflowError),
)


@contextmanager
def _opened(name: str, path: Path) -> Iterator[CalamineWorkbook]:
    try:
        if zipfile.is_zipfile(path):
            check_workbook(name, path)
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            yield book
    except PasswordError:
        raise TatparyaError(f"{name} has a password: save a copy without one") from None
    except _DAMAGE as error:
        raise TatparyaError(f"{name} cannot be read as a workbook: {error}") from None


def read_workbook(name: str, path: Path, sheet: str | None, column: str | None) -> Table:
    with _opened(name, path) as book:
        sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        kept = _ledger(name, book) if sheet is None else None
        if sheet is None:
            titles = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
        else:
            titles = [choose(sheet, [s.name for s in sheets], "sheet", name)]
        if kept:  # `analyze` wrote it, and its further sheets only repeat the first.
            titles = [title for title in titles if ledger.holds_results(title, titles)] or titles
        grids = {title: _rows(book, title) for title in titles}
    tables = {
        title: _rejoined(table_of(name, rows, column))
        for title, rows in grids.items()
        if any(map(filled, rows))
    }
    if not tables:
        raise TatparyaError(f"{name} is empty" if sheet is None else f"sheet {sheet!r} is empty")
    table = _plain_sheet(name, tables, column) if len(tables) > 1 else tables.popitem()[1]
    if kept and column is None and kept.columns.get("text") in table.frame.columns:
        column = kept.columns["text"]
    return table.select(column)


def own_sheets(path: Path) -> tuple[ledger.Ledger | None, list[str]]:
    """The ledger of a workbook that `analyze` wrote, and the titles of the sheets."""
    if path.is_file() and path.suffix.lower().startswith((".xls", ".ods")):
        # Reading the file says what is wrong with it.
        with suppress(TatparyaError), _opened(path.name, path) as book:
            return _ledger(path.name, book), book.sheet_names
    return None, []


def _ledger(name: str, book: CalamineWorkbook) -> ledger.Ledger | None:
    rows = _rows(book, ledger.TITLE) if ledger.TITLE in book.sheet_names else []
    return ledger.Ledger.parse(rows, name)


def _rows(book: CalamineWorkbook, title: str) -> list[list[Any]]:
    sheet = book.get_sheet_by_name(title, load_merged_cells=False)
    if sheet.start is None:
        return []
    rows = sheet.to_python(preserve_errors=True, empty_as_none=True)
    return [[] for _ in range(sheet.start[0])] + [list(map(_cell, row)) for row in rows]


def _cell(value: Any) -> Any:
    """A workbook has only floats, so 5 comes as 5.0."""
    if type(value) is float and value.is_integer() and abs(value) < 2**63:
        return int(value)
    return value.value if type(value) is CellError else value


def _rejoined(table: Table) -> Table:
    """Make whole the long texts that `xlsx.write_xlsx` spread over several columns."""
    columns = table.frame.to_dict()
    for name in table.frame.columns:
        part = 2
        while name in columns and (rest := columns.pop(continuation(name, part), None)) is not None:
            columns[name] = as_strings(columns[name]) + as_strings(rest).fill_null("")
            part += 1
    table.frame = pl.DataFrame(columns)
    return table


def _plain_sheet(name: str, tables: dict[str, Table], column: str | None) -> Table:
    """The only sheet that has the column asked for, or a column that is named as text."""
    fitting = [
        title
        for title, table in tables.items()
        if table.has_header
        and any(
            means_text(heading) if column is None else same_name(heading, column)
            for heading in table.frame.columns
        )
    ]
    if column is not None and not fitting:
        headings = [*dict.fromkeys(c for table in tables.values() for c in table.frame.columns)]
        raise TatparyaError(
            f"no sheet of {name} has a column {column!r}: name one of {listed(headings)}, "
            f"or give --sheet with one of {listed([*tables])}"
        )
    if len(fitting) != 1:
        raise TatparyaError(
            f"which sheet of {name} holds the texts? Give --sheet with one of {listed([*tables])}"
        )
    table = tables.pop(fitting[0])
    table.notes.append(f"read sheet {fitting[0]!r}, and not {listed([*tables])}")
    return table

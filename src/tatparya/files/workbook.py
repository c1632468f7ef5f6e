"""Reading XLSX, XLS and ODS workbooks, unless they would swell far past their size in memory."""

import html
import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from copy import copy
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

import numpy as np
import polars as pl
import python_calamine as calamine
from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from tatparya.errors import TatparyaError
from tatparya.files import ledger
from tatparya.files.cells import as_strings
from tatparya.files.columns import Sample, choose, continuation, listed, means_text, same_name
from tatparya.files.header import Header, filled, first_rows
from tatparya.files.pieces import Piece, check_size
from tatparya.files.table import Table

Formulas = dict[tuple[int, int], str]  # those with no saved value, by row and column from 0

MOST_UNPACKED = 2_000_000_000
MOST_SPANNED = 25_000_000
_CHUNK = 2**22
_AS_ASCII = bytes(range(128)) + b"?" * 128
# An XLSX cell that holds something, and one that repeats a shared text.
_CELL = r'c r="[A-Z]{1,3}[0-9]{1,9}"[^<>/]*>'
_REPEAT = r't="s"[^<>]*>\s*<(?:\w+:)?v>[0-9]{1,9}'
_FAR_CELL = r'c r="(?:[A-Z]{2}|[A-Z][0-9]{7})'
_TEXT_END = re.compile(rb"</(?:\w+:)?si>")
# A formula whose value is missing. With t="str", an empty value is a saved empty text.
_UNSAVED = (
    r'<c r="[A-Z]{1,3}[0-9]{1,7}"[^<>]*>\s*<f[^<>]*(?:/>|>[^<>]*</f>)\s*(?:<v\s*/>|<v></v>)?\s*</c>'
)
# What the libraries raise for a damaged file.
_DAMAGE = (
    *(calamine.CalamineError, zipfile.BadZipFile, zlib.error, EOFError, OSError),
    *(NotImplementedError, UnicodeError, OverflowError, ElementTree.ParseError, KeyError),
)


@contextmanager
def _opened(name: str, path: Path) -> Iterator[tuple[CalamineWorkbook, dict[str, Formulas]]]:
    try:
        formulas = _scan(name, path) if zipfile.is_zipfile(path) else {}
        with path.open("rb") as file, CalamineWorkbook.from_filelike(file) as book:
            yield book, formulas
    except _DAMAGE as error:
        if _has_password(path):
            raise TatparyaError(f"{name} has a password: save a copy without one") from None
        raise TatparyaError(f"{name} cannot be read as a workbook: {error}") from None


def _has_password(path: Path) -> bool:
    """Calamine tells only when it is given a path, and takes the format from the suffix."""
    if path.suffix.lower() in (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"):
        with suppress(*_DAMAGE):
            try:
                CalamineWorkbook.from_path(path).close()
            except calamine.PasswordError:
                return True
    return False


def read_workbook(name: str, path: Path, sheet: str | None, column: str | None) -> Table:
    with _opened(name, path) as (book, formulas):
        sheets = [s for s in book.sheets_metadata if s.typ == SheetTypeEnum.WorkSheet]
        kept = _ledger(name, book) if sheet is None else None
        if sheet is None:
            titles = [s.name for s in sheets if s.visible == SheetVisibleEnum.Visible]
        else:
            titles = [choose(sheet, [s.name for s in sheets], "sheet", name)]
        if kept:  # `analyze` wrote it, and its further sheets only repeat the first.
            titles = [title for title in titles if ledger.holds_results(title, titles)] or titles
        grids = {title: _rows(name, book, title, formulas.get(title, {})) for title in titles}
    tables = {t: _table(name, rows, column) for t, rows in grids.items() if any(map(filled, rows))}
    if not tables:
        raise TatparyaError(f"{name} is empty" if sheet is None else f"sheet {sheet!r} is empty")
    title = _plain_sheet(name, tables, column) if len(tables) > 1 else next(iter(tables))
    table = tables[title]
    if kept and column is None and kept.columns.get("text") in table.frame.columns:
        column = kept.columns["text"]
    table.select(column)
    for (row, _), formula in formulas.get(title, {}).items():
        at = row + 1 - table.row_numbers[0] if table.row_numbers else -1
        if at >= 0 and table.texts[at] == formula:
            table.problems[at] = "unreadable: a formula with no saved value"
    return table


def own_sheets(path: Path) -> tuple[ledger.Ledger | None, list[str]]:
    """The ledger of a workbook that `analyze` wrote, and the titles of the sheets."""
    if path.is_file() and path.suffix.lower().startswith((".xls", ".ods")):
        # Reading the file says what is wrong with it.
        with suppress(TatparyaError), _opened(path.name, path) as (book, _):
            return _ledger(path.name, book), book.sheet_names
    return None, []


def _ledger(name: str, book: CalamineWorkbook) -> ledger.Ledger | None:
    rows = _rows(name, book, ledger.TITLE, {}) if ledger.TITLE in book.sheet_names else []
    return ledger.Ledger.parse(rows, name)


def _rows(name: str, book: CalamineWorkbook, title: str, formulas: Formulas) -> list[list[Any]]:
    """From the sheet's first row. A formula with no saved value stands as it was written."""
    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
        merged = sheet.merged_cell_ranges
    except calamine.MergedCellsNotSupported:  # ODS
        sheet, merged = book.get_sheet_by_name(title, load_merged_cells=False), []
    top, left = sheet.start or (0, 0)
    cells = sheet.to_python(preserve_errors=True, empty_as_none=True) if sheet.start else []
    rows: list[list[Any]] = [[] for _ in range(top)] + [list(map(_cell, row)) for row in cells]
    if formulas:
        height, width = (max(places) + 1 for places in zip(*formulas, strict=True))
        check_size(name, max(height, len(rows)), width)
        rows = [[None] * left + row for row in rows] + [[] for _ in range(height - len(rows))]
        left = 0
        for (row, column), formula in formulas.items():
            rows[row] += [None] * (column + 1 - len(rows[row]))
            rows[row][column] = formula
    size = 0
    for (first, column), (last, _) in merged:
        if column >= left:
            size = _checked(name, size + _fill_down(rows[first : last + 1], column - left))
    return rows


def _fill_down(rows: list[list[Any]], at: int) -> int:
    """Repeat a merged cell in each of its rows that holds anything else. Gives the added size."""
    value = rows[0][at] if rows and at < len(rows[0]) else None
    below = [row for row in rows[1:] if at < len(row) and row[at] is None and filled(row)]
    for row in below:
        row[at] = value
    return len(below) * len(str(value))


def _cell(value: Any) -> Any:
    """A workbook has only floats, so 5 comes as 5.0."""
    if type(value) is float and value.is_integer() and abs(value) < 2**63:
        return int(value)
    return value.value if type(value) is calamine.CellError else value


def _table(name: str, rows: list[list[Any]], column: str | None) -> Table:
    """With the long texts made whole that `xlsx.write_xlsx` spread over several columns."""
    header = Header.find(name, first_rows(rows), column)
    numbers = range(header.first_number, len(rows) + 1)
    piece = Piece.of_rows(numbers, rows[header.first_number - 1 :])
    table = header.rows(name, 0, lambda: iter([piece])).whole()
    columns = table.frame.to_dict()
    for title in table.frame.columns:
        part = 2
        while (
            title in columns and (rest := columns.pop(continuation(title, part), None)) is not None
        ):
            columns[title] = as_strings(columns[title]) + as_strings(rest).fill_null("")
            part += 1
    table.frame = pl.DataFrame(columns)
    return table


def _plain_sheet(name: str, tables: dict[str, Table], column: str | None) -> str:
    """The only sheet that has the column asked for, or one named as text, or else any phrases."""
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
    fitting = fitting or [
        title
        for title, table in tables.items()
        if any(Sample().add(cells).has_phrases for cells in table.frame.get_columns())
    ]
    if len(fitting) != 1:
        raise TatparyaError(
            f"which sheet of {name} holds the texts? Give --sheet with one of {listed([*tables])}"
        )
    others = [title for title in tables if title not in fitting]
    tables[fitting[0]].notes.append(f"read sheet {fitting[0]!r}, and not {listed(others)}")
    return fitting[0]


def _scan(name: str, path: Path) -> dict[str, Formulas]:
    """Check a zipped workbook's limits, and find each sheet's formulas that have no value."""
    formulas: dict[str, Formulas] = defaultdict(dict)
    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.flag_bits & 1]
        size = _checked(name, sum(member.file_size for member in members))
        lengths = np.zeros(1, np.int64)
        for member in sorted(members, key=lambda member: not _holds_texts(member)):
            if _holds_texts(member):
                lengths = _lengths(_chunks(archive, member))
                continue
            far = False
            for chunk in _chunks(archive, member):
                text = _searchable(chunk)
                far |= text.str.contains(_FAR_CELL).item()
                repeated = _found(text, _REPEAT).str.split(">").list.last().cast(pl.Int64)
                size = _checked(name, size + int(lengths.take(repeated, mode="clip").sum()))
                if b"<f" in chunk and text.str.contains(_UNSAVED).item():
                    formulas[member.filename.rpartition("/")[2]] |= _unsaved(chunk)
            if far:
                _check_span(name, _chunks(archive, member), max(MOST_SPANNED, member.file_size))
        if not formulas:
            return {}
        links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
        files = {link.get("Id"): link.get("Target", "").rpartition("/")[2] for link in links}
        sheets = ElementTree.fromstring(archive.read("xl/workbook.xml")).iterfind(".//{*}sheet")
        return {
            sheet.get("name", ""): formulas[files[link]]
            for sheet in sheets
            for key, link in sheet.items()
            if key.endswith("}id")
        }


def _unsaved(chunk: bytes) -> Formulas:
    formulas = {}
    for cell in re.findall(_UNSAVED, chunk.decode(errors="replace")):
        letters, row = re.findall(r'r="([A-Z]+)(\d+)', cell)[0]
        if int(row) and ('t="str"' not in cell or "<v" not in cell):
            written = html.unescape(re.sub("<[^<>]*>", "", cell)).strip()
            formulas[int(row) - 1, _column_number(letters) - 1] = f"={written}"
    return formulas


def _column_number(letters: str) -> int:
    return sum(26**place * (ord(letter) - 64) for place, letter in enumerate(reversed(letters)))


def _check_span(name: str, chunks: Iterator[bytes], most: int) -> None:
    """The reader makes room for every cell between the corners of a sheet."""
    rows = columns = 0
    for text in map(_searchable, chunks):
        height, width = _corner(_found(text, _CELL))
        rows, columns = max(rows, height), max(columns, width)
        if rows * columns > most:
            raise TatparyaError(
                f"a sheet of {name} is nearly empty, yet spans {rows:,} rows of {columns:,} "
                "columns: delete the stray cells far from the table"
            )


def _searchable(chunk: bytes) -> pl.Series:
    return pl.Series([chunk.translate(_AS_ASCII)]).cast(pl.String)


def _checked(name: str, size: int) -> int:
    if size > MOST_UNPACKED:
        raise TatparyaError(f"{name} unpacks to over {MOST_UNPACKED:,} bytes: save it as CSV")
    return size


def _holds_texts(member: zipfile.ZipInfo) -> bool:
    return member.filename.lower().endswith("sharedstrings.xml")


def _chunks(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """Cut after a cell or a text. A member may not outgrow its stated size."""
    roomier = copy(member)
    roomier.file_size += 1
    with archive.open(roomier) as file:
        rest = b""
        while chunk := file.read(_CHUNK):
            chunk = rest + chunk
            end = max(chunk.rfind(b"c>") + 2, chunk.rfind(b"si>") + 3, len(chunk) - _CHUNK // 2)
            yield chunk[:end]
            rest = chunk[end:]
        yield rest
        if file.tell() > member.file_size:
            raise zipfile.BadZipFile(f"{member.filename} is larger than it says")


def _lengths(chunks: Iterator[bytes]) -> np.ndarray:
    """The bytes that each shared text takes."""
    ends, done = [np.zeros(1, np.int64)], 0
    for chunk in chunks:
        sizes = np.fromiter(map(len, _TEXT_END.split(chunk)), np.int64)
        ends.append(done + sizes.cumsum()[:-1])
        done += int(sizes.sum())
    return np.diff(np.concatenate(ends), append=done)


def _found(text: pl.Series, pattern: str) -> pl.Series:
    return text.str.extract_all(pattern).explode(empty_as_null=False).drop_nulls()


def _corner(cells: pl.Series) -> tuple[int, int]:
    """The last row and the last column among the opening tags of cells."""
    places = cells.str.split('"').list.get(1)
    letters = places.str.strip_chars_end("0123456789")
    rows = places.str.slice(letters.str.len_bytes()).cast(pl.Int64).to_numpy()
    return int(rows.max(initial=0)), max(map(_column_number, letters.unique()), default=0)

"""Reading any input as a table."""

import io
import re
import sys
from pathlib import Path

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.files.decode import decode
from tatparya.files.delimited import read_delimited
from tatparya.files.folder import TEXT_SUFFIXES, read_folder
from tatparya.files.records import read_json
from tatparya.files.table import Table

__all__ = ["STANDARD_INPUT", "Table", "read"]

STANDARD_INPUT = Path("-")
_WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_JSON = (".jsonl", ".ndjson", ".json")
_SUFFIXES = (".csv", ".tsv", *_WORKBOOKS, *_JSON, ".parquet", *TEXT_SUFFIXES)
_WORKBOOK_START = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_JSON_START = re.compile(r'\s*(?:\{\s*"|\[\s*[{"])')


def read(
    source: Path,
    *,
    column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a table, a text file, a folder of text files, or standard input if `source` is `-`."""
    if source != STANDARD_INPUT and source.is_dir():
        return read_folder(source, encoding).select(column or "text")
    name, suffix = source.name, source.suffix.lower()
    if source == STANDARD_INPUT:
        if sys.stdin.isatty():
            raise TatparyaError("name a file or folder, or pipe texts to standard input")
        name, data = "standard input", sys.stdin.buffer.read()
    elif not source.exists():
        raise TatparyaError(f"there is no file or folder {source}")
    elif suffix not in _SUFFIXES:
        raise TatparyaError(f"cannot read {suffix} files: use one of {' '.join(_SUFFIXES).strip()}")
    else:
        data = source.read_bytes()
    if data.startswith(_WORKBOOK_START):
        from tatparya.files.workbook import read_workbook

        return read_workbook(name, data, sheet, column).select(column)
    if sheet is not None:
        raise TatparyaError(f"{name} is not a workbook, so --sheet does not apply")
    if suffix == ".parquet" or data[:4] == data[-4:] == b"PAR1":
        return _read_parquet(name, data).select(column)
    return _read_text(name, decode(data, name, encoding), suffix, column).select(column)


def _read_text(name: str, text: str, suffix: str, column: str | None) -> Table:
    if suffix in _JSON or (not suffix and _JSON_START.match(text)):
        return read_json(name, text)
    # Some programs give the name of a workbook to a web page, or to text with tabs.
    if suffix in _WORKBOOKS and text.lstrip().startswith("<"):
        raise TatparyaError(f"{name} is a web page, not a workbook: open it and save it as XLSX")
    return read_delimited(name, text, ".csv" if suffix in _WORKBOOKS else suffix, column)


def _read_parquet(name: str, data: bytes) -> Table:
    try:
        frame = pl.read_parquet(io.BytesIO(data))
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError) as error:
        raise TatparyaError(f"{name} cannot be read as Parquet: {error}") from None
    if not frame.width:
        raise TatparyaError(f"{name} is empty")
    return Table(name, frame, range(1, frame.height + 1))

"""Reading any input as a table, whole or in parts."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from pathlib import Path

from tatparya.errors import TatparyaError
from tatparya.files.chat import is_chat, read_chat
from tatparya.files.delimited import read_delimited
from tatparya.files.documents import MOST_BYTES, TEXT_SUFFIXES, folder_parts
from tatparya.files.json_lines import read_json
from tatparya.files.parquet import read_parquet
from tatparya.files.pieces import Rows
from tatparya.files.source import OLE_START, PARQUET_START, ZIP_START, blocks, name_of, on_disk
from tatparya.files.table import Table, joined
from tatparya.files.targets import STANDARD_INPUT

__all__ = ["STANDARD_INPUT", "WORKBOOKS", "Table", "read", "read_parts"]

WORKBOOKS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods")
_JSON = (".jsonl", ".ndjson", ".json")
_SUFFIXES = (".csv", ".tsv", *WORKBOOKS, *_JSON, ".parquet", ".zip", *TEXT_SUFFIXES)
_JSON_START = re.compile(rb'\s*(?:\{\s*"|\[\s*[{"])')
_PART_ROWS = 20_000


def read(
    source: Path,
    *,
    column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Table:
    """Read a table, a text file, a folder of text files, or standard input if `source` is `-`."""
    return joined(list(_parts(source, column, sheet, encoding, keep=True)))


def read_parts(
    source: Path,
    *,
    column: str | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> Iterator[Table]:
    """What `read` gives, in one part or more that have the same columns, types and notes.

    A table is parsed twice: any fault in it is raised before the first part is given.
    """
    return _parts(source, column, sheet, encoding, keep=False)


def _parts(
    source: Path, column: str | None, sheet: str | None, encoding: str | None, keep: bool
) -> Iterator[Table]:
    if source != STANDARD_INPUT and source.is_dir():
        yield from (part.select(column or "text") for part in folder_parts(source, encoding))
        return
    name, suffix = name_of(source), source.suffix.lower()
    with on_disk(source) as path:
        if suffix not in _SUFFIXES:
            usable = " ".join(_SUFFIXES).strip()
            raise TatparyaError(f"cannot read {suffix} files: use one of {usable}")
        with path.open("rb") as file:
            start = file.read(8)
        if suffix == ".zip":
            yield from _read_zipped_chat(name, path, encoding).parts(column, keep)
        elif start.startswith((ZIP_START, OLE_START)):
            from tatparya.files.workbook import read_workbook

            yield from read_workbook(name, path, sheet, column).slices(_PART_ROWS)
        elif sheet is not None:
            raise TatparyaError(f"{name} is not a workbook, so --sheet does not apply")
        elif suffix == ".parquet" or start.startswith(PARQUET_START):
            yield from read_parquet(name, path).parts(column, keep)
        else:
            yield from _read_text(name, path, suffix, column, encoding).parts(column, keep)


def _read_text(
    name: str, path: Path, suffix: str, column: str | None, encoding: str | None
) -> Rows:
    def text() -> Iterator[bytes]:
        with path.open("rb") as file:
            yield from blocks(file, name, encoding)

    size, opening = path.stat().st_size, next(text(), b"")
    if suffix in _JSON or (not suffix and _JSON_START.match(opening)):
        return read_json(name, size, text)
    if suffix in TEXT_SUFFIXES and is_chat(name, opening):
        return read_chat(name, size, text)
    # Some programs give the name of a workbook to a web page, or to text with tabs.
    if suffix in WORKBOOKS and opening.lstrip().startswith(b"<"):
        raise TatparyaError(f"{name} is a web page, not a workbook: open it and save it as XLSX")
    return read_delimited(name, size, text, ".csv" if suffix in WORKBOOKS else suffix, column)


def _read_zipped_chat(name: str, path: Path, encoding: str | None) -> Rows:
    """WhatsApp packs a chat with its media, among which may be other text files."""
    try:
        with zipfile.ZipFile(path) as archive:
            texts = [m for m in archive.infolist() if m.filename.lower().endswith(".txt")]
            chat = max(texts, key=lambda m: "chat" in m.filename.lower(), default=None)
            if chat and chat.file_size > MOST_BYTES:
                raise TatparyaError(f"{name} unpacks to over {MOST_BYTES:,} bytes: unpack it")
            # Other methods of packing would be unpacked without a bound.
            if chat and chat.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                with archive.open(chat) as file:
                    text = list(blocks(file, name, encoding))
                if text and is_chat(chat.filename, text[0]):
                    return read_chat(name, chat.file_size, lambda: iter(text))
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise TatparyaError(f"{name} cannot be unpacked: {error}") from None
    raise TatparyaError(f"{name} holds no WhatsApp chat: unpack it, and name a file or the folder")

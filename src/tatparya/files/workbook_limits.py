"""Refusing a zipped workbook that would take far more memory than its size suggests."""

import re
import zipfile
from collections.abc import Iterator
from copy import copy
from functools import reduce
from pathlib import Path

import numpy as np
import polars as pl

from tatparya.errors import TatparyaError

MOST_UNPACKED = 2_000_000_000
MOST_SPANNED = 25_000_000
_CHUNK = 2**22
_AS_ASCII = bytes(range(128)) + b"?" * 128
# An XLSX cell that holds something, and one that repeats a shared text.
_CELL = r'c r="[A-Z]{1,3}[0-9]{1,9}"[^<>/]*>'
_REPEAT = r't="s"[^<>]*>\s*<(?:\w+:)?v>[0-9]{1,9}'
_FAR_CELL = r'c r="(?:[A-Z]{2}|[A-Z][0-9]{7})'
_TEXT_END = re.compile(rb"</(?:\w+:)?si>")


def check_workbook(name: str, path: Path) -> None:
    with zipfile.ZipFile(path) as archive:
        members = [member for member in archive.infolist() if not member.flag_bits & 1]
        size = _checked(name, sum(member.file_size for member in members))
        lengths = np.zeros(1, np.int64)
        for member in sorted(members, key=lambda member: not _holds_texts(member)):
            if _holds_texts(member):
                lengths = _lengths(_chunks(archive, member))
                continue
            far = False
            for text in map(_searchable, _chunks(archive, member)):
                far |= text.str.contains(_FAR_CELL).item()
                repeated = _found(text, _REPEAT).str.split(">").list.last().cast(pl.Int64)
                size = _checked(name, size + int(lengths.take(repeated, mode="clip").sum()))
            if far:
                _check_span(name, _chunks(archive, member), max(MOST_SPANNED, member.file_size))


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
    return text.str.extract_all(pattern).explode().drop_nulls()


def _corner(cells: pl.Series) -> tuple[int, int]:
    """The last row and the last column among the opening tags of cells."""
    places = cells.str.split('"').list.get(1)
    letters = places.str.strip_chars_end("0123456789")
    rows = places.str.slice(letters.str.len_bytes()).cast(pl.Int64).to_numpy()
    widths = (reduce(lambda n, c: 26 * n + ord(c) - 64, name, 0) for name in letters.unique())
    return int(rows.max(initial=0)), max(widths, default=0)

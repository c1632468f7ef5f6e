"""Writing tables, whole or not at all, and never over an input."""

import io
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TextIO

import polars as pl

from tatparya.atomic import replacing
from tatparya.errors import TatparyaError
from tatparya.files.cells import as_json, as_strings, distinct_names, unnamed
from tatparya.files.read import STANDARD_INPUT, Table

_FORMULA = r"^[\t\r]*[=+@-]"
_HARMLESS = r"^(?:[=+@-]|[+-][\d.,]+(?:[eE][+-]?\d+)?%?)$"


def check_output(path: Path, source: Path) -> None:
    """Refuse, before any work is done, a table that could not or should not be written."""
    check_target(path, source)
    _writer(path)


def check_target(path: Path, source: Path) -> None:
    """The same for a file of any format, such as a report."""
    target = path.resolve()
    existing = next(place for place in (target, *target.parents) if place.exists())
    if existing == target and not target.is_file():
        raise TatparyaError(f"cannot write {path}: it is a folder or a device, not a file")
    with suppress(OSError):  # the reader reports a missing input
        given = os.fstat(sys.stdin.fileno()) if source == STANDARD_INPUT else source.stat()
        if existing == target and os.path.samestat(given, target.stat()):
            raise TatparyaError(f"{path} is the input: choose another name for the output")
        if source.is_dir() and any(map(source.samefile, (existing, *existing.parents))):
            raise TatparyaError(f"{path} is inside the input folder: write it somewhere else")
    folder = target.parent if existing == target else existing
    if not folder.is_dir():
        raise TatparyaError(f"cannot write {path}: {folder} is a file, not a folder")
    if not (os.access(folder, os.W_OK | os.X_OK) and os.access(existing, os.W_OK)):
        raise TatparyaError(f"cannot write {path}: permission denied")


def annotated(table: Table, added: pl.DataFrame) -> pl.DataFrame:
    """The input's columns, then ours. One whose name is taken gets the prefix `tatparya_`."""
    columns = table.frame.to_dict()
    for name, column in added.to_dict().items():
        while name in columns:
            name = f"tatparya_{name}"
        columns[name] = column
    return pl.DataFrame(columns)


def write(frame: pl.DataFrame, path: Path) -> None:
    """Write in the format that the path's suffix names."""
    writer = _writer(path)
    try:
        with replacing(path) as draft:
            writer(frame, draft)
    except (OSError, pl.exceptions.ComputeError) as error:
        cause = getattr(error, "strerror", None) or error
        raise TatparyaError(f"cannot write {path}: {cause}") from None


def write_json_lines(frame: pl.DataFrame, stream: TextIO) -> None:
    for row in _mapped(frame, _for_json).iter_rows(named=True):
        stream.write(as_json(row) + "\n")


def _mapped(frame: pl.DataFrame, change: Callable[[pl.Series], pl.Series]) -> pl.DataFrame:
    return pl.DataFrame({name: change(column) for name, column in unnamed(frame).items()})


def _for_json(column: pl.Series) -> pl.Series:
    if column.dtype == pl.Float32:
        column = as_strings(column).cast(pl.Float64)
    if column.dtype.is_float():
        return column.set(~column.is_finite().fill_null(True), None)
    return as_strings(column) if column.dtype.is_temporal() else column


def _json_lines(frame: pl.DataFrame, path: Path) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as stream:
        write_json_lines(frame, stream)


def _delimited(frame: pl.DataFrame, path: Path, separator: str) -> None:
    """With the byte-order mark that Excel needs in order to read UTF-8."""
    names = distinct_names(_inert(pl.Series(frame.columns)))
    cells = _mapped(frame, lambda column: _inert(as_strings(column)))
    cells.columns = names
    with path.open("wb") as file:
        cells.write_csv(file, separator=separator, include_bom=True)


def _inert(cells: pl.Series) -> pl.Series:
    """An apostrophe before each cell that a spreadsheet would run as a formula."""
    risky = cells.str.contains(_FORMULA) & ~cells.str.contains(_HARMLESS)
    return ("'" + cells).zip_with(risky.fill_null(False), cells).replace("", None)


def _parquet(frame: pl.DataFrame, path: Path) -> None:
    with path.open("wb") as file:
        _mapped(frame, _typed).write_parquet(file)


def _typed(column: pl.Series) -> pl.Series:
    """A Parquet column has one type: the one that holds every cell unchanged, or else text."""
    if column.dtype != pl.Object:
        return column
    cells = column.to_list()
    with suppress(pl.exceptions.PolarsError, TypeError, ValueError, OverflowError):
        typed = pl.Series(cells, strict=False)
        if typed.dtype != pl.Object and typed.to_list() == cells:
            typed.head(1).to_frame().write_parquet(io.BytesIO())  # an empty struct fails here
            return typed
    return as_strings(column)


def _xlsx(frame: pl.DataFrame, path: Path) -> None:
    from tatparya.files.xlsx import write_xlsx

    write_xlsx(frame, path)


_WRITERS: dict[str, Callable[[pl.DataFrame, Path], None]] = {
    ".csv": lambda frame, path: _delimited(frame, path, ","),
    ".tsv": lambda frame, path: _delimited(frame, path, "\t"),
    ".xlsx": _xlsx,
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
    ".parquet": _parquet,
}


def _writer(path: Path) -> Callable[[pl.DataFrame, Path], None]:
    if path.suffix.lower() not in _WRITERS:
        raise TatparyaError(f"cannot write {path.name}: end its name with {', '.join(_WRITERS)}")
    return _WRITERS[path.suffix.lower()]

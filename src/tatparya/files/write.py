"""Writing tables, whole or not at all, and never over an input."""

import io
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TextIO

import polars as pl

from tatparya.atomic import replacing
from tatparya.errors import TatparyaError
from tatparya.files.cells import as_strings, distinct_names, unnamed
from tatparya.files.json_lines import json_lines
from tatparya.files.parquet import writing_parquet
from tatparya.files.table import Table
from tatparya.files.targets import check_target

__all__ = ["annotated", "check_output", "check_target", "write", "write_json_lines", "writing"]

_ROWS_AT_ONCE = 50_000
_FORMULA = r"^[\t\r]*[=+@-]"
_HARMLESS = r"^(?:[=+@-]|[+-][\d.,]+(?:[eE][+-]?\d+)?%?)$"


Put = Callable[[pl.DataFrame], object]
Writer = Callable[[Path], AbstractContextManager[Put]]


def check_output(path: Path, *sources: Path | None) -> None:
    """Refuse, before any work is done, a table that could not or should not be written."""
    check_target(path, *sources)
    _writer(path)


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
    with writing(path) as put:
        put(frame)


@contextmanager
def writing(path: Path) -> Iterator[Put]:
    """Give a function that takes one frame after another: one at least, all with one schema."""
    writer = _writer(path)
    with replacing(path) as draft, writer(draft) as put:
        yield put


def write_json_lines(frame: pl.DataFrame, stream: TextIO) -> None:
    stream.write(json_lines(frame).decode())


@contextmanager
def _json_lines(path: Path) -> Iterator[Put]:
    with path.open("wb") as file:
        yield lambda frame: file.write(json_lines(frame))


@contextmanager
def _delimited(path: Path, separator: str) -> Iterator[Put]:
    """With the byte-order mark that Excel needs in order to read UTF-8."""

    def put(frame: pl.DataFrame) -> None:
        cells = pl.DataFrame({name: _inert(as_strings(c)) for name, c in unnamed(frame).items()})
        cells.columns = distinct_names(_inert(pl.Series(frame.columns)))
        first = not file.tell()
        for part in cells.iter_slices(_ROWS_AT_ONCE) if cells.height else [cells]:
            lines = io.BytesIO()
            part.write_csv(lines, separator=separator, include_bom=first, include_header=first)
            file.write(lines.getvalue())
            first = False

    with path.open("wb") as file:
        yield put


def _inert(cells: pl.Series) -> pl.Series:
    """An apostrophe before each cell that a spreadsheet would run as a formula."""
    if (risky := cells.str.contains(_FORMULA)).any():
        risky &= ~cells.str.contains(_HARMLESS)
        cells = ("'" + cells).zip_with(risky.fill_null(False), cells)
    return cells.replace("", None)


def _xlsx(path: Path) -> AbstractContextManager[Put]:
    from tatparya.files.xlsx import writing_xlsx

    return writing_xlsx(path)


_WRITERS: dict[str, Writer] = {
    ".csv": lambda path: _delimited(path, ","),
    ".tsv": lambda path: _delimited(path, "\t"),
    ".xlsx": _xlsx,
    ".jsonl": _json_lines,
    ".ndjson": _json_lines,
    ".parquet": writing_parquet,
}


def _writer(path: Path) -> Writer:
    if path.suffix.lower() not in _WRITERS:
        raise TatparyaError(f"cannot write {path.name}: end its name with {', '.join(_WRITERS)}")
    return _WRITERS[path.suffix.lower()]

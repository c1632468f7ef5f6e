"""Parquet, in and out."""

import io
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

import polars as pl
from polars.io.plugins import register_io_source

from tatparya.errors import TatparyaError
from tatparya.files import source
from tatparya.files.cells import as_strings, unnamed
from tatparya.files.pieces import Piece, Rows

_FAULTS = (pl.exceptions.PolarsError, pl.exceptions.PanicException)
_FIRST_ROWS, _MOST_ROWS = 100, 50_000
_SLICE_BLOCKS = 4
_ROW_GROUP_BYTES = 2**24


def read_parquet(name: str, path: Path) -> Rows:
    def pieces() -> Iterator[Piece]:
        try:
            with path.open("rb") as file:
                yield from _slices(pl.scan_parquet(file))
        except (*_FAULTS, OSError) as error:
            raise TatparyaError(f"{name} cannot be read as Parquet: {error}") from None

    return Rows(name, 2**63, pieces)


def _slices(rows: pl.LazyFrame) -> Iterator[Piece]:
    """Polars' own batches read whole row groups ahead, which can take gigabytes."""
    done, step = 0, _FIRST_ROWS
    while True:
        frame = rows.slice(done, step).collect()
        yield Piece(range(done + 1, (done := done + frame.height) + 1), unnamed(frame))
        if frame.height < step:
            return
        fitting = _SLICE_BLOCKS * source.BLOCK * step // (int(frame.estimated_size()) + 1)
        step = min(fitting + 1, 10 * step, _MOST_ROWS)


@contextmanager
def writing_parquet(path: Path) -> Iterator[Callable[[pl.DataFrame], None]]:
    """Frames wait on disk, since the last cell of a mixed column can change the column's type."""
    with tempfile.TemporaryFile(dir=path.parent) as waiting:
        spool = _Spool(waiting)
        yield spool.add
        try:
            with path.open("wb") as file:
                spool.rows().sink_parquet(file, row_group_size=spool.group_height)
        except _FAULTS as error:
            raise OSError(str(error)) from None


class _Spool:
    """A mixed column gets the one type that holds every cell unchanged, or else it is text."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._lengths: list[int] = []
        self._names: list[str] = []
        self._height = self._size = 0
        self._typed: dict[int, bool] = {}

    @property
    def group_height(self) -> int:
        return _ROW_GROUP_BYTES * self._height // (self._size + 1) + 1

    def add(self, frame: pl.DataFrame) -> None:
        columns = {}
        for at, column in enumerate(frame.get_columns()):
            columns[f"{at}"] = column
            if column.dtype == pl.Object:
                columns[f"{at}"], typed = as_strings(column), _typed(column.to_list())
                self._typed[at] = self._typed.get(at, True) and typed is not None
                if typed is not None:
                    columns[f"{at} typed"] = typed
        part, packed = pl.DataFrame(columns), io.BytesIO()
        part.write_ipc(packed, compression="lz4")
        self._lengths.append(self._file.write(packed.getvalue()))
        self._names = frame.columns
        self._height += part.height
        self._size += int(part.estimated_size())

    def rows(self) -> pl.LazyFrame:
        cells = [self._cells(at) for at in range(len(self._names))]
        names = {f"{at}": name for at, name in enumerate(self._names)}
        return register_io_source(
            lambda *_: (part.select(cells) for part in self._parts()),
            schema=next(self._parts()).select(cells).schema,
        ).rename(names)

    def _parts(self) -> Iterator[pl.DataFrame]:
        self._file.seek(0)
        return (pl.read_ipc(self._file.read(length)) for length in self._lengths)

    def _cells(self, at: int) -> pl.Expr:
        typed = f"{at} typed"
        if self._typed.get(at):
            with suppress(*_FAULTS):
                empties = [part.select(typed).clear() for part in self._parts()]
                common = pl.concat(empties, how="vertical_relaxed").schema[typed]
                others = (part[typed] for part in self._parts() if part[typed].dtype != common)
                if all(column.cast(common).to_list() == column.to_list() for column in others):
                    return pl.col(typed).cast(common).alias(f"{at}")
        return pl.col(f"{at}")


def _typed(cells: list[object]) -> pl.Series | None:
    with suppress(*_FAULTS, TypeError, ValueError, OverflowError):
        typed = pl.Series(cells, strict=False)
        if typed.dtype != pl.Object and typed.to_list() == cells:
            typed.head(1).to_frame().write_parquet(io.BytesIO())  # an empty struct fails here
            return typed
    return None

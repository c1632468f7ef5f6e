"""Parquet, in and out."""

import io
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import polars as pl

from tatparya.atomic import CannotWrite
from tatparya.errors import TatparyaError
from tatparya.files import decode
from tatparya.files.cells import as_strings, unnamed
from tatparya.files.pieces import Piece, Rows

_FAULTS = (pl.exceptions.PolarsError, pl.exceptions.PanicException)
_MOST_ROWS = 50_000
_ROW_GROUP_BYTES = 2**24


def read_parquet(name: str, path: Path) -> Rows:
    size = path.stat().st_size

    def pieces() -> Iterator[Piece]:
        try:
            rows = pl.scan_parquet(path.resolve(), glob=False, hive_partitioning=False)
            yield Piece([], unnamed(rows.collect_schema().to_frame()))
            height, done = rows.select(pl.len()).collect().item(), 0
            step = min(decode.BLOCK * height // size + 1, _MOST_ROWS)
            for frame in rows.collect_batches(chunk_size=step):
                yield Piece(range(done + 1, (done := done + frame.height) + 1), unnamed(frame))
        except (*_FAULTS, OSError) as error:
            raise TatparyaError(f"{name} cannot be read as Parquet: {error}") from None

    return Rows(name, 2**63, pieces, lambda names: {name: name for name in names})


@contextmanager
def writing_parquet(path: Path) -> Iterator[Callable[[pl.DataFrame], None]]:
    """Frames wait on disk, since the last cell of a mixed column can change the column's type."""
    spool = _Spool(path)
    yield spool.add
    spool.write()


class _Spool:
    """A mixed column gets the one type that holds every cell unchanged, or else it is text."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.parts: list[Path] = []
        self.names: list[str] = []
        self.rows = self.size = 0
        self.types: dict[int, list[pl.DataType | None]] = {}

    def add(self, frame: pl.DataFrame) -> None:
        columns = {}
        for at, column in enumerate(frame.get_columns()):
            columns[f"{at}"] = column
            if column.dtype == pl.Object:
                columns[f"{at}"] = as_strings(column)
                typed = _typed(column.to_list())
                self.types.setdefault(at, []).append(None if typed is None else typed.dtype)
                if typed is not None:
                    columns[f"{at} typed"] = typed
        part, packed = pl.DataFrame(columns), io.BytesIO()
        part.write_ipc(packed, compression="lz4")
        self.parts.append(self.path.with_name(f"{len(self.parts)}.arrow"))
        self.parts[-1].write_bytes(packed.getbuffer())
        self.names = frame.columns
        self.rows, self.size = self.rows + part.height, self.size + int(part.estimated_size())

    def write(self) -> None:
        cells = [self._cells(at) for at in range(len(self.names))]
        rows = pl.concat([pl.scan_ipc(part, glob=False).select(cells) for part in self.parts])
        named = rows.rename({f"{at}": name for at, name in enumerate(self.names)})
        height = _ROW_GROUP_BYTES * self.rows // (self.size + 1) + 1
        try:
            named.sink_parquet(self.path, row_group_size=height)
        except (*_FAULTS, OSError) as error:
            raise CannotWrite(f"cannot write {self.path.name}: {error}") from None

    def _cells(self, at: int) -> pl.Expr:
        kinds, typed = self.types.get(at, [None]), f"{at} typed"
        if any(kind is None for kind in kinds):
            return pl.col(f"{at}")
        with suppress(*_FAULTS):
            empties = [pl.DataFrame(schema={typed: kind}) for kind in dict.fromkeys(kinds)]
            common = pl.concat(empties, how="vertical_relaxed").schema[typed]
            others = (part for part, kind in zip(self.parts, kinds, strict=True) if kind != common)
            columns = (pl.scan_ipc(part, glob=False).collect()[typed] for part in others)
            if all(column.cast(common).to_list() == column.to_list() for column in columns):
                return pl.col(typed).cast(common).alias(f"{at}")
        return pl.col(f"{at}")


def _typed(cells: list[object]) -> pl.Series | None:
    with suppress(*_FAULTS, TypeError, ValueError, OverflowError):
        typed = pl.Series(cells, strict=False)
        if typed.dtype != pl.Object and typed.to_list() == cells:
            typed.head(1).to_frame().write_parquet(io.BytesIO())  # an empty struct fails here
            return typed
    return None

"""From rows that were parsed a piece at a time, to tables that all have the same columns.

The last row of a file can add a column or change one's type, so every piece is surveyed before
the first becomes a table.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest
from typing import Any

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.files.cells import distinct_names, repaired_column
from tatparya.files.columns import Sample, choose, text_column
from tatparya.files.table import Table, damage_notes, joined

MOST_COLUMNS = 16_384
MOST_CELLS = 100_000_000
PIECE_CELLS = 2_000_000


@dataclass
class Piece:
    """Some rows. The columns are those that these rows have, by position or by key."""

    numbers: Sequence[int]
    columns: dict[Any, pl.Series] = field(default_factory=dict)
    problems: dict[int, str] = field(default_factory=dict)
    damaged: dict[Any, list[int]] = field(default_factory=dict)

    @classmethod
    def of(cls, numbers: Sequence[int], columns: Iterable[tuple[Any, Sequence[Any]]]) -> "Piece":
        piece = cls(numbers)
        for key, cells in columns:
            piece.columns[key], piece.damaged[key] = repaired_column(cells)
        return piece

    @classmethod
    def of_rows(cls, numbers: Sequence[int], rows: Sequence[Sequence[Any]]) -> "Piece":
        return cls.of(numbers, enumerate(zip_longest(*rows)))


def _own_names(keys: Iterable[str]) -> dict[str, str]:
    return {key: key for key in keys} or {"text": "text"}


@dataclass
class Rows:
    """An input that can be parsed more than once.

    `titles` is told of each column whether it holds anything, and names those that are kept.
    """

    name: str
    size: int
    pieces: Callable[[], Iterator[Piece]]
    titles: Callable[[dict[Any, bool]], dict[Any, Any]] = _own_names
    notes: list[str] = field(default_factory=list)
    has_header: bool = True

    def parts(self, column: str | None, keep: bool) -> Iterator[Table]:
        """One table at least. With `keep` all pieces stay in memory, and are parsed only once."""
        survey, kept = _Survey(self, count_words=column is None), list[Piece]()
        for count, piece in enumerate(self.pieces()):
            survey.add(piece)
            kept.append(piece)
            if count and not keep:
                kept.clear()
        chosen, first = survey.text_column(column), 0
        for table in survey.tables(kept or self.pieces()):
            table.first_row, table.total_rows = first, survey.height
            first += table.frame.height
            yield table.select(chosen)
        if first != survey.height:
            raise TatparyaError(f"{self.name} changed while it was being read")

    def whole(self) -> Table:
        """All the rows, with no column of texts chosen."""
        survey = _Survey(self, count_words=False)
        return joined(list(survey.tables([survey.add(piece) for piece in self.pieces()])))


class _Survey:
    def __init__(self, rows: Rows, count_words: bool) -> None:
        self.rows, self.count_words = rows, count_words
        self.height = self.damaged = 0
        self.filled: dict[Any, bool] = {}
        self.types: dict[Any, pl.DataType] = {}
        self.samples: dict[Any, Sample] = {}

    def add(self, piece: Piece) -> Piece:
        self.height += len(piece.numbers)
        self.damaged += sum(map(len, piece.damaged.values()))
        for key, cells in piece.columns.items():
            kind, present = cells.dtype, cells.null_count() < len(cells)
            if not self.filled.get(key):
                self.filled[key] = bool((cells != "").any() if kind == pl.String else present)
            if (present or kind != pl.String) and self.types.setdefault(key, kind) != kind:
                self.types[key] = pl.Object()
            if self.count_words:
                self.samples.setdefault(key, Sample()).add(cells)
        check_size(self.rows.name, self.height, len(self.filled), self.rows.size)
        return piece

    def _names(self) -> dict[Any, str]:
        titles = self.rows.titles(self.filled)
        if not titles:
            raise TatparyaError(f"{self.rows.name} is empty")
        return dict(zip(titles, distinct_names(titles.values()), strict=True))

    def text_column(self, wanted: str | None) -> str:
        names = self._names()
        if wanted is not None:
            return choose(wanted, list(names.values()), "column", self.rows.name)
        samples = {name: self.samples.get(key, Sample()) for key, name in names.items()}
        return text_column(samples, self.rows.name)

    def tables(self, pieces: Iterable[Piece]) -> Iterator[Table]:
        names = self._names()
        if not self.height:
            yield self._table(Piece([]), names, range(0))
        for piece in pieces:
            for start in range(0, len(piece.numbers), step := PIECE_CELLS // len(names) + 1):
                yield self._table(piece, names, range(len(piece.numbers))[start : start + step])

    def _table(self, piece: Piece, names: dict[Any, str], rows: range) -> Table:
        columns = {name: self._cells(piece, key, rows) for key, name in names.items()}
        damaged = {name: piece.damaged.get(key, []) for key, name in names.items()}
        return Table(
            self.rows.name,
            pl.DataFrame(columns),
            piece.numbers[rows.start : rows.stop],
            {at - rows.start: status for at, status in piece.problems.items() if at in rows},
            self.rows.notes + damage_notes(self.rows.name, self.damaged),
            has_header=self.rows.has_header,
            damaged={
                name: [a - rows.start for a in at if a in rows] for name, at in damaged.items()
            },
        )

    def _cells(self, piece: Piece, key: Any, rows: range) -> pl.Series:
        kind = self.types.get(key, pl.String())
        cells = piece.columns.get(key, pl.Series(dtype=pl.Null))[rows.start : rows.stop]
        if len(cells) == len(rows) and cells.dtype == kind:
            return cells
        if kind == pl.Object:
            return pl.Series(cells.to_list() or [None] * len(rows), dtype=pl.Object)
        return pl.Series(dtype=kind).clear(len(rows))


def check_size(name: str, height: int, width: int, size: int = 0) -> None:
    """A file of `size` bytes may have as many cells: only empty ones can come cheaper."""
    most = max(MOST_CELLS, size)
    if width > MOST_COLUMNS or height * width > most:
        raise TatparyaError(
            f"{name} has {height:,} rows of {width:,} columns: "
            f"the limits are {MOST_COLUMNS:,} columns and {most:,} cells"
        )

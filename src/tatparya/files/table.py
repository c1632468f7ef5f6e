"""A table as it was read, with its texts and labels."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

import polars as pl

from tatparya.errors import TatparyaError, counted
from tatparya.files.cells import as_strings, distinct_names, repaired_column, unnamed
from tatparya.files.columns import Sample, choose, listed, same_name, text_column
from tatparya.files.source import NAME_ENCODING
from tatparya.text.limits import MOST_CHARACTERS, TOO_LONG

_ERRORS = "#NAME? #REF! #VALUE! #DIV/0! #N/A #NUM! #NULL! #SPILL! #CALC! #ERROR! #GETTING_DATA"
_LABEL_NAMES = ("label", "class", "category", "topic")


@dataclass
class Table:
    """Every column of an input, with all its rows or a part of them.

    `row_numbers` are the rows' numbers in the user's file, `problems` holds a status for the
    position of each unreadable row, and `notes` tell the user what was assumed or left out.
    A part starts at the position `first_row` of `total_rows`; its `problems` count from there.
    """

    name: str
    frame: pl.DataFrame
    row_numbers: Sequence[int]
    problems: dict[int, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_folder: bool = False
    has_header: bool = True
    column: str = ""
    first_row: int = 0
    total_rows: int = 0
    damaged: dict[str, list[int]] = field(default_factory=dict, repr=False)

    def __post_init__(self) -> None:
        self.total_rows = self.total_rows or self.frame.height

    @classmethod
    def of(
        cls,
        name: str,
        header: Iterable[Any],
        columns: Iterable[Sequence[Any]],
        row_numbers: Sequence[int],
    ) -> "Table":
        made, damaged = {}, {}
        for title, cells in zip(distinct_names(header), columns, strict=True):
            made[title], damaged[title] = repaired_column(cells)
        notes = damage_notes(name, sum(map(len, damaged.values())))
        return cls(name, pl.DataFrame(made), row_numbers, notes=notes, damaged=damaged)

    @cached_property
    def texts(self) -> list[str]:
        return self.strings(self.column)

    def strings(self, name: str) -> list[str]:
        """A column's cells as text, whatever their type. A missing one is empty."""
        return as_strings(self.frame.get_column(self.find(name))).fill_null("").to_list()

    def find(self, name: str) -> str:
        """The exact name of the column that the user calls `name`."""
        return choose(name, self.frame.columns, "column", self.name)

    def select(self, column: str | None) -> "Table":
        """Set the column of texts: the one named, or else the plain choice."""
        if column is None:
            samples = {name: Sample().add(cells) for name, cells in unnamed(self.frame).items()}
            column = text_column(samples, self.name)
        self.column = self.find(column)
        for row in self.damaged.get(self.column, []):
            self.problems.setdefault(row, "unreadable: damaged characters")
        texts = as_strings(self.frame.get_column(self.column))
        for row in texts.is_in(_ERRORS.split()).arg_true():
            self.problems.setdefault(row, "unreadable: a spreadsheet's error in place of the text")
        for row in (texts.str.len_chars() > MOST_CHARACTERS).arg_true():
            self.problems.setdefault(row, TOO_LONG)
        return self

    def slices(self, height: int) -> Iterator["Table"]:
        """The table in parts: one at least."""
        for start in range(0, self.frame.height or 1, height):
            rows = range(start, start + height)
            yield replace(
                self,
                frame=self.frame.slice(start, height),
                row_numbers=self.row_numbers[start : rows.stop],
                problems={at - start: self.problems[at] for at in rows if at in self.problems},
                first_row=start,
                damaged={},
            )


def damage_notes(name: str, cells: int) -> list[str]:
    note = (
        f"{name} has damaged characters, now \ufffd, in {counted(cells, 'cell')}: {NAME_ENCODING}"
    )
    return [note] if cells else []


def joined(parts: Sequence[Table]) -> Table:
    """The table that `parts` are the parts of."""
    starts = accumulate((part.frame.height for part in parts), initial=0)
    placed = zip(starts, parts, strict=False)
    return replace(
        parts[0],
        frame=pl.concat([part.frame for part in parts]),
        row_numbers=[number for part in parts for number in part.row_numbers],
        problems={start + at: why for start, part in placed for at, why in part.problems.items()},
        total_rows=0,
        damaged={},
    )


def labels_of(table: Table, column: str | None, usual: str | None = None) -> tuple[str, list[str]]:
    """The name of the labels, and one for each row. With no `column`, `usual` is tried first."""
    if table.is_folder:
        parts = [path.split("/") for path in table.strings("file")]
        if all(len(part) == 1 for part in parts):
            raise TatparyaError(f"{table.name} has no class folders: make a folder for each class")
        return column or "topic", [part[0] if len(part) > 1 else "" for part in parts]
    column = table.find(column) if column else _label_column(table, usual)
    if column == table.column:
        raise TatparyaError(
            f"{column!r} cannot be both the text and the label: check --column and --label"
        )
    return column, table.strings(column)


def places_of(table: Table) -> list[str]:
    """Where the user finds each row."""
    return table.strings("file") if table.is_folder else [f"row {n}" for n in table.row_numbers]


def _label_column(table: Table, usual: str | None) -> str:
    others = [name for name in table.frame.columns if name != table.column]
    if not others:
        raise TatparyaError(f"{table.name} has one column: it needs another with the labels")
    for wanted in ([usual] if usual else [], _LABEL_NAMES):
        named = [name for name in others if any(same_name(name, each) for each in wanted)]
        if len(named) == 1:
            return named[0]
    raise TatparyaError(
        f"which column of {table.name} holds the labels? Give --label with one of {listed(others)}"
    )

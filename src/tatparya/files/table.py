"""A table as it was read, and its column of texts."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import accumulate
from typing import Any

import polars as pl

from tatparya.files.cells import as_strings, distinct_names, repaired_column, unnamed
from tatparya.files.names import choose
from tatparya.files.text_column import Wordiness, plain_column
from tatparya.text.limits import MOST_CHARACTERS, TOO_LONG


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
        return cls(name, pl.DataFrame(made), row_numbers, damaged=damaged)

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
            words = {name: Wordiness().add(c).mean for name, c in unnamed(self.frame).items()}
            column = plain_column(words, self.name)
        self.column = self.find(column)
        for row in self.damaged.get(self.column, []):
            self.problems.setdefault(row, "unreadable: damaged characters")
        lengths = as_strings(self.frame.get_column(self.column)).str.len_chars()
        for row in (lengths > MOST_CHARACTERS).arg_true():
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

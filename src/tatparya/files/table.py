"""A table as it was read, and its column of texts."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.files.cells import DAMAGED, as_strings, column_of, distinct_names, repaired, unnamed
from tatparya.files.names import choose, is_text_word, listed, means_text, same_name

_SAMPLE = 1000
# A column is plainly the text if its cells have this many times the words of any other's.
_LEAD = 2.5


@dataclass
class Table:
    """Every row and column of an input.

    `row_numbers` are the rows' numbers in the user's file, `problems` holds a status for the
    position of each unreadable row, and `notes` tell the user what was assumed or left out.
    """

    name: str
    frame: pl.DataFrame
    row_numbers: Sequence[int]
    problems: dict[int, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    is_folder: bool = False
    has_header: bool = True
    column: str = ""
    _damaged: dict[str, list[int]] = field(default_factory=dict, repr=False)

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
            try:
                made[title] = column_of(cells)
            except UnicodeEncodeError:
                damaged[title] = [
                    row for row, c in enumerate(cells) if type(c) is str and DAMAGED.search(c)
                ]
                made[title] = column_of([repaired(c) if type(c) is str else c for c in cells])
        return cls(name, pl.DataFrame(made), row_numbers, _damaged=damaged)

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
        self.column = self._plain_column() if column is None else self.find(column)
        for row in self._damaged.get(self.column, []):
            self.problems.setdefault(row, "unreadable: damaged characters")
        return self

    def _plain_column(self) -> str:
        names = self.frame.columns
        if len(names) == 1:
            return names[0]
        words = {name: _mean_words(cells) for name, cells in unnamed(self.frame).items()}
        most = max(words.values())
        rivals = [name for name in names if words[name] * _LEAD > most or not most]
        named = [name for name in names if means_text(name) and (words[name] or most < 2)]
        # A column such as `review` may hold labels while another holds the prose.
        likely = [name for name in named if name in rivals or most < 3 or same_name(name, "text")]
        for choice in (likely, list(filter(is_text_word, likely))):
            if len(choice) == 1:
                return choice[0]
        if len(rivals) == 1 and not named and (most >= 2 or sum(map(bool, words.values())) == 1):
            return rivals[0]
        raise TatparyaError(
            f"which column of {self.name} holds the text? Give --column with one of "
            f"{listed(sorted(names, key=lambda name: -words[name]))}"
        )


def _mean_words(column: pl.Series) -> float:
    """The mean number of words in the cells that hold any."""
    if column.dtype not in (pl.String, pl.Object, pl.Categorical, pl.Enum):
        return 0
    filled = column.drop_nulls()
    sample = filled[:: len(filled) // _SAMPLE + 1].to_list()
    texts = pl.Series([cell[:_SAMPLE] for cell in sample if type(cell) is str], dtype=pl.String)
    counts = texts.str.count_matches(r"(?:^|\s)[\pP\pS]*\pL").to_numpy()
    return float(counts[counts > 0].mean()) if counts.any() else 0

"""From rows of cells to a table: finding the header below any title, or that there is none."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from statistics import median_high
from typing import Any

from tatparya.errors import TatparyaError
from tatparya.files.cells import cell_text
from tatparya.files.names import is_text_word, means_text, same_name
from tatparya.files.pieces import Piece, Rows, check_size
from tatparya.files.table import Table

Row = Sequence[Any]

SAMPLE = 200
_TITLE_ROWS = 10
_FIGURE = re.compile(r"[-+₹$]?\d[-+\d.,:/ TZ%]*")


def filled(row: Row) -> int:
    return sum(cell is not None and cell != "" for cell in row)


def names_text(row: Row, column: str | None) -> bool:
    """Does the row hold the name of the column of texts?"""
    return any(
        is_text_word(cell) or (column and not column.isdecimal() and same_name(cell, column))
        for cell in row
        if isinstance(cell, str)
    )


def _is_figure(cell: Any) -> bool:
    return cell is not None and bool(not isinstance(cell, str) or _FIGURE.fullmatch(cell.strip()))


def is_header(row: Row, below: Sequence[Row], column: str | None) -> bool:
    """Does a row name the columns of the rows below it, or is it one more of them?"""
    if names_text(row, column):
        return True
    votes = 0
    for cell, cells in zip(row, zip_longest(*below), strict=False):
        if cell is None or cell == "":
            continue
        if 2 * sum(map(_is_figure, cells)) > filled(cells):
            votes += -1 if _is_figure(cell) else 1
        elif cell in cells and len(row) > 1:
            votes -= 1
    if votes:
        return votes > 0
    names = [cell_text(cell).strip() for cell in row if cell is not None and cell != ""]
    if len(names) == 1 and (not below or filled(below[0]) == 1):
        return means_text(names[0]) or (names[0].isascii() and names[0].isidentifier())
    return not any(map(_is_figure, names)) and all(
        len(name.split()) <= 3 or name.endswith(("?", ":")) for name in names
    )


def find_header(rows: Sequence[Row], column: str | None) -> tuple[int, bool]:
    """The position of the table's first row, and whether that row is a header."""
    used = list(islice((at for at, row in enumerate(rows) if filled(row)), SAMPLE))
    sample = [rows[at] for at in used]
    counts = [filled(row) for row in sample]
    usual = median_high(counts)
    for at, count in enumerate(counts[:_TITLE_ROWS]):
        set_apart = at > 0 and used[at] > used[at - 1] + 1
        widest_yet = count + set_apart > max(counts[:at], default=0)
        wider_follows = count == 1 and max(counts[at:][:3]) > 1 and usual > 1
        if widest_yet and not wider_follows and names_text(sample[at], column):
            return used[at], True
    for at, count in enumerate(counts[:_TITLE_ROWS]):
        if count >= usual:
            for first in range(at, -1, -1):
                if is_header(sample[first], sample[first + 1 :], column):
                    return used[first], True
            break
    return used[0], is_header(sample[0], sample[1:], column)


@dataclass(frozen=True)
class Heading:
    """A grid's header, if it has one, and the number of its first row of data."""

    cells: Row | None
    first_number: int
    notes: list[str]

    @classmethod
    def find(
        cls, name: str, rows: Sequence[Row], numbers: Sequence[int], column: str | None
    ) -> "Heading":
        if not any(map(filled, rows)):
            raise TatparyaError(f"{name} is empty")
        first, has_header = find_header(rows, column)
        number = numbers[first]
        if not has_header:
            return cls(None, number, [f"{name} has no header: its first row is read as data"])
        note = f"the header is row {number}; the rows above it are left out"
        return cls(rows[first], number + 1, [note] * any(map(filled, rows[:first])))

    def rows(self, name: str, size: int, pieces: Callable[[], Iterator[Piece]]) -> Rows:
        check_size(name, 0, len(self.cells or ()))
        return Rows(name, size, pieces, self._titles, self.notes, self.cells is not None)

    def _titles(self, used: dict[int, bool]) -> dict[int, Any]:
        """A column with neither a name nor a cell is left out."""
        pairs = zip_longest(self.cells or (), range(len(used)))
        titles = {at: name for at, (name, _) in enumerate(pairs) if filled([name]) or used.get(at)}
        return dict.fromkeys(titles, "text") if self.cells is None and len(titles) == 1 else titles


def piece_of(rows: Sequence[Row], numbers: Sequence[int]) -> Piece:
    return Piece.of(numbers, enumerate(zip_longest(*rows)))


def table_of(name: str, rows: Sequence[Row], column: str | None) -> Table:
    """The table in a whole sheet's rows."""
    numbers = range(1, len(rows) + 1)
    heading = Heading.find(name, rows, numbers, column)
    body = slice(heading.first_number - 1, None)
    return heading.rows(name, 0, lambda: iter([piece_of(rows[body], numbers[body])])).whole()

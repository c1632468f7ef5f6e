"""Finding a table's header: below any title, over several rows, or not there at all."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, zip_longest
from statistics import median_high
from typing import Any

from tatparya.errors import TatparyaError
from tatparya.files.cells import cell_text
from tatparya.files.columns import is_text_word, means_text, names_writer, same_name
from tatparya.files.pieces import Piece, Rows, check_size

Row = Sequence[Any]

_SAMPLE, _TITLE_ROWS = 200, 10
_FIGURE = re.compile(r"[-+₹$]?\d[-+\d.,:/ TZ%]*")
_QUALTRICS = re.compile(r"""\{["']ImportId["']""")


def filled(row: Row) -> int:
    return sum(cell is not None and cell != "" for cell in row)


def first_rows(rows: Iterable[Row]) -> dict[int, Row]:
    """The first rows that hold anything, by their numbers."""
    numbered = ((number, row) for number, row in enumerate(rows, 1) if filled(row))
    return dict(islice(numbered, _SAMPLE))


def names_text(row: Row, column: str | None) -> bool:
    """Does the row hold the name of the column of texts?"""
    return any(
        is_text_word(cell) or (column and not column.isdecimal() and same_name(cell, column))
        for cell in row
        if isinstance(cell, str)
    )


def _is_figure(cell: Any) -> bool:
    return cell is not None and bool(not isinstance(cell, str) or _FIGURE.fullmatch(cell.strip()))


def _is_header(row: Row, below: Sequence[Row]) -> bool:
    """Does a row name the columns of the rows below it, or is it one more of them?"""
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
        name = names[0]
        return (means_text(name) and name.count(" ") < 2) or (
            name.isascii() and name.isidentifier()
        )
    if any(map(_is_figure, names)):
        return False
    return any(map(names_writer, names)) or all(
        len(name.split()) <= 3 or name.endswith(("?", ":")) for name in names
    )


def _without_labels(row: Row, below: Sequence[Row]) -> Row:
    """The cells that are not common in their columns, as the label "complaint" may be."""
    others = [other for other in below if other != row]
    columns = zip_longest(row, zip_longest(*others), fillvalue=())
    return [cell for cell, cells in columns if cells.count(cell) <= max(len(others) / 10, 1)]


def find_header(sample: dict[int, Row], column: str | None) -> tuple[int, bool]:
    """The position in `sample` of the table's first row, and whether that row is a header."""
    numbers, rows = list(sample), list(sample.values())
    counts = [filled(row) for row in rows]
    usual, named = median_high(counts), []
    for at, count in enumerate(counts[:_TITLE_ROWS]):
        widest_above = max(counts[:at], default=0)
        # Below a header, a cell that says "Review" is a value.
        is_data = widest_above > max(count / 2, 1) and any(map(_is_figure, rows[at]))
        named.append(not is_data and names_text(_without_labels(rows[at], rows[at + 1 :]), column))
        set_apart = at > 0 and numbers[at] > numbers[at - 1] + 1
        wider_follows = count == 1 and max(counts[at:][:3]) > 1 and usual > 1
        if named[at] and count + set_apart > widest_above and not wider_follows:
            return at, True
    full = next((at for at, count in enumerate(counts[:_TITLE_ROWS]) if count >= usual), 0)
    for at in range(full, -1, -1):
        if named[at] or _is_header(rows[at], rows[at + 1 :]):
            return at, True
    return 0, False


def _names_groups(row: Row, below: Row) -> bool:
    """A row of merged cells names groups of columns, and the fuller row below names each."""
    if filled(below) <= filled(row) or any(map(_is_figure, below)):
        return False
    return any(upper and upper == lower for upper, lower in zip(row, below, strict=False))


def _names_answers(row: Row, above: Row) -> bool:
    """SurveyMonkey's second row says what kind of answer each question takes."""
    kinds = {cell_text(cell).strip().casefold() for cell in row}
    below_questions = filled(above) > 2 and filled(above[:1]) > filled(row[:1])
    return "open-ended response" in kinds or ("response" in kinds and below_questions)


def _further_rows(header: Row, below: Sequence[Row]) -> int:
    """How many rows below the header name the columns again, as survey tools' exports do."""
    for at, row in enumerate(below[:2]):
        if any(_QUALTRICS.search(cell_text(cell)) for cell in row):
            return at + 1
    if not below or any(map(_is_figure, below[0])):
        return 0
    row, rest = below[0], below[1:]
    if _names_answers(row, header):
        return 1
    repeats = over_figures = 0
    for name, cell, cells in zip(header, row, zip_longest(*rest), strict=False):
        # A ticked box may hold its column's name, but then other rows do too.
        if isinstance(name, str) and isinstance(cell, str) and cell.strip() and cell not in cells:
            repeats += same_name(name, cell) or (is_text_word(name) and is_text_word(cell))
            over_figures += sum(map(_is_figure, cells)) == filled(cells) > 1
    return int(repeats > 1 or (repeats > 0 and over_figures > 0))


@dataclass(frozen=True)
class Header:
    """A table's names, if it has any, and the number of its first row of data."""

    cells: Row | None
    first_number: int
    notes: list[str]

    @classmethod
    def find(cls, name: str, sample: dict[int, Row], column: str | None) -> "Header":
        if not sample:
            raise TatparyaError(f"{name} is empty")
        numbers, rows = list(sample), list(sample.values())
        first, has_header = find_header(sample, column)
        if not has_header:
            return cls(None, numbers[0], [f"{name} has no header: its first row is read as data"])
        if first + 1 < len(rows) and _names_groups(rows[first], rows[first + 1]):
            first += 1
        if first and filled(rows[first - 1]) > 1 and _names_answers(rows[first], rows[first - 1]):
            first -= 1
        cells, notes = rows[first], []
        if first:
            notes.append(f"the header is row {numbers[first]}; the rows above it are left out")
        last = first + _further_rows(cells, rows[first + 1 :])
        if last > first:
            cells = [upper or lower for upper, lower in zip_longest(cells, rows[first + 1])]
            notes.append(f"rows {numbers[first]} to {numbers[last]} are the header")
        return cls(cells, numbers[last] + 1, notes)

    def rows(self, name: str, size: int, pieces: Callable[[], Iterator[Piece]]) -> Rows:
        check_size(name, 0, len(self.cells or ()))
        return Rows(name, size, pieces, self._titles, self.notes, self.cells is not None)

    def _titles(self, used: dict[int, bool]) -> dict[int, Any]:
        """A column with neither a name nor a cell is left out."""
        pairs = zip_longest(self.cells or (), range(len(used)))
        titles = {at: name for at, (name, _) in enumerate(pairs) if filled([name]) or used.get(at)}
        return dict.fromkeys(titles, "text") if self.cells is None and len(titles) == 1 else titles

"""From rows of cells to a table: finding the header below any title, or that there is none."""

import re
from collections.abc import Sequence
from itertools import islice, zip_longest
from statistics import median_high
from typing import Any

from tatparya.errors import TatparyaError
from tatparya.files.cells import cell_text
from tatparya.files.names import is_text_word, means_text, same_name
from tatparya.files.table import Table

Row = Sequence[Any]

SAMPLE = 200
MOST_COLUMNS = 16_384
MOST_CELLS = 100_000_000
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


def table_of(
    name: str, rows: Sequence[Row], numbers: Sequence[int], column: str | None, split: bool = False
) -> Table:
    """`split` says that the cells were split at separators, so that a row can have too many."""
    if not any(map(filled, rows)):
        raise TatparyaError(f"{name} is empty")
    first, has_header = find_header(rows, column)
    header = list(rows[first]) if has_header else []
    body = rows[first + has_header :]
    width = max(len(header), *map(len, body), 1)
    check_size(name, len(body), width)
    columns = list(zip_longest(*body))
    columns += [(None,) * len(body)] * (width - len(columns))
    titles = header + [None] * (width - len(header))
    kept = [at for at in range(width) if filled([titles[at]]) or filled(columns[at])]
    if not has_header and len(kept) == 1:
        titles[kept[0]] = "text"
    table = Table.of(
        name,
        [titles[at] for at in kept],
        [columns[at] for at in kept],
        numbers[first + has_header :],
    )
    if split and has_header and width > len(header):
        status = "unreadable: more cells than the header has (a separator outside quotes?)"
        table.problems = {at: status for at, row in enumerate(body) if filled(row[len(header) :])}
    table.has_header = has_header
    if not has_header:
        table.notes.append(f"{name} has no header: its first row is read as data")
    elif any(map(filled, rows[:first])):
        table.notes.append(f"the header is row {numbers[first]}; the rows above it are left out")
    return table


def check_size(name: str, height: int, width: int) -> None:
    if width > MOST_COLUMNS or height * width > MOST_CELLS:
        raise TatparyaError(
            f"{name} has {height:,} rows of {width:,} columns: "
            f"the limits are {MOST_COLUMNS:,} columns and {MOST_CELLS:,} cells"
        )

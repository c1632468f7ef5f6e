"""The first rows of `analyze`, for a person at a terminal."""

from typing import Any

import polars as pl

from tatparya.cli.terminal import ROWS_SHOWN, one_line, print_fitted, say
from tatparya.files.table import Table
from tatparya.pipeline.annotation import FIRST_ROW
from tatparya.tasks.status import OK

# These stand side by side. The text and each other result get a line below them.
_SHORT = {
    "language": "language",
    "sentiment": "sentiment",
    "sentiment_score": "score",
    "sarcasm": "sarcasm",
    "topic": "topic",
}


class TerminalTable:
    def __init__(self) -> None:
        self._header: list[str] = []
        self._rows: list[tuple[list[str], list[str]]] = []
        self._total = 0

    def add(self, table: Table, added: pl.DataFrame) -> None:
        short = [name for name in added.columns if name in _SHORT]
        self._header = ["file" if table.is_folder else "row", *map(_SHORT.__getitem__, short)]
        names = table.strings("file") if table.is_folder else range(FIRST_ROW + self._total, 2**63)
        first = added.head(ROWS_SHOWN - len(self._rows)).iter_rows(named=True)
        for name, text, row in zip(names, table.texts, first, strict=False):
            cells = [_shown(value) for value in (name, *map(row.pop, short))]
            self._rows.append((cells, [_shown(text), *_details(row)]))
        self._total += added.height

    def show(self) -> None:
        columns = zip(self._header, *(cells for cells, _ in self._rows), strict=True)
        widths = [max(map(len, column)) for column in columns]
        for cells, lines in [(self._header, []), *self._rows]:
            print_fitted("  ".join(map(str.ljust, cells, widths)).rstrip(), "bold")
            for line in filter(None, lines):
                print_fitted(f"     {line}")
        if self._total > ROWS_SHOWN:
            say(f"The first {ROWS_SHOWN} rows are shown; -o FILE writes all.")


def _details(row: dict[str, Any]) -> list[str]:
    if row["status"] == OK:
        row = row | {"status": None}
    return [f"{name.replace('_', ' ')}: {_shown(value)}" for name, value in row.items() if value]


def _shown(value: object) -> str:
    return one_line("" if value is None else str(value))

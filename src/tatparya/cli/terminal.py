"""Messages, progress and tables for a person at a terminal."""

import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from tatparya.text.normalize import normalize

ROWS_SHOWN = 50
_CHARACTERS_SHOWN = 120


def say(*messages: str) -> None:
    for message in messages:
        print(message, file=sys.stderr)


@contextmanager
def progress(name: str, total: int | None = None) -> Iterator[Callable[..., None]]:
    """Give a function of how much is done, and of how much, which moves a bar on a terminal."""
    if not sys.stderr.isatty():
        yield lambda done, total=None: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(name, total=total)
        yield lambda done, total=None: bar.update(task, completed=done, total=total)


def one_line(text: str, most: int = _CHARACTERS_SHOWN) -> str:
    """The start of a text, with nothing in it that a terminal would act on."""
    text = " ".join(normalize(text).split())
    text = "".join(c for c in text[: most + 1] if not "\x7f" <= c <= "\x9f")
    return text if len(text) <= most else f"{text[:-1]}…"


def print_table(header: Sequence[str], rows: Sequence[Sequence[Any]], total: int) -> None:
    """The first of `total` rows."""
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    def cell(value: object) -> Text:
        return Text(one_line("" if value is None else str(value)))

    grid = Table(box=None)
    for name in header:
        grid.add_column(cell(name.replace("_", " ")), overflow="fold")
    for row in rows[:ROWS_SHOWN]:
        grid.add_row(*map(cell, row))
    Console().print(grid)
    if total > ROWS_SHOWN:
        print(f"The first {ROWS_SHOWN} rows are shown; -o FILE writes all.", file=sys.stderr)

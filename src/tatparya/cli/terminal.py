"""Messages, progress and lines for a person at a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from tatparya.text.normalize import normalize

ROWS_SHOWN = 50
_CHARACTERS_SHOWN = 120


def say(*messages: str) -> None:
    for message in messages:
        print(message, file=sys.stderr)


@contextmanager
def progress(
    name: str, total: int | None = None, then: str | None = None
) -> Iterator[Callable[..., None]]:
    """Give a function of how much is done, and of how much, which moves a bar on a terminal.

    Once the count is full, the bar is named `then`. With nothing to count, it shows only the time.
    """
    if not sys.stderr.isatty():
        yield lambda done, total=None: None
        return
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TimeElapsedColumn, TimeRemainingColumn

    class Left(TimeRemainingColumn):
        def render(self, task: Any) -> Any:
            return super().render(task) if task.total else TimeElapsedColumn().render(task)

    columns = "{task.description}", BarColumn(), Left(), "{task.fields[count]}"
    with Progress(
        *columns, console=Console(stderr=True), transient=True, redirect_stdout=False
    ) as bar:
        task = bar.add_task(name, total=total, count=f"0 of {total:,}" if total else "")

        def advance(done: int, total: int | None = total) -> None:
            count = f"{done:,} of {total:,}" if total else f"{done:,}"
            bar.update(task, completed=done, total=total, count=count)
            if then and done == total:
                bar.update(task, visible=False)
                bar.add_task(then, total=None, count="")

        yield advance


def one_line(text: str, most: int = _CHARACTERS_SHOWN) -> str:
    """The start of a text, with nothing in it that a terminal would act on."""
    text = " ".join(normalize(text).split())
    text = "".join(c for c in text[: most + 1] if not "\x7f" <= c <= "\x9f")
    return text if len(text) <= most else f"{text[:-1]}…"


def print_fitted(line: str, style: str = "") -> None:
    """On a terminal, a line ends at the screen's edge."""
    if not sys.stdout.isatty():
        return print(line)
    import rich
    from rich.text import Text

    return rich.get_console().print(Text(line, style), no_wrap=True, overflow="ellipsis")

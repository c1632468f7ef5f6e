"""Copies in a collection: `sketch` each batch of texts, then `resolve` all the sketches."""

from collections.abc import Callable, Iterable, Sequence
from importlib import import_module

import polars as pl

from tatparya.tasks.duplicates.collector import Collector
from tatparya.tasks.duplicates.result import KINDS, Duplicates, Pair, Passage
from tatparya.tasks.duplicates.wording import wordings
from tatparya.text.tokens import Batch, as_text, batches

__all__ = [
    "KINDS",
    "SKETCH_VERSION",
    "Collector",
    "Duplicates",
    "Pair",
    "Passage",
    "find",
    "resolve",
    "sketch",
]

SKETCH_VERSION = 0


def sketch(batch: Batch, accurate: bool = False) -> pl.DataFrame:
    """A small row for each text, which depends on that text alone. Its columns are private."""
    return pl.DataFrame({"identity": wordings(batch).identities})


def resolve(
    sketches: pl.DataFrame,
    texts: Callable[[list[int]], Sequence[str]],
    old_from: int | None = None,
    accurate: bool = False,
    map: Callable = map,
) -> Duplicates:
    """The copies among the sketched texts, or between those before and from `old_from`.

    `texts` gives the texts at some rising positions. `map` gives its results in order.
    """
    collector = Collector()
    for start in range(0, len(sketches), 20_000):
        collector.add(Batch(texts(list(range(start, min(start + 20_000, len(sketches)))))))
    return collector.result(old_from)


def find(
    texts: Iterable[object],
    against: Iterable[object] | None = None,
    method: str | None = None,
    accurate: bool = False,
) -> Duplicates:
    new = [as_text(text) for text in texts]
    old = None if against is None else [as_text(text) for text in against]
    if method == "hbtsg":
        return import_module("tatparya.tasks.hbtsg").duplicates(new, old)
    every = new + (old or [])
    if not every:
        return Duplicates([], [])
    sketches = pl.concat(sketch(batch, accurate) for batch in batches(every))
    old_from = None if old is None else len(new)
    return resolve(sketches, lambda rows: [every[row] for row in rows], old_from, accurate)

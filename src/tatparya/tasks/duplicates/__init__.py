"""Copies in a collection: `sketch` each batch of texts, then `resolve` all the sketches."""

from collections.abc import Iterable
from importlib import import_module

import polars as pl

from tatparya.parallel import ordered
from tatparya.tasks.duplicates.result import KINDS, Duplicates, Pair, Passage
from tatparya.tasks.duplicates.search import resolve
from tatparya.tasks.duplicates.sketches import SKETCH_VERSION, sketch
from tatparya.text.tokens import Batch, as_text, chunks

__all__ = ["KINDS", "SKETCH_VERSION", "Duplicates", "Pair", "Passage", "find", "resolve", "sketch"]

_BATCH_CHARACTERS = 4_000_000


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
    parts = chunks(every, _BATCH_CHARACTERS, _BATCH_CHARACTERS)
    sketches = pl.concat(ordered(lambda part: sketch(Batch(part)), parts))
    old_from = None if old is None else len(new)
    return resolve(sketches, lambda rows: [every[row] for row in rows], old_from, accurate, ordered)

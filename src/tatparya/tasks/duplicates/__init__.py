"""Copies in a collection: `sketch` each batch of texts, then `resolve` all the sketches."""

from collections.abc import Callable, Iterable

import polars as pl

from tatparya.parallel import ordered
from tatparya.tasks import paper
from tatparya.tasks.duplicates.copies import marked
from tatparya.tasks.duplicates.judge import Texts
from tatparya.tasks.duplicates.result import KINDS, Duplicates, Pair, Passage
from tatparya.tasks.duplicates.search import similar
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
    every, old_from = new + (old or []), None if old is None else len(new)

    def fetch(rows: list[int]) -> list[str]:
        return [every[row] for row in rows]

    if method:
        return marked(paper(method).duplicates(new, old), fetch, old_from)
    if not every:
        return Duplicates([], [])
    parts = chunks(every, _BATCH_CHARACTERS, _BATCH_CHARACTERS)
    sketches = pl.concat(ordered(lambda part: sketch(Batch(part)), parts))
    return resolve(sketches, fetch, old_from, accurate, ordered)


def resolve(
    sketches: pl.DataFrame,
    texts: Texts,
    old_from: int | None = None,
    accurate: bool = False,
    map: Callable = map,
) -> Duplicates:
    """Copies and similar texts among those sketched, or between those before and from `old_from`.

    `texts` gives the texts at some rising positions. `map` gives its results in order.
    """
    return marked(similar(sketches, texts, old_from, accurate, map), texts, old_from, map)

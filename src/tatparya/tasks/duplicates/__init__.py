"""Copies in a collection: `sketch` each batch of texts, then `resolve` all the sketches."""

from collections.abc import Callable, Iterable, Sequence

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.notebook import is_column
from tatparya.parallel import Map, ordered
from tatparya.tasks import paper, status
from tatparya.tasks.duplicates.copies import marked
from tatparya.tasks.duplicates.result import KINDS, Duplicates, Pair, Passage
from tatparya.tasks.duplicates.search import similar
from tatparya.tasks.duplicates.sketches import SKETCH_VERSION, sketch
from tatparya.tasks.task import (
    ACCURATE,
    METHOD,
    Comparison,
    Fetch,
    Option,
    Part,
    Task,
    Texts,
    is_many,
)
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
    texts: Fetch,
    old_from: int | None = None,
    accurate: bool = False,
    map: Callable = map,
) -> Duplicates:
    """Copies and similar texts among those sketched, or between those before and from `old_from`.

    `texts` gives the texts at some rising positions. `map` gives its results in order.
    """
    return marked(similar(sketches, texts, old_from, accurate, map), texts, old_from, map)


def _sketches(part: Part) -> pl.DataFrame:
    # Rows whose letters are lost look alike without being copies.
    legible = pl.col("status").is_in([status.OK, status.UNSUPPORTED])
    return part(["sketch", "status"]).select("sketch", legible=legible)


def _compare(parts: Sequence[Part], texts: Fetch, accurate: bool, each: Map) -> pl.DataFrame:
    rows = pl.concat(each(_sketches, parts))
    found = resolve(rows["sketch"].struct.unnest(), texts, accurate=accurate, map=each)
    links = pl.DataFrame(found.columns(len(rows)))
    other = links["duplicate_of"].fill_null(links["similar_to"])
    kept = rows["legible"] & rows["legible"].gather(other).fill_null(True)
    links = links.select(pl.when(kept).then(pl.all()))
    return links.with_columns(pl.col("stock").fill_null(False))


def duplicates(
    texts: Texts, against: Texts | None = None, *, method: str | None = None, accurate: bool = False
) -> Duplicates:
    """Find the copies and the similar texts in a collection.

    Parameters
    ----------
    texts
        The collection.
    against
        Older texts. Each text is then compared with these alone.
    method
        hbtsg, in place of the default.
    accurate
        Use the contextual encoder, which is fetched once.
    """
    method = TASK.check(method)
    if not is_many(texts) or not (against is None or is_many(against)):
        raise TatparyaError("duplicates compares many texts: give a list of them")
    new = texts if is_column(texts) else list(texts)
    old = against if against is None or is_column(against) else list(against)
    found = find(new, old, method, accurate)
    found.remember(new, old)
    return found


TASK = Task(
    name="duplicates",
    function=duplicates,
    collective=True,
    options=(Option("against", Texts), METHOD, ACCURATE),
    methods=("hbtsg",),
    needs=("status",),
    gives=("duplicate_of", "similar_to"),
    details=("duplicate_kind", "stock"),
    comparison=Comparison(lambda batch, _: {"sketch": sketch(batch).to_struct()}, _compare),
)

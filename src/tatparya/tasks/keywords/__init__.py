"""The phrases that a text is about."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from numbers import Integral
from typing import TYPE_CHECKING, Any

from tatparya.errors import TatparyaError
from tatparya.notebook.frames import Layout
from tatparya.notebook.results import Parts
from tatparya.tasks import paper
from tatparya.tasks.keywords import ranking
from tatparya.tasks.keywords.selection import Keyword, Phrase, Selection, select
from tatparya.tasks.legibility import without_faults
from tatparya.tasks.spread import over_batches
from tatparya.tasks.task import ACCURATE, METHOD, Option, Task, Texts, is_many, one_or_many
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    import polars as pl

__all__ = ["Keyword", "Phrase", "check_top", "columns", "describe", "run", "top_phrases"]

_TOP = 10


def check_top(top: int) -> None:
    if not isinstance(top, Integral) or top < 1:
        raise TatparyaError(f"top must be a whole number of at least 1, not {top!r}")


def _selection(batch: Batch, method: str | None, accurate: bool, top: int) -> Selection:
    if method or accurate:  # The encoder is spared what cannot be read.
        batch = without_faults(batch)
    if method:
        return paper(method).keywords(batch, top)
    if accurate:
        from tatparya.tasks.keywords import contextual_ranking

        return select(batch, contextual_ranking.shipped(), top)
    return select(batch, ranking.shipped(), top)


def run(
    batch: Batch, method: str | None = None, accurate: bool = False, top: int = _TOP
) -> list[list[Keyword]]:
    check_top(top)
    return _selection(batch, method, accurate, top).results()


def describe(result: list[Keyword]) -> str:
    return "; ".join(keyword.base for keyword in result)


def columns(batch: Batch, accurate: bool, method: str | None = None) -> dict[str, pl.Series]:
    return {"keywords": _selection(batch, method, accurate, _TOP).column()}


@one_or_many
def keywords(
    text: Any, top: int = _TOP, *, method: str | None = None, accurate: bool = False
) -> Parts[Keyword]:
    """Give the phrases that a text is about, best first, each with the places where it stands.

    Parameters
    ----------
    text
        One text, or many.
    top
        The most phrases to give.
    method
        hbtsg, in place of the default.
    accurate
        Use the contextual encoder, which is fetched once.
    """
    return TASK.apply(text, top=top, method=method, accurate=accurate)


def top_keywords(
    texts: Texts, top: int = _TOP, *, method: str | None = None, accurate: bool = False
) -> list[Phrase]:
    """Give the phrases that run through many texts, each with the positions of those that have it.

    Parameters
    ----------
    texts
        The collection.
    top
        The most phrases to give.
    method
        hbtsg, in place of the default.
    accurate
        Use the contextual encoder, which is fetched once.
    """
    import polars as pl

    method = TASK.check(method)
    check_top(top)
    if not is_many(texts):
        raise TatparyaError("top_keywords reads many texts: for one, use keywords")

    def column(batch: Batch) -> pl.Series:
        return columns(batch, accurate, method)["keywords"]

    parts = list(over_batches(column, texts, threads=not (accurate or method)))
    return top_phrases(pl.concat(parts), top) if parts else []


def top_phrases(
    results: Sequence[list[Keyword]] | pl.Series, top: int = _TOP, rows: Iterable[int] | None = None
) -> list[Phrase]:
    """The leading phrases of all rows, or of those given; the one in most rows comes first.

    `results` are each row's keywords, as objects or as the `keywords` column of an analysis.
    """
    from tatparya.tasks.keywords.leading import leading_phrases  # Polars is slow to import.

    return leading_phrases(results, top, rows)


TASK = Task(
    name="keywords",
    function=keywords,
    run=run,
    options=(Option("top", int, limits=(1, 1000)), METHOD, ACCURATE),
    methods=("hbtsg",),
    describe=describe,
    layout=lambda: Layout.of(Keyword, "text", "score"),
    needs=("status",),
    gives=("keywords",),
    columns=columns,
    cell=lambda phrases: phrases.list.join("; "),
    only_if_read=True,
)
TOP_KEYWORDS = Task(
    name="top_keywords",
    function=top_keywords,
    collective=True,
    options=TASK.options,
    methods=TASK.methods,
)

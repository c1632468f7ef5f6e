"""The phrases that a text is about."""

from __future__ import annotations

from importlib import import_module
from numbers import Integral
from typing import TYPE_CHECKING, Any

from tatparya.errors import TatparyaError
from tatparya.tasks import paper
from tatparya.tasks.keywords import ranking
from tatparya.tasks.keywords.selection import Keyword, Selection, select
from tatparya.tasks.legibility import without_faults
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    import polars as pl

    from tatparya.tasks.keywords.collection import Phrase, top_phrases

__all__ = ["Keyword", "Phrase", "check_top", "columns", "describe", "run", "top_phrases"]

_TOP = 10


def check_top(top: int) -> None:
    if not isinstance(top, Integral) or top < 1:
        raise TatparyaError(f"top must be a whole number of at least 1, not {top!r}")


def _selection(batch: Batch, method: str | None, accurate: bool, top: int) -> Selection:
    batch = without_faults(batch)
    if method:
        return paper(method).keywords(batch, top)
    if accurate:
        from tatparya.tasks.keywords import meaning

        return select(batch, meaning.shipped(), top)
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


def __getattr__(name: str) -> Any:
    """A collection needs polars, which is slow to import."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.collection"), name)

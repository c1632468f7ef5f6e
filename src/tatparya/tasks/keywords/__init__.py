"""The phrases that a text is about."""

from numbers import Integral

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.tasks.keywords import ranking
from tatparya.tasks.keywords.collection import Phrase, top_phrases
from tatparya.tasks.keywords.selection import Keyword, select
from tatparya.text.tokens import Batch

__all__ = ["Keyword", "Phrase", "columns", "describe", "run", "top_phrases"]


def run(
    batch: Batch, method: str | None = None, accurate: bool = False, top: int = 10
) -> list[list[Keyword]]:
    if not isinstance(top, Integral) or top < 1:
        raise TatparyaError(f"top must be a whole number of at least 1, not {top!r}")
    return select(batch, ranking.shipped(), top)


def describe(result: list[Keyword]) -> str:
    return "; ".join(keyword.text for keyword in result)


def columns(batch: Batch, accurate: bool) -> dict[str, pl.Series]:
    phrases = [[keyword.text for keyword in row] for row in run(batch, accurate=accurate)]
    return {"keywords": pl.Series(phrases, dtype=pl.List(pl.String))}

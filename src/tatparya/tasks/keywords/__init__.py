"""The phrases that a text is about."""

from collections.abc import Sequence
from numbers import Integral

from tatparya.errors import TatparyaError
from tatparya.tasks.keywords import ranking
from tatparya.tasks.keywords.collection import Phrase, top_phrases
from tatparya.tasks.keywords.selection import Keyword, select
from tatparya.text.tokens import Batch

__all__ = ["Keyword", "Phrase", "cells", "describe", "run", "top_phrases"]


def run(
    batch: Batch, method: str | None = None, accurate: bool = False, top: int = 10
) -> list[list[Keyword]]:
    if not isinstance(top, Integral) or top < 1:
        raise TatparyaError(f"top must be a whole number of at least 1, not {top!r}")
    return select(batch, ranking.shipped(), top)


def describe(result: list[Keyword]) -> str:
    return "; ".join(keyword.text for keyword in result)


def cells(results: Sequence[list[Keyword]]) -> dict[str, list[str]]:
    return {"keywords": [describe(result) for result in results]}

"""The keywords of a whole collection."""

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.pipeline.api import Texts, is_many
from tatparya.pipeline.tasks import TASKS
from tatparya.tasks import keywords
from tatparya.tasks.keywords.collection import Phrase, top_phrases
from tatparya.tasks.spread import over_batches
from tatparya.text.tokens import Batch


def top_keywords(
    texts: Texts, top: int = 10, *, method: str | None = None, accurate: bool = False
) -> list[Phrase]:
    """The phrases that run through many texts, each with the positions of those that have it."""
    method = TASKS["keywords"].check(method)
    keywords.check_top(top)
    if not is_many(texts):
        raise TatparyaError("top_keywords reads many texts: for one, use keywords")

    def column(batch: Batch) -> pl.Series:
        return keywords.columns(batch, accurate, method)["keywords"]

    parts = list(over_batches(column, texts, threads=not (accurate or method)))
    return top_phrases(pl.concat(parts), top) if parts else []

"""Positive, negative or neutral."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from tatparya.models.reading import LABELS
from tatparya.notebook.frames import Layout
from tatparya.tasks.sentiment.default import results, verdicts
from tatparya.tasks.sentiment.result import Sentiment
from tatparya.tasks.task import ACCURATE, METHOD, Option, Task, one_or_many
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    import polars as pl

__all__ = ["LABELS", "Sentiment", "columns", "describe", "run"]


def run(
    batch: Batch, method: str | None = None, accurate: bool = False, model: str | Path | None = None
) -> list[Sentiment]:
    if model is not None and method != "kbert":
        from tatparya.tasks.sentiment.adapted import Adapted

        return results(Adapted.load(model).verdicts(batch, accurate))
    return results(verdicts(batch, method, accurate, model))


def describe(result: Sentiment) -> str:
    if result.label is None:
        return f"no sentiment: {result.status}"
    words = ", ".join(" ".join(evidence.text.split()) for evidence in result.evidence)
    doubt = ", unsure" * result.unsure + ", read as sarcasm" * result.corrected
    return f"{result.label} ({result.scores[result.label]:.2f}{doubt})" + (
        f": {words}" if words else ""
    )


def columns(batch: Batch, accurate: bool) -> dict[str, pl.Series]:
    import polars as pl

    found = verdicts(batch, None, accurate)
    scores = found.probabilities.max(axis=1).astype(np.float64).round(3)
    scores[found.chosen == len(LABELS)] = np.nan
    return {
        "sentiment": pl.Series([*LABELS, None]).gather(found.chosen),
        "sentiment_score": pl.Series(scores, nan_to_null=True),
        "unsure": pl.Series(found.unsure),
    }


def _layout() -> Layout:
    def row(result: Sentiment) -> tuple[Any, ...]:
        scores = result.scores if result.label else {}  # A text that cannot be read has none.
        each = map(scores.get, LABELS)
        return result.label, scores.get(result.label or ""), result.unsure, *each, result.status

    schema = {"sentiment": str, "sentiment_score": float, "unsure": bool}
    return Layout(schema | dict.fromkeys(LABELS, float) | {"status": str}, row)


@one_or_many
def sentiment(
    text: Any, *, method: str | None = None, accurate: bool = False, model: str | Path | None = None
) -> Sentiment:
    """Say whether a text is positive, negative or neutral, how surely, and which words decided.

    Parameters
    ----------
    text
        One text, or many.
    method
        kbert, in place of the default.
    accurate
        Use the teacher, for which LaBSE is fetched once.
    model
        The folder of a model that learnt your corrections, or of a K-BERT head.
    """
    return TASK.apply(text, method=method, accurate=accurate, model=model)


TASK = Task(
    name="sentiment",
    function=sentiment,
    run=run,
    options=(METHOD, ACCURATE, Option("model", Path, local=True)),
    methods=("kbert",),
    describe=describe,
    layout=_layout,
    needs=("status", "sarcasm"),
    gives=("sentiment", "sentiment_score"),
    details=("unsure",),
    columns=columns,
)

"""Positive, negative or neutral."""

from __future__ import annotations

from itertools import repeat
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.tasks import status
from tatparya.tasks.sentiment.model import LABELS, reading, shipped
from tatparya.tasks.sentiment.result import Sentiment, Verdicts
from tatparya.tasks.sentiment.scope import scopes
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    import polars as pl

__all__ = ["LABELS", "Sentiment", "columns", "describe", "run"]


def run(
    batch: Batch, method: str | None = None, accurate: bool = False, model: str | Path | None = None
) -> list[Sentiment]:
    if model is not None and method != "kbert":
        raise TatparyaError("a sentiment model folder is for the method kbert")
    verdicts = _verdicts(batch, method, accurate, model)
    return list(map(Sentiment, repeat(verdicts), range(len(batch))))


def _verdicts(
    batch: Batch, method: str | None, accurate: bool, model: str | Path | None = None
) -> Verdicts:
    probabilities, pulls = batch.shared(reading)
    probabilities, corrected = probabilities.copy(), np.zeros(len(batch), bool)
    statuses = batch.shared(status.statuses)
    unread = statuses != status.OK
    if method == "kbert":
        from tatparya.tasks import kbert

        probabilities, pulls = kbert.polarities(batch, model=model), np.zeros_like(pulls)
    else:
        if accurate:
            from tatparya.tasks.sentiment.accurate import refine

            probabilities = refine(batch, probabilities, ~unread)
        probabilities, corrected = correct(probabilities, *_sarcasm(batch, accurate))
    probabilities[unread] = 1 / len(LABELS)
    return Verdicts(
        np.where(unread, len(LABELS), probabilities.argmax(axis=1)),
        probabilities.max(axis=1) < shipped().unsure_below,
        corrected,
        statuses,
        probabilities,
        batch.tokens,
        pulls,
        batch.shared(scopes).negation,
    )


def _sarcasm(batch: Batch, accurate: bool) -> tuple[np.ndarray, np.ndarray]:
    from tatparya.tasks.sarcasm.clash import judged  # It builds on this package.

    return judged(batch, accurate)


def correct(
    probabilities: np.ndarray, chances: np.ndarray, sarcastic: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Probabilities with sarcasm counted as negative, and the rows whose label that changes."""
    chances = (chances * sarcastic).astype(np.float32)
    moved = probabilities * (1 - chances[:, None])
    moved[:, LABELS.index("negative")] += chances
    return moved, moved.argmax(axis=1) != probabilities.argmax(axis=1)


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

    verdicts = _verdicts(batch, None, accurate)
    scores = verdicts.probabilities.max(axis=1).astype(np.float64).round(3)
    scores[verdicts.chosen == len(LABELS)] = np.nan
    return {
        "sentiment": pl.Series([*LABELS, None]).gather(verdicts.chosen),
        "sentiment_score": pl.Series(scores, nan_to_null=True),
        "unsure": pl.Series(verdicts.unsure),
    }

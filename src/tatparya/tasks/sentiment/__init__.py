"""Positive, negative or neutral."""

from itertools import repeat
from pathlib import Path

import numpy as np
import polars as pl

from tatparya.errors import TatparyaError
from tatparya.tasks import status
from tatparya.tasks.sentiment.model import LABELS, reading, shipped
from tatparya.tasks.sentiment.result import Sentiment, Verdicts
from tatparya.tasks.sentiment.scope import scopes
from tatparya.text.tokens import Batch

__all__ = ["LABELS", "Sentiment", "columns", "describe", "run"]


def run(
    batch: Batch, method: str | None = None, accurate: bool = False, model: str | Path | None = None
) -> list[Sentiment]:
    if model is not None and method != "kbert":
        raise TatparyaError("a sentiment model folder is for the method kbert")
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
        if corrected.any():  # The praise is then what speaks for the negative label.
            pulls = np.where(corrected[batch.rows, None], -pulls, pulls)
    probabilities[unread] = 1 / len(LABELS)
    labels = np.array(LABELS, object)[probabilities.argmax(axis=1)]
    labels[unread] = None
    unsure = probabilities.max(axis=1) < shipped().unsure_below
    negation = batch.shared(scopes).negation
    verdicts = Verdicts(
        labels.tolist(),
        unsure.tolist(),
        corrected,
        statuses,
        probabilities,
        batch.tokens,
        pulls,
        negation,
    )
    return list(map(Sentiment, repeat(verdicts), range(len(batch))))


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
    results = run(batch, accurate=accurate)
    scores = [r.label and round(r.scores[r.label], 3) for r in results]
    return {
        "sentiment": pl.Series([result.label for result in results], dtype=pl.String),
        "sentiment_score": pl.Series(scores, dtype=pl.Float64),
        "unsure": pl.Series([result.unsure for result in results], dtype=pl.Boolean),
    }

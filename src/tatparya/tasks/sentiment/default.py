"""The shipped model's verdicts, with sarcasm counted as negative."""

from itertools import repeat
from pathlib import Path

import numpy as np

from tatparya.tasks import paper, status
from tatparya.tasks.polarity.model import LABELS, reader, reading
from tatparya.tasks.polarity.scope import CONCEDED, scopes
from tatparya.tasks.sarcasm.clash import judged
from tatparya.tasks.sentiment.result import Sentiment, Verdicts
from tatparya.text.tokens import Batch


def results(found: Verdicts) -> list[Sentiment]:
    return list(map(Sentiment, repeat(found), range(len(found.chosen))))


def verdicts(
    batch: Batch, method: str | None, accurate: bool, model: str | Path | None = None
) -> Verdicts:
    probabilities, pulls = batch.shared(reading)
    probabilities, corrected = probabilities.copy(), np.zeros(len(batch), bool)
    statuses = batch.shared(status.statuses)
    unread = statuses != status.OK
    if method == "kbert":
        probabilities, pulls = paper(method).polarities(batch, model=model), np.zeros_like(pulls)
    else:
        if accurate:
            from tatparya.tasks.polarity.accurate import refine

            probabilities = refine(batch, probabilities, ~unread)
        probabilities, corrected = correct(probabilities, *judged(batch, accurate))
    probabilities[unread] = 1 / len(LABELS)
    return Verdicts(
        np.where(unread, len(LABELS), probabilities.argmax(axis=1)),
        probabilities.max(axis=1) < batch.shared(reader).unsure_below,
        corrected,
        statuses,
        probabilities,
        batch.texts,
        pulls,
        batch.shared(scopes).negation,
        batch.shared(scopes).clause == CONCEDED,
    )


def correct(
    probabilities: np.ndarray, chances: np.ndarray, sarcastic: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Probabilities with sarcasm counted as negative, and the rows whose label that changes."""
    chances = (chances * sarcastic).astype(np.float32)
    moved = probabilities * (1 - chances[:, None])
    moved[:, LABELS.index("negative")] += chances
    return moved, moved.argmax(axis=1) != probabilities.argmax(axis=1)

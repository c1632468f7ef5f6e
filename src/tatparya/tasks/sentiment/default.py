"""The verdicts of the reader, the teacher or a published method."""

from itertools import repeat
from pathlib import Path

import numpy as np

from tatparya.models.reading import LABELS
from tatparya.tasks import paper, status
from tatparya.tasks.reading import read
from tatparya.tasks.sarcasm import is_sarcastic
from tatparya.tasks.sentiment.result import Sentiment, Verdicts
from tatparya.text.tokens import Batch


def results(found: Verdicts) -> list[Sentiment]:
    return list(map(Sentiment, repeat(found), range(len(found.chosen))))


def verdicts(
    batch: Batch, method: str | None, accurate: bool, model: str | Path | None = None
) -> Verdicts:
    if method == "kbert":
        probabilities = paper(method).polarities(batch, model=model)
        votes = np.zeros((len(batch.ids), len(LABELS)), np.float32)
        sarcastic = np.zeros(len(batch), bool)
    else:
        reading = read(batch, accurate)
        probabilities, votes = reading.sentiment.copy(), reading.votes("sentiment")
        sarcastic = is_sarcastic(batch, accurate)
    statuses = batch.shared(status.statuses)
    unread = statuses != status.OK
    probabilities[unread] = 1 / len(LABELS)
    chosen = np.where(unread, len(LABELS), probabilities.argmax(axis=1))
    return Verdicts(chosen, sarcastic, statuses, probabilities, batch.texts, votes)

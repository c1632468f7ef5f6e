"""The default: sarcasm as a clash between praise and a bad event.

One linear reader tells sarcasm from sincere praise, so it learns what a bad event looks like.
Another tells it from plain complaints and facts, so it learns mock praise. Either alone would flag
ordinary comments. A small network asks for both, and sees where the sentiment turns.
"""

from typing import NamedTuple

import numpy as np

from tatparya.models.folder import SHIPPED, Model
from tatparya.models.head import Head
from tatparya.models.ngrams import word_buckets
from tatparya.models.runs import pooled, sums
from tatparya.tasks import status
from tatparya.tasks.polarity.model import LABELS, pair_buckets, reading, splitting
from tatparya.tasks.polarity.scope import CONCEDED, scopes
from tatparya.text.lazy import once
from tatparya.text.tokens import Batch

NAME = "sarcasm"
_OPENING = 4
# Longer texts are no single remark, and the model has seen none.
LONGEST = 80


@once
def shipped() -> Model:
    return Model.load(SHIPPED / NAME, NAME)


class Detector(NamedTuple):
    pieces: np.ndarray
    words: np.ndarray
    head: Head
    settings: dict[str, float]

    @classmethod
    def of(cls, model: Model) -> "Detector":
        pieces, words = (model.arrays[name].astype(np.float32) for name in ("pieces", "words"))
        return cls(pieces, words, Head.from_arrays(model.arrays), model.settings)


@once
def _shipped_detector() -> Detector:
    return Detector.of(shipped())


def detector(batch: Batch) -> Detector:
    """For `batch.shared`, where an adapted model puts its own."""
    return _shipped_detector()


def damping(batch: Batch) -> np.ndarray:
    return 1 / np.sqrt(batch.lengths.astype(np.float32) + 4)


def cues(batch: Batch, tables: tuple[np.ndarray, np.ndarray] | None = None) -> np.ndarray:
    """What each token tells the two readers."""
    pieces, words = tables or batch.shared(detector)[:2]
    keys = sums(*batch.shared(splitting).pieces, pieces) + words.take(word_buckets(batch), axis=0)
    return keys.take(batch.ids, axis=0) + words.take(batch.shared(pair_buckets), axis=0)


def features(batch: Batch, token_cues: np.ndarray) -> np.ndarray:
    """Each reader's total and strongest cue, and the course of each text's sentiment."""
    probabilities, pulls = batch.shared(reading)
    polarity = pulls[:, 0]
    opening = np.arange(len(polarity)) - batch.starts[:-1].repeat(batch.lengths) < _OPENING
    conceded, damped = batch.shared(scopes).clause == CONCEDED, damping(batch)
    return np.column_stack(
        [
            *(pooled(batch.starts, cue) * damped for cue in token_cues.T),
            *(pooled(batch.starts, cue, np.maximum) / 4 for cue in token_cues.T),
            probabilities,
            pooled(batch.starts, polarity, np.maximum),
            pooled(batch.starts, polarity, np.minimum),
            pooled(batch.starts, polarity * opening),
            pooled(batch.starts, polarity * ~opening) * damped,
            pooled(batch.starts, np.minimum(polarity, 0)),
            pooled(batch.starts, np.maximum(polarity, 0)),
            pooled(batch.starts, conceded, np.maximum),
            damped,
        ]
    )


def chances(batch: Batch) -> np.ndarray:
    """Each text's probability of being sarcastic."""
    found = batch.shared(detector).head.probabilities(features(batch, batch.shared(cues)))[:, 1]
    return found * ((batch.shared(status.statuses) == status.OK) & (batch.lengths <= LONGEST))


def accurate_chances(batch: Batch) -> np.ndarray:
    from tatparya.tasks.sarcasm.accurate import refine

    return refine(batch, batch.shared(chances), shipped().arrays)


def called(batch: Batch, found: np.ndarray, accurate: bool) -> np.ndarray:
    """Which probabilities are enough. A text with no opinion in it has none to mock."""
    neutral = batch.shared(reading).probabilities.argmax(axis=1) == LABELS.index("neutral")
    return ~neutral & (
        found >= batch.shared(detector).settings["accurate_from" if accurate else "sarcastic_from"]
    )


def judged(batch: Batch, accurate: bool) -> tuple[np.ndarray, np.ndarray]:
    """Each text's probability, and whether it is called sarcastic."""
    found = batch.shared(accurate_chances if accurate else chances)
    return found, called(batch, found, accurate)

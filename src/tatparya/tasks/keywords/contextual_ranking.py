"""What the contextual encoder adds to a candidate's features."""

from functools import cache

import numpy as np

from tatparya.models.algebra import unit
from tatparya.models.folder import SHIPPED, Model
from tatparya.tasks.keywords.blocks import Reader, unit_states
from tatparya.tasks.keywords.phrases import LONGEST, Candidates
from tatparya.tasks.keywords.ranking import ACCURATE, Ranker
from tatparya.text.tokens import Batch

ROLES = ("begins", "ends", "inside")  # of a word in a keyword; `projection` scores them first
_OPENING = 30  # tokens


def contextual_features(batch: Batch, found: Candidates, states: np.ndarray) -> np.ndarray:
    """A row for each feature, and a column for each phrase, from the units' projected states."""
    units, first, last, starts = found.units, found.first, found.last, found.bounds[:-1]
    (begins, ends, inside), vectors = states[:, : len(ROLES)].T, unit(states[:, len(ROLES) :])
    openings = np.flatnonzero(np.diff(units.rows, prepend=-1))
    texts = np.cumsum(np.diff(units.rows, prepend=units.rows[0]) > 0)
    places = (units.first - batch.starts[units.rows])[:, None]
    wholes = unit(np.add.reduceat(vectors, openings))
    leads = unit(np.add.reduceat(vectors / (1 + places / _OPENING) ** 2, openings))
    words = np.minimum(first + np.arange(LONGEST)[:, None], last)
    phrases = vectors[first]
    for step, word in enumerate(words[1:], 1):
        phrases += vectors[word] * (word == first + step)[:, None]
    phrases = unit(phrases)
    central = np.einsum("ij,ij->i", vectors, wholes[texts])
    by_place = np.array(
        [
            begins[first],
            ends[last],
            inside[words].min(axis=0),
            inside[words].max(axis=0),
            central[words].min(axis=0),
            central[words].max(axis=0),
            np.einsum("ij,ij->i", phrases, wholes[texts[last]]),
            np.einsum("ij,ij->i", phrases, leads[texts[last]]),
            np.einsum("ij,ij->i", vectors[first], vectors[last]),
        ]
    )
    means = np.add.reduceat(by_place, starts, axis=1) / found.times
    return np.concatenate([means, np.maximum.reduceat(by_place, starts, axis=1)], dtype=np.float32)


class ContextualRanker(Ranker):
    def __init__(self, model: Model, reader: Reader | None = None) -> None:
        super().__init__(model)
        self.reader = reader

    def inputs(self, batch: Batch, found: Candidates) -> np.ndarray:
        blocks = unit_states(batch, self.arrays["shifts"], self.reader)
        states = np.concatenate([part @ self.arrays["projection"] for *_, part in blocks])
        added = contextual_features(batch, found, states + self.arrays["offset"])
        return np.concatenate([super().inputs(batch, found), added])


@cache
def shipped() -> ContextualRanker:
    return ContextualRanker(Model.load(SHIPPED / ACCURATE, ACCURATE))

"""How likely each candidate is to be a keyword: a small network over its measures and cues."""

from functools import cache

import numpy as np

from tatparya.models.folder import SHIPPED, Model
from tatparya.tasks.keywords.candidates import Candidates
from tatparya.tasks.keywords.measures import cues, measures
from tatparya.text.tokens import Batch

KIND = "keywords"
ACCURATE = "keywords-accurate"


class Ranker:
    def __init__(self, model: Model) -> None:
        self.arrays = {name: array.astype(np.float32) for name, array in model.arrays.items()}

    def inputs(self, batch: Batch, found: Candidates) -> np.ndarray:
        return measures(batch, found)

    def scores(self, batch: Batch, found: Candidates) -> np.ndarray:
        arrays = self.arrays
        hidden = arrays["hidden"] @ self.inputs(batch, found)
        hidden += arrays["hidden_bias"]
        total = arrays["output"] @ np.maximum(hidden, 0, out=hidden)
        total += arrays["cues"][cues(batch, found)].sum(axis=0)
        return (
            (0.5 + 0.5 * np.tanh((total + arrays["output_bias"]) * 0.5)).astype(np.float64).round(4)
        )


@cache
def shipped() -> Ranker:
    return Ranker(Model.load(SHIPPED / KIND, KIND))

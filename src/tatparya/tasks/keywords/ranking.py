"""How likely each candidate is to be a keyword: a small network over its measures and cues."""

from functools import cache

import numpy as np

from tatparya.models.algebra import sigmoid
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.head import Head
from tatparya.tasks.keywords.candidates import Candidates
from tatparya.tasks.keywords.measures import cues, measures
from tatparya.text.tokens import Batch

KIND = "keywords"
ACCURATE = "keywords-accurate"


class Ranker:
    def __init__(self, model: Model) -> None:
        self.arrays = {name: array.astype(np.float32) for name, array in model.arrays.items()}
        hidden, output = self.arrays["hidden"].T, self.arrays["output"][:, None]
        self._head = Head(hidden, self.arrays["hidden_bias"].T, output, self.arrays["output_bias"])

    def inputs(self, batch: Batch, found: Candidates) -> np.ndarray:
        return measures(batch, found)

    def scores(self, batch: Batch, found: Candidates) -> np.ndarray:
        total = self._head.scores(self.inputs(batch, found).T)[:, 0]
        total += self.arrays["cues"][cues(batch, found)].sum(axis=0)
        return sigmoid(total).astype(np.float64).round(4)


@cache
def shipped() -> Ranker:
    return Ranker(Model.load(SHIPPED / KIND, KIND))

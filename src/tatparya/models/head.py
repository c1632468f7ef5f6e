"""A network of one hidden layer over fixed features, such as a frozen encoder's."""

from __future__ import annotations

import warnings
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING

import numpy as np

from tatparya.models.algebra import softmax

if TYPE_CHECKING:
    from sklearn.neural_network import MLPClassifier

_WIDTH = 128
_ROWS_A_STEP, _EPOCHS, _FEWEST_STEPS = 64, 25, 200
_NEVER = -30  # the score of a class that had no example


@dataclass(frozen=True)
class Head:
    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray

    def scores(self, features: np.ndarray) -> np.ndarray:
        hidden = np.maximum(features @ self.hidden + self.hidden_bias, 0)
        return hidden @ self.output + self.output_bias

    def probabilities(self, features: np.ndarray) -> np.ndarray:
        return softmax(self.scores(features))

    @classmethod
    def fit(
        cls,
        features: np.ndarray,
        labels: np.ndarray,
        classes: int,
        alpha: float = 1,
        rate: float = 1e-3,
    ) -> Head:
        """Learn `labels`, which count from 0 to below `classes`, with an L2 penalty of `alpha`."""
        from sklearn.exceptions import ConvergenceWarning
        from sklearn.neural_network import MLPClassifier

        centre, spread = features.mean(axis=0), features.std(axis=0) + 0.1
        rows = min(_ROWS_A_STEP, len(labels))
        epochs = max(_EPOCHS, _FEWEST_STEPS * rows // len(labels))
        learner = MLPClassifier(
            (_WIDTH,),
            alpha=alpha * rows / _ROWS_A_STEP,
            learning_rate_init=rate,
            batch_size=rows,
            max_iter=epochs,
            random_state=0,
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            learner.fit((features - centre) / spread, labels)
        head = cls.of(learner, classes)
        hidden = head.hidden / spread[:, None]
        return cls(hidden, head.hidden_bias - centre @ hidden, head.output, head.output_bias)

    @classmethod
    def of(cls, learner: MLPClassifier, classes: int = 2) -> Head:
        """The same network as a fitted `learner` with one hidden layer."""
        (hidden, learnt), (hidden_bias, learnt_bias) = learner.coefs_, learner.intercepts_
        seen = learner.classes_.astype(int)
        output, bias = np.zeros((len(learnt), classes)), np.full(classes, _NEVER, float)
        bias[seen] = 0
        scored = seen[-learnt.shape[1] :]  # Of two classes, only the second has a score.
        output[:, scored], bias[scored] = learnt, learnt_bias
        return cls(hidden, hidden_bias, output, bias)

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: array.astype(np.float16) for name, array in vars(self).items()}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray], prefix: str = "") -> Head:
        return cls(*(arrays[prefix + field.name].astype(np.float32) for field in fields(cls)))

"""A head for a frozen encoder: a dense layer, dropout and a softmax."""

from dataclasses import dataclass

import numpy as np

from tatparya.models.adam import Adam, dropout
from tatparya.models.algebra import softmax

_WIDTH = 128
_DROPOUT = 0.3
_ROWS_A_STEP = 64
_DECAY = 1.0
_FEWEST_STEPS = 200


@dataclass(frozen=True)
class Head:
    hidden: np.ndarray
    hidden_bias: np.ndarray
    output: np.ndarray
    output_bias: np.ndarray

    def chances(self, features: np.ndarray) -> np.ndarray:
        hidden = np.maximum(features @ self.hidden + self.hidden_bias, 0)
        return softmax(hidden @ self.output + self.output_bias)

    @classmethod
    def fit(
        cls,
        features: np.ndarray,
        labels: np.ndarray,
        classes: int,
        epochs: int = 12,
        rate: float = 0.001,
    ) -> "Head":
        random = np.random.default_rng(0)
        centre, spread = features.mean(axis=0), features.std(axis=0) + 0.1
        features = (features - centre) / spread
        shapes = [(features.shape[1], _WIDTH), (_WIDTH,), (_WIDTH, classes), (classes,)]
        arrays = [random.standard_normal(shape, np.float32) * 0.02 for shape in shapes]
        first, first_bias, second, second_bias = arrays
        adam, groups = Adam(arrays, _DECAY), -(-len(labels) // _ROWS_A_STEP)
        epochs = max(epochs, _FEWEST_STEPS // groups)
        for _ in range(epochs):
            for rows in np.array_split(random.permutation(len(labels)), groups):
                seen = features[rows] * dropout(random, (len(rows), len(first)), _DROPOUT)
                hidden = seen @ first + first_bias
                passed = (hidden > 0) * dropout(random, hidden.shape, _DROPOUT)
                hidden *= passed
                error = softmax(hidden @ second + second_bias)
                error[np.arange(len(rows)), labels[rows]] -= 1
                back = error @ second.T * passed
                gradients = [seen.T @ back, back.sum(axis=0), hidden.T @ error, error.sum(axis=0)]
                adam.step(gradients, rate * (1 - adam.steps / (epochs * groups)))
        first /= spread[:, None]
        return cls(first, first_bias - centre @ first, second, second_bias)

    def arrays(self) -> dict[str, np.ndarray]:
        return {name: array.astype(np.float16) for name, array in vars(self).items()}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> "Head":
        return cls(**{name: array.astype(np.float32) for name, array in arrays.items()})

"""A linear model that picks one row from each group of rows (conditional logit)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array

from training.senses.semcor import Example


@dataclass(frozen=True)
class Choices:
    """Each example's senses are the rows from `starts[i]` on, and `gold` has the right rows."""

    starts: np.ndarray
    sizes: np.ndarray
    gold: np.ndarray

    @classmethod
    def of(cls, examples: Sequence[Example]) -> "Choices":
        sizes = np.array([len(example.target.senses) for example in examples])
        starts = np.cumsum(sizes) - sizes
        return cls(starts, sizes, starts + [example.gold for example in examples])

    def loss(self, scores: np.ndarray) -> tuple[float, np.ndarray]:
        """The negative log likelihood of the gold rows, and its gradient by score."""
        powers = np.exp(scores - self._each(np.maximum, scores))
        probabilities = powers / self._each(np.add, powers)
        loss = -np.log(probabilities[self.gold] + 1e-30).sum()
        probabilities[self.gold] -= 1
        return float(loss), probabilities

    def accuracy(self, scores: np.ndarray) -> float:
        scores = scores - 1e-9 * (np.arange(len(scores)) - np.repeat(self.starts, self.sizes))
        return float(np.mean(scores[self.gold] == np.maximum.reduceat(scores, self.starts)))

    def fit(
        self, rows: np.ndarray | csr_array, offsets: np.ndarray, penalty: float, steps: int = 60
    ) -> np.ndarray:
        def objective(weights: np.ndarray) -> tuple[float, np.ndarray]:
            loss, slopes = self.loss(rows @ weights + offsets)
            return loss + penalty * weights @ weights / 2, slopes @ rows + penalty * weights

        start = np.zeros(rows.shape[1])
        return minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": steps}).x

    def _each(self, reduce: np.ufunc, values: np.ndarray) -> np.ndarray:
        return np.repeat(reduce.reduceat(values, self.starts), self.sizes)

"""What both learners need: folds, ridge regression and calibration."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np

from tatparya.models.algebra import softmax
from tatparya.models.hashes import digests
from tatparya.text.tokens import Batch


def fingerprints(batch: Batch) -> np.ndarray:
    """A number for each text, equal where texts differ only in case, spacing and punctuation."""
    kept = np.where(batch.matches(r"^(?:\pP|[.!?|\s]*)$"), "", np.array(batch.key_list, object))
    keys = kept[batch.ids].tolist()
    bounds = pairwise(batch.starts.tolist())
    return digests(" ".join(filter(None, keys[start:end])) for start, end in bounds)


def deal(classes: np.ndarray, prints: np.ndarray, folds: int) -> np.ndarray:
    """A fold for each example, dealt evenly from each class. Copies of a text share their fold."""
    _, first, copy_of = np.unique(prints, return_index=True, return_inverse=True)
    dealt = np.empty(len(first), np.int64)
    dealt[np.argsort(classes[first], kind="stable")] = np.arange(len(first)) % folds
    return dealt[copy_of]


def solve(
    times: Callable[[np.ndarray], np.ndarray], targets: np.ndarray, tolerance: float = 1e-3
) -> np.ndarray:
    """`x` with `times(x) == targets` for a positive definite map, by conjugate gradients."""
    from scipy.sparse.linalg import LinearOperator, cg

    def flat(x: np.ndarray) -> np.ndarray:
        return times(x.reshape(targets.shape)).ravel()

    operator = LinearOperator((targets.size, targets.size), flat, dtype=targets.dtype)
    return cg(operator, targets.ravel(), rtol=tolerance, maxiter=200)[0].reshape(targets.shape)


def calibrate(views: np.ndarray, classes: np.ndarray, usual: Sequence[float]) -> np.ndarray:
    """The weight of each view that best turns held-out scores into log-probabilities.

    `views` is views by examples by classes. Few examples leave the weights near the `usual` ones.
    """
    from scipy.optimize import minimize

    start = np.array(usual, float)
    spread = 0.5 * start + 0.25
    truth = np.arange(len(classes)), classes

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        found = softmax(np.tensordot(weights, views, 1))
        surprise = -np.log(found[truth] + 1e-300).sum()
        found[truth] -= 1
        away = (weights - start) / spread
        return surprise + away @ away / 2, np.tensordot(views, found, 2) + away / spread

    bounds = [(weight / 20 if weight else None, None) for weight in usual]
    return minimize(loss, start, jac=True, method="L-BFGS-B", bounds=bounds).x

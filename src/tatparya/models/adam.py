"""Adam with decoupled weight decay, and dropout, for the learners that need no torch."""

from collections.abc import Iterable

import numpy as np


class Adam:
    def __init__(self, arrays: Iterable[np.ndarray], decay: float) -> None:
        self.arrays, self.decay, self.steps = list(arrays), decay, 0
        self.moments = [np.zeros((2, *array.shape), np.float32) for array in self.arrays]

    def step(self, gradients: Iterable[np.ndarray], rate: float) -> None:
        """Change the arrays in place."""
        self.steps += 1
        rate *= (1 - 0.99**self.steps) ** 0.5
        for array, moments, gradient in zip(self.arrays, self.moments, gradients, strict=True):
            mean, square = moments
            mean += 0.1 * (gradient - mean)
            square += 0.01 * (gradient * gradient + 1e-12 - square)
            array -= rate * (mean / np.sqrt(square) + self.decay * array)


def dropout(random: np.random.Generator, shape: tuple[int, ...], share: float) -> np.ndarray:
    """A mask that is zero in about `share` of its places, and one on average."""
    dropped = round(256 * share)
    draws = np.frombuffer(random.bytes(int(np.prod(shape))), np.uint8).reshape(shape)
    return (draws >= dropped) * np.float32(256 / (256 - dropped))

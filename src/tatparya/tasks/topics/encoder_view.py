"""The accurate classifier's view of a text: its likeness, by the encoder, to training texts."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tatparya.models.algebra import unit

_ROWS_AT_ONCE = 4096


def contextual_vectors(texts: Sequence[str]) -> np.ndarray:
    from tatparya.models.contextual import encoder

    return encoder().encode(texts)


def likeness(vectors: np.ndarray, centre: np.ndarray, landmarks: np.ndarray) -> np.ndarray:
    """A Gaussian kernel between each vector and each landmark."""
    return np.exp(unit(vectors - centre) @ unit(landmarks - centre).T - 1)


class EncoderView(NamedTuple):
    centre: np.ndarray
    landmarks: np.ndarray
    landmark_weights: np.ndarray

    def scores(self, texts: Sequence[str]) -> np.ndarray:
        parts = np.array_split(contextual_vectors(texts), len(texts) // _ROWS_AT_ONCE + 1)
        return np.vstack(
            [likeness(p, self.centre, self.landmarks) @ self.landmark_weights for p in parts]
        )

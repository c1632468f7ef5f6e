"""`accurate=True`: the contextual encoder reads the texts that may be sarcastic."""

import numpy as np
from scipy.special import expit, logit

from tatparya.models.head import Head
from tatparya.tasks.polarity.accurate import Encode, row_vectors
from tatparya.text.tokens import Batch

PREFIX = "encoder_"
_POSSIBLE_FROM = 0.05


def refine(
    batch: Batch, chances: np.ndarray, arrays: dict[str, np.ndarray], encode: Encode | None = None
) -> np.ndarray:
    refined = chances.copy()
    if len(rows := np.flatnonzero(chances >= _POSSIBLE_FROM)):
        head = Head.from_arrays(arrays, PREFIX)
        both = [chances[rows], head.probabilities(row_vectors(batch, rows, encode))[:, 1]]
        refined[rows] = expit(logit(np.clip(both, 1e-4, 1 - 1e-4)).mean(axis=0))
    return refined

"""LaBSE's vectors for training text, cached on disk."""

from collections.abc import Callable, Sequence

import numpy as np

from tatparya.models.contextual import encoder
from training.stored import stored


def vectors(texts: Sequence[str]) -> np.ndarray:
    return _cached("texts", texts, lambda missing: encoder().encode(missing))


def piece_vectors(pieces: Sequence[str]) -> np.ndarray:
    """The vector of each of LaBSE's own pieces, encoded alone."""

    def encode(missing: list[str]) -> np.ndarray:
        model = encoder()
        sequences = [[model.cls, model.tokenizer.token_to_id(p), model.sep] for p in missing]
        pooled = {at: model.pool(states[0]) for at, states in model.states(sequences)}
        return np.stack([pooled[at] for at in range(len(missing))])

    return _cached("pieces", pieces, encode)


def _cached(
    table: str, keys: Sequence[str], encode: Callable[[list[str]], np.ndarray]
) -> np.ndarray:
    return np.array(stored("labse", table, keys, encode), np.float32)

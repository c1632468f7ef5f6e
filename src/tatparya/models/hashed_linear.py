"""A linear model over the hashed features of each item of a sequence and of its neighbours."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from tatparya.models.hashes import mix, places
from tatparya.models.runs import bag

if TYPE_CHECKING:
    from scipy.sparse import csr_array


def shifted(rows: np.ndarray, lengths: np.ndarray, offset: int) -> np.ndarray:
    """For each item of sequences of these `lengths`, the row `offset` items on, or zeros."""
    sequences = np.arange(len(lengths)).repeat(lengths)
    others = np.arange(len(rows)) + offset
    inside = (sequences.take(others, mode="clip") == sequences) & (others >= 0)
    inside &= others < len(rows)
    return rows.take(others, axis=0, mode="clip") * inside[:, None]


def neighbours(hashes: np.ndarray, lengths: np.ndarray, offset: int) -> np.ndarray:
    """The `shifted` hashes, as features of their own. Past an end is one fixed feature."""
    return mix(shifted(hashes, lengths, offset), 100 + offset)


def counted(hashes: np.ndarray, features: np.ndarray) -> csr_array:
    """A sparse matrix of how often each row of `hashes` has each of the sorted `features`."""
    return bag(places(features, hashes), len(features) + 1)[:, 1:]


@dataclass(frozen=True)
class HashedLinear:
    features: np.ndarray  # sorted hashes
    weights: csr_array  # features x scores
    bias: np.ndarray

    def scores(self, hashes: np.ndarray) -> np.ndarray:
        return (counted(hashes, self.features) @ self.weights).toarray() + self.bias

    def arrays(self) -> dict[str, np.ndarray]:
        weights = self.weights
        used = np.diff(weights.indptr) > 0
        return {
            "features": self.features[used],
            "weights": weights.data.astype(np.float16),
            "columns": weights.indices.astype(np.int16),
            "starts": weights[used].indptr.astype(np.int32),
            "bias": self.bias.astype(np.float32),
        }

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> HashedLinear:
        from scipy.sparse import csr_array

        features, bias = arrays["features"], arrays["bias"]
        cells = arrays["weights"].astype(np.float32), arrays["columns"], arrays["starts"]
        return cls(features, csr_array(cells, (len(features), len(bias))), bias)

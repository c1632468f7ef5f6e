"""A small convolutional network that labels each item of a sequence: a word, or a letter.

An item is the sum of its features' vectors. Each layer adds to it what it makes of the item and
its two neighbours, so `n` layers see `n` items to each side.
"""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from tatparya.models.blas import one_thread
from tatparya.models.lookup import places
from tatparya.models.ngrams import counts

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_BLOCK = 640
_FEW_ROWS = 200
_LEVELS = 7  # of a stored feature vector, each side of zero; few levels compress well


@dataclass
class Window:
    features: np.ndarray  # sorted hashes
    vectors: np.ndarray  # features + 1 x width; the first is zero, for an unknown feature
    kernels: np.ndarray  # layers x 3 x width x width
    biases: np.ndarray  # layers x width
    output: np.ndarray  # width x labels
    priors: np.ndarray  # labels

    def blocks(
        self, features: np.ndarray, ids: np.ndarray, lengths: np.ndarray
    ) -> Iterator[np.ndarray]:
        """Each item's score for each label, a block of items at a time.

        `features` has a row of hashes for each kind of item. `ids` gives the kind of each item of
        all the sequences, which have these `lengths`.
        """
        if not len(ids):
            yield np.zeros((0, len(self.priors)), np.float32)
            return
        kinds = summed(self.vectors, places(self.features, features))
        slots = np.arange(len(ids)) + np.arange(len(lengths)).repeat(lengths)
        padded = np.full(slots[-1] + 1, -1)
        padded[slots] = ids
        reach = len(self.kernels)
        with one_thread() if len(ids) > _FEW_ROWS else nullcontext():
            for start in range(0, len(ids), _BLOCK):
                wanted = slots[start : start + _BLOCK]
                first = max(wanted[0] - reach, 0)
                states = self._states(kinds, padded[first : wanted[-1] + reach + 1])
                scores = states.take(wanted - first, axis=0) @ self.output
                scores += self.priors
                yield scores

    def _states(self, kinds: np.ndarray, ids: np.ndarray) -> np.ndarray:
        """The last layer over a run of items, in which -1 is the blank between sequences.

        An item and its neighbours are side by side in memory, so every third item's three rows
        make a matrix as they lie.
        """
        count, width = len(ids), kinds.shape[1]
        third, row = -(-count // 3), 4 * width
        buffer = np.zeros((3 * third + 2, width), np.float32)
        sums = np.empty((3 * third, width), np.float32)
        threes = np.ndarray((3, third, 3 * width), np.float32, buffer, 0, (row, 3 * row, 4))
        out = sums.reshape(third, 3, width).swapaxes(0, 1)
        state, added, blanks = buffer[1 : count + 1], sums[:count], (ids < 0).nonzero()[0]
        kinds.take(ids, axis=0, out=state, mode="clip")
        for kernel, bias in zip(self.kernels, self.biases, strict=True):
            state[blanks] = 0
            np.matmul(threes, kernel.reshape(-1, width), out=out)
            added += bias
            state += np.maximum(added, 0, out=added)
        return state

    def best(self, features: np.ndarray, ids: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """Each item's likeliest label."""
        return np.concatenate([b.argmax(axis=1) for b in self.blocks(features, ids, lengths)])

    def arrays(self) -> dict[str, np.ndarray]:
        step = np.abs(self.vectors).max(axis=1, keepdims=True).clip(1e-3) / _LEVELS
        dense = {"step": step, "kernels": self.kernels, "biases": self.biases}
        dense |= {"output": self.output, "priors": self.priors}
        return {name: array.astype(np.float16) for name, array in dense.items()} | {
            "features": self.features,
            "vectors": np.rint(self.vectors / step).astype(np.int8),
        }

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> "Window":
        step, *dense = (
            arrays[name].astype(np.float32)
            for name in ("step", "kernels", "biases", "output", "priors")
        )
        return cls(arrays["features"], arrays["vectors"] * step, *dense)


def summed(vectors: np.ndarray, rows: np.ndarray) -> np.ndarray:
    """For each line of `rows`, the sum of the vectors that it names."""
    if len(rows) > _FEW_ROWS:
        return bag(rows, len(vectors)) @ vectors
    return vectors.take(rows.T, axis=0).sum(axis=0)


def bag(rows: np.ndarray, columns: int) -> "csr_array":
    """A sparse matrix that adds up, for each line of `rows`, the rows that it names."""
    return counts(rows.ravel(), np.arange(0, rows.size + 1, rows.shape[1]), columns)

"""A small convolutional network that labels each item of a sequence: a word, or a letter.

An item is the sum of its features' vectors. Each layer adds to it what it makes of the item and
its two neighbours, so `n` layers see `n` items to each side.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from tatparya.models.hashes import places

_BLOCK = 512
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
        kinds = bag(places(self.features, features), len(self.vectors)) @ self.vectors
        slots, is_item = layout(lengths)
        padded = np.zeros(len(is_item), np.int64)
        padded[slots] = ids
        reach = len(self.kernels)
        if not len(ids):
            yield np.zeros((0, len(self.priors)), np.float32)
        for start in range(0, len(ids), _BLOCK):
            wanted = slots[start : start + _BLOCK]
            block = slice(max(wanted[0] - reach, 0), wanted[-1] + reach + 1)
            blanks = np.flatnonzero(is_item[block] == 0)
            state = kinds[padded[block]]
            for kernel, bias in zip(self.kernels, self.biases, strict=True):
                state[blanks] = 0
                added = convolve(state, kernel)
                added += bias
                state += np.maximum(added, 0, out=added)
            yield state[wanted - block.start] @ self.output + self.priors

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


def bag(rows: np.ndarray, columns: int) -> csr_array:
    """A sparse matrix that adds up, for each line of `rows`, the rows that it names."""
    ends = np.arange(0, rows.size + 1, rows.shape[1])
    ones = np.ones(rows.size, np.float32)
    return csr_array((ones, rows.ravel(), ends), shape=(len(rows), columns))


def layout(lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each item's slot when a blank follows every sequence, and a column that is 0 at blanks."""
    slots = np.arange(lengths.sum()) + np.repeat(np.arange(len(lengths)), lengths)
    is_item = np.zeros((len(slots) + len(lengths), 1), np.float32)
    is_item[slots] = 1
    return slots, is_item


def convolve(state: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    result = state @ kernel[1]
    result[1:] += state[:-1] @ kernel[0]
    result[:-1] += state[1:] @ kernel[2]
    return result

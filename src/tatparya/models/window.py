"""A small convolutional network that labels each item of a sequence: a word, or a letter.

An item is the sum of its features' vectors. Each layer adds to it what it makes of the item and
its two neighbours, so `n` layers see `n` items to each side.
"""

from collections.abc import Iterator
from contextlib import nullcontext
from dataclasses import dataclass

import numpy as np

from tatparya.models.algebra import softmax
from tatparya.models.blas import one_thread
from tatparya.models.hashes import places
from tatparya.models.runs import bag_sums

BLANK = -1
_BLOCK = 640  # items whose states stay in the processor's cache
_FEW_ITEMS = 200
_LEVELS = 7  # of a stored feature vector, each side of zero; few levels compress well


def with_blanks(ids: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Sequences end to end with a blank before, between and after them, and each item's place."""
    slots = np.arange(1, len(ids) + 1) + np.arange(len(lengths)).repeat(lengths)
    padded = np.full(len(ids) + len(lengths) + 1, BLANK)
    padded[slots] = ids
    return padded, slots


@dataclass
class Window:
    """Its methods take `features`, a row of hashes for each kind of item, and `ids`, the kind of
    each item of some sequences, which lie end to end and have these `lengths`."""

    features: np.ndarray  # sorted hashes
    vectors: np.ndarray  # features + 1 x width; the first is zero, for an unknown feature
    kernels: np.ndarray  # layers x 3 x width x width
    biases: np.ndarray  # layers x width
    output: np.ndarray  # width x labels
    priors: np.ndarray  # labels

    def predict(self, features: np.ndarray, ids: np.ndarray, lengths: np.ndarray) -> np.ndarray:
        """Each item's likeliest label."""
        return np.concatenate([b.argmax(axis=1) for b in self.blocks(features, ids, lengths)])

    def probabilities(
        self, features: np.ndarray, ids: np.ndarray, lengths: np.ndarray
    ) -> np.ndarray:
        return softmax(np.concatenate(list(self.blocks(features, ids, lengths))))

    def blocks(
        self, features: np.ndarray, ids: np.ndarray, lengths: np.ndarray
    ) -> Iterator[np.ndarray]:
        """Each item's score for each label, a block of items at a time."""
        if not len(ids):
            yield np.zeros((0, len(self.priors)), np.float32)
            return
        kinds = bag_sums(places(self.features, features), self.vectors)
        padded, slots = with_blanks(ids, lengths)
        reach = len(self.kernels)
        with one_thread() if len(ids) > _FEW_ITEMS else nullcontext():
            for start in range(0, len(ids), _BLOCK):
                wanted = slots[start : start + _BLOCK]
                first = max(wanted[0] - reach, 0)
                states = self._states(kinds, padded[first : wanted[-1] + reach + 1])
                yield states.take(wanted - first, axis=0) @ self.output + self.priors

    def _states(self, kinds: np.ndarray, ids: np.ndarray) -> np.ndarray:
        """The last layer over a run of items. Its two ends only serve as neighbours."""
        states, blanks = kinds.take(ids, axis=0), (ids == BLANK).nonzero()[0]
        before, own, after = states[:-2], states[1:-1], states[2:]
        for kernel, bias in zip(self.kernels, self.biases, strict=True):
            states[blanks] = 0
            added = np.concatenate([before, own, after], axis=1) @ kernel.reshape(-1, len(bias))
            added += bias
            own += np.maximum(added, 0, out=added)
        return states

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

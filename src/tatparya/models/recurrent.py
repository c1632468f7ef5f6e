"""A bidirectional LSTM, and a network of such layers that scores each token of a sequence."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tatparya.models.folder import quantise
from tatparya.models.hashes import places
from tatparya.models.runs import bag_sums, positions
from tatparya.text.characters import bounds_of

_SEQUENCES_AT_ONCE = 64
_LEVELS = 7  # of a stored feature vector, each side of zero; few levels compress well


def bilstm(
    kernels: np.ndarray,
    loops: np.ndarray,
    biases: np.ndarray,
    inputs: np.ndarray,
    lengths: np.ndarray,
) -> tuple[np.ndarray, np.ndarray]:
    """The forward and the backward states. They and `inputs` are time x sequences x width.

    The weights have an axis for the two directions. Their columns are the input, forget and output
    gates, halved because the sigmoid of x is (1 + tanh(x / 2)) / 2, and then the new content.
    """
    (time, count, _), size = inputs.shape, loops.shape[1]
    reverse = (lengths - 1 - np.arange(time)[:, None]).clip(0), np.arange(count)
    both_ways = np.stack([inputs, inputs[reverse]], axis=1)
    weights = np.concatenate([kernels, loops], axis=1)
    # Each gate is a block of its own, which stays in the processor's cache.
    weights, biases = (np.stack(np.split(each, 4, axis=2)) for each in (weights, biases))
    states = np.empty((2, time, count, size), np.float32)
    state = cell = np.zeros((2, count, size), np.float32)
    for step, seen in enumerate(both_ways):
        gates = np.concatenate([seen, state], axis=2) @ weights
        gates += biases
        enter, forget, show, content = np.tanh(gates, out=gates)
        gates[:3] += 1
        gates[:3] /= 2
        cell = forget * cell + enter * content
        states[:, step] = state = show * np.tanh(cell)
    return states[0], states[1][reverse]


class Inputs(NamedTuple):
    """Sequences laid end to end. What depends on the word alone is kept once for each kind."""

    features: np.ndarray  # kinds x hashes
    words: np.ndarray  # kinds x numbers
    kinds: np.ndarray  # each token's kind
    tokens: np.ndarray  # tokens x numbers
    lengths: np.ndarray

    def select(self, sequences: np.ndarray) -> tuple[np.ndarray, "Inputs"]:
        """The positions of some sequences' tokens, and the inputs of those alone."""
        lengths = self.lengths[sequences]
        at = positions(bounds_of(self.lengths)[sequences], lengths)
        used, kinds = np.unique(self.kinds[at], return_inverse=True)
        return at, Inputs(self.features[used], self.words[used], kinds, self.tokens[at], lengths)


def padded(starts: np.ndarray, lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Time x sequences: the position of each token, and whether there is one."""
    time = np.arange(lengths.max())[:, None]
    real = time < lengths
    return (starts + time) * real, real


@dataclass
class Recurrent:
    features: np.ndarray  # sorted hashes
    vectors: np.ndarray  # features + 1 x size; the first is zero, for an unknown feature
    entry: np.ndarray  # a feature vector, a word's numbers and a token's numbers x width
    kernels: np.ndarray  # layers x 2 x width x 2 width
    loops: np.ndarray  # layers x 2 x width / 2 x 2 width
    biases: np.ndarray  # layers x 2 x 1 x 2 width
    output: np.ndarray  # width x scores
    priors: np.ndarray

    def scores(self, inputs: Inputs) -> np.ndarray:
        return self.project(inputs, self.output) + self.priors

    def project(self, inputs: Inputs, projection: np.ndarray) -> np.ndarray:
        """Each token's state in the last layer, times `projection`."""
        spelt = bag_sums(places(self.features, inputs.features), self.vectors)
        cuts = [spelt.shape[1], spelt.shape[1] + inputs.words.shape[1]]
        of_spelling, of_words, of_tokens = np.split(self.entry, cuts)
        kinds = inputs.words @ of_words + spelt @ of_spelling
        starts, order = bounds_of(inputs.lengths), np.argsort(inputs.lengths, kind="stable")
        layers = list(zip(self.kernels, self.loops, self.biases, strict=True))
        found = np.empty((len(inputs.kinds), projection.shape[1]), np.float32)
        for at in range(0, len(order), _SEQUENCES_AT_ONCE):
            chosen = order[at : at + _SEQUENCES_AT_ONCE]
            lengths = inputs.lengths[chosen]
            tokens, real = padded(starts[chosen], lengths)
            state = inputs.tokens[tokens.ravel()] @ of_tokens + kinds[inputs.kinds[tokens.ravel()]]
            state = state.reshape(*tokens.shape, -1)
            for layer, weights in enumerate(layers):
                new = np.concatenate(bilstm(*weights, state, lengths), axis=2)
                state = state + new if layer else new
            found[tokens[real]] = state[real] @ projection
        return found

    def arrays(self) -> dict[str, np.ndarray]:
        vectors, step = quantise(self.vectors, _LEVELS)
        dense = {name: a for name, a in vars(self).items() if name not in ("features", "vectors")}
        halves = {name: a.astype(np.float16) for name, a in (dense | {"step": step}).items()}
        return halves | {"features": self.features, "vectors": vectors}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> "Recurrent":
        parts = {name: a.astype(np.float32) for name, a in arrays.items()}
        parts["vectors"] *= parts.pop("step")[:, None]
        return cls(**parts | {"features": arrays["features"]})

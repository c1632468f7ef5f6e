"""A small bidirectional LSTM that scores each token of a sequence."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tatparya.models.folder import quantise
from tatparya.models.lookup import places
from tatparya.models.runs import positions
from tatparya.models.window import summed
from tatparya.text.characters import bounds_of

_SEQUENCES_AT_ONCE = 80
_LEVELS = 7  # of a stored feature vector, each side of zero; few levels compress well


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


class Steps:
    """Some sequences' tokens in order of time, so that each step is one block of rows."""

    def __init__(self, starts: np.ndarray, lengths: np.ndarray) -> None:
        order = np.argsort(-lengths, kind="stable")
        starts, lengths = starts[order], lengths[order]
        time, sequence = np.nonzero(np.arange(lengths[0])[:, None] < lengths)
        bounds = bounds_of(np.bincount(time))
        self.tokens = starts[sequence] + time
        self.mirror = bounds[lengths[sequence] - 1 - time] + sequence
        self.blocks = list(pairwise(bounds.tolist()))

    def both_ways(self, forward: np.ndarray, backward: np.ndarray) -> np.ndarray:
        return np.stack([forward, backward[self.mirror]])


class Trace(NamedTuple):
    """What a layer worked out in each direction; gates are in, forget, out and the new content."""

    seen: np.ndarray
    gates: np.ndarray
    cells: np.ndarray
    states: np.ndarray

    def joined(self, steps: Steps) -> np.ndarray:
        return np.hstack([self.states[0], self.states[1][steps.mirror]])


def lstm(
    kernels: np.ndarray, loops: np.ndarray, biases: np.ndarray, state: np.ndarray, steps: Steps
) -> Trace:
    """One layer, both ways, with all that training needs.

    A gate is (1 + tanh x) / 2, which is the sigmoid of 2x.
    """
    seen = steps.both_ways(state, state)
    gates = seen @ kernels
    gates += biases
    size = loops.shape[1]
    cells, states = np.empty((2, 2, len(state), size), state.dtype)
    before = 0
    for start, end in steps.blocks:
        now, earlier = gates[:, start:end], slice(before, before + end - start)
        if start:
            now += states[:, earlier] @ loops
        np.tanh(now, out=now)
        now[..., : 3 * size] = now[..., : 3 * size] * 0.5 + 0.5
        cell = np.multiply(now[..., :size], now[..., 3 * size :], out=cells[:, start:end])
        if start:
            cell += now[..., size : 2 * size] * cells[:, earlier]
        np.multiply(now[..., 2 * size : 3 * size], np.tanh(cell), out=states[:, start:end])
        before = start
    return Trace(seen, gates, cells, states)


def fused(kernels: np.ndarray, loops: np.ndarray, biases: np.ndarray) -> np.ndarray:
    """A layer's weights as gates x directions x (what is seen, the state before, one) x size."""
    return np.stack(np.split(np.concatenate([kernels, loops, biases], axis=1), 4, axis=2))


def lstm_states(weights: np.ndarray, state: np.ndarray, steps: Steps) -> np.ndarray:
    """The joined states of `lstm`, from `fused` weights.

    A step is one product, and each gate is a block of its own that stays in the processor's cache.
    """
    size, width, count = weights.shape[-1], state.shape[1], steps.blocks[0][1]
    backward = state.take(steps.mirror, axis=0)
    states = np.empty((2, len(state), size), np.float32)
    given = np.zeros((2, count, width + size + 1), np.float32)
    given[..., -1] = 1
    cell, active = np.zeros((2, count, size), np.float32), 0
    for start, end in steps.blocks:
        if end - start != active:
            active = end - start
            given, cell = given[:, :active], np.ascontiguousarray(cell[:, :active])
            gates = np.empty((4, 2, active, size), np.float32)
            sigmoids, (enter, forget, show, content) = gates[:3], gates
        given[0, :, :width], given[1, :, :width] = state[start:end], backward[start:end]
        np.tanh(np.matmul(given, weights, out=gates), out=gates)
        sigmoids *= 0.5
        sigmoids += 0.5
        cell *= forget
        content *= enter
        cell += content
        show *= np.tanh(cell, out=content)
        given[..., width:-1] = states[:, start:end] = show
    return np.hstack([states[0], states[1].take(steps.mirror, axis=0)])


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
        spelt = summed(self.vectors, places(self.features, inputs.features))
        cuts = [spelt.shape[1], spelt.shape[1] + inputs.words.shape[1]]
        of_spelling, of_words, of_tokens = np.split(self.entry, cuts)
        kinds = inputs.words @ of_words
        kinds += spelt @ of_spelling
        layers = list(map(fused, self.kernels, self.loops, self.biases))
        starts = bounds_of(inputs.lengths)
        order = np.argsort(inputs.lengths, kind="stable")
        scores = np.empty((len(inputs.kinds), len(self.priors)), np.float32)
        for at in range(0, len(order), _SEQUENCES_AT_ONCE):
            chosen = order[at : at + _SEQUENCES_AT_ONCE]
            steps = Steps(starts[chosen], inputs.lengths[chosen])
            state = inputs.tokens.take(steps.tokens, axis=0) @ of_tokens
            state += kinds.take(inputs.kinds[steps.tokens], axis=0)
            state = lstm_states(layers[0], state, steps)
            for weights in layers[1:]:
                state += lstm_states(weights, state, steps)
            scores[steps.tokens] = state @ self.output + self.priors
        return scores

    def layer(self, layer: int, state: np.ndarray, steps: Steps) -> Trace:
        return lstm(self.kernels[layer], self.loops[layer], self.biases[layer], state, steps)

    @property
    def dense(self) -> dict[str, np.ndarray]:
        return {name: a for name, a in vars(self).items() if name not in ("features", "vectors")}

    def arrays(self) -> dict[str, np.ndarray]:
        vectors, step = quantise(self.vectors, _LEVELS)
        dense = {name: a.astype(np.float16) for name, a in (self.dense | {"step": step}).items()}
        return dense | {"features": self.features, "vectors": vectors}

    @classmethod
    def from_arrays(cls, arrays: dict[str, np.ndarray]) -> "Recurrent":
        parts = {name: a.astype(np.float32) for name, a in arrays.items()}
        parts["vectors"] *= parts.pop("step")[:, None]
        return cls(**parts | {"features": arrays["features"]})

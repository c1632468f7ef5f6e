"""A bidirectional LSTM layer, for weights that were trained elsewhere."""

import numpy as np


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

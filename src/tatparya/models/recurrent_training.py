"""Training a `Recurrent` by gradient descent, in numpy alone."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

import numpy as np

from tatparya.models.adam import Adam, dropout
from tatparya.models.algebra import softmax
from tatparya.models.lookup import places
from tatparya.models.recurrent import Inputs, Recurrent, Steps, Trace
from tatparya.models.window import bag


@dataclass(frozen=True)
class Plan:
    width: int = 128
    layers: int = 2
    feature_size: int = 24
    epochs: int = 10
    sequences_a_step: int = 32
    rate: float = 0.004
    vector_rate: float = 0.03
    decay: float = 0.1
    dropout: float = 0.25
    spelling_dropout: float = 0.3  # how often a token loses all its hashed features
    fewest: int = 8  # a feature seen less often gets no vector
    seed: int = 0


def fit(
    inputs: Inputs,
    targets: np.ndarray,
    plan: Plan,
    shares: np.ndarray | None = None,
    start: Recurrent | None = None,
) -> Recurrent:
    """Learn `targets`: tokens x questions x answers, each the weight of that answer being right.

    An epoch sees each sequence as often as its share says. `start` is a network to go on from,
    which may lack the last of a token's numbers.
    """
    random = np.random.default_rng(plan.seed)
    hashes, inverse = np.unique(inputs.features, return_inverse=True)
    seen = np.bincount(inputs.kinds, minlength=len(inputs.features))
    common = hashes[np.bincount(inverse.ravel(), seen.repeat(inverse.shape[1])) >= plan.fewest]
    network = deepcopy(start) if start else _untrained(inputs, targets[0].size, plan, random)
    features = np.union1d(network.features, common)
    network.vectors = network.vectors[np.append(0, places(network.features, features))]
    network.features = features
    size = network.vectors.shape[1] + inputs.words.shape[1] + inputs.tokens.shape[1]
    network.entry = np.pad(network.entry, [(0, size - len(network.entry)), (0, 0)])

    rows = places(features, inputs.features)
    adam = Adam(network.dense.values(), plan.decay)
    squares = np.full(len(network.vectors), 1e-2, np.float32)
    for steps, pace in _schedule(inputs.lengths, shares, plan, random):
        kinds = inputs.kinds[steps.tokens]
        kept = random.random((len(kinds), 1)) >= plan.spelling_dropout
        used, inverse = np.unique(rows[kinds] * kept, return_inverse=True)
        sums = bag(inverse, len(used))
        given = [sums @ network.vectors[used], inputs.words[kinds], inputs.tokens[steps.tokens]]
        of_vectors, of_dense = gradients(
            network, np.hstack(given), steps, targets[steps.tokens], plan.dropout, random
        )
        of_vectors = sums.T @ of_vectors
        squares[used] += np.square(of_vectors).mean(axis=1)
        network.vectors[used] -= of_vectors * (plan.vector_rate / np.sqrt(squares[used, None]))
        network.vectors[0] = 0
        adam.step(of_dense, plan.rate * pace)
    return network


def _schedule(
    lengths: np.ndarray, shares: np.ndarray | None, plan: Plan, random: np.random.Generator
) -> Iterator[tuple[Steps, float]]:
    """Groups of sequences of about one length, and a pace that falls from one to zero."""
    starts = np.cumsum(lengths) - lengths
    for epoch in range(plan.epochs):
        times = 1 if shares is None else (shares + random.random(len(shares))).astype(np.int64)
        drawn = np.arange(len(lengths)).repeat(times)
        drawn = drawn[np.argsort(lengths[drawn] * random.uniform(1, 2, len(drawn)))]
        groups = np.array_split(drawn, -(-len(drawn) // plan.sequences_a_step))
        for done, at in enumerate(random.permutation(len(groups))):
            pace = 1 - (epoch + done / len(groups)) / plan.epochs
            yield Steps(starts[groups[at]], lengths[groups[at]]), pace


def _untrained(inputs: Inputs, scores: int, plan: Plan, random: np.random.Generator) -> Recurrent:
    def noise(*shape: int) -> np.ndarray:
        return random.standard_normal(shape, np.float32) * (0.5 * shape[-2] ** -0.5)

    width, layers = plan.width, plan.layers
    biases = np.zeros((layers, 2, 1, 2 * width), np.float32)
    biases[..., width // 2 : width] = 0.5
    return Recurrent(
        np.zeros(0, np.uint32),
        np.zeros((1, plan.feature_size), np.float32),
        noise(plan.feature_size + inputs.words.shape[1] + inputs.tokens.shape[1], width),
        noise(layers, 2, width, 2 * width),
        noise(layers, 2, width // 2, 2 * width),
        biases,
        noise(width, scores),
        np.zeros(scores, np.float32),
    )


def gradients(
    network: Recurrent,
    given: np.ndarray,
    steps: Steps,
    targets: np.ndarray,
    dropped: float,
    random: np.random.Generator,
) -> tuple[np.ndarray, list[np.ndarray]]:
    """Of the summed cross-entropy: by each token's feature vector, and by each dense array."""
    entry_mask = dropout(random, given.shape, dropped)
    given = given * entry_mask
    state = given @ network.entry
    *masks, last_mask = dropout(random, (len(network.kernels) + 1, *state.shape), dropped)
    traces = []
    for layer, mask in enumerate(masks):
        traces.append(network.layer(layer, state * mask, steps))
        state = traces[-1].joined(steps) + (state if layer else 0)
    state *= last_mask

    chances = softmax((state @ network.output + network.priors).reshape(targets.shape))
    error = (chances * targets.sum(axis=2, keepdims=True) - targets).reshape(len(state), -1)
    back = error @ network.output.T * last_mask
    of_layers = []
    for layer, trace in reversed(list(enumerate(traces))):
        of_states = steps.both_ways(*np.hsplit(back, 2))
        of_gates, of_loops = _through_time(trace, network.loops[layer], of_states, steps)
        of_layers.append((trace.seen.mT @ of_gates, of_loops, of_gates.sum(axis=1, keepdims=True)))
        of_seen = of_gates @ network.kernels[layer].mT
        back = (of_seen[0] + of_seen[1][steps.mirror]) * masks[layer] + (back if layer else 0)
    size = network.vectors.shape[1]
    stacked = [np.stack(parts) for parts in zip(*reversed(of_layers), strict=True)]
    of_dense = [given.T @ back, *stacked, state.T @ error, error.sum(axis=0)]
    return back @ network.entry[:size].T * entry_mask[:, :size], of_dense


def _through_time(
    trace: Trace, loops: np.ndarray, of_states: np.ndarray, steps: Steps
) -> tuple[np.ndarray, np.ndarray]:
    """Gradients by the gates' inputs and by the loops."""
    sizes = np.array([end - start for start, end in steps.blocks])
    first, total = sizes[0], sizes.sum()
    earlier = np.arange(first, total) - sizes[:-1].repeat(sizes[1:])
    enter, forget, show, content = np.split(trace.gates, 4, axis=2)
    shown = np.tanh(trace.cells)
    old_cells = np.zeros_like(trace.cells)
    old_cells[:, first:] = trace.cells[:, earlier]
    slopes = [2 * gate * (1 - gate) for gate in (enter, forget, show)] + [1 - content**2]
    factors = zip(slopes, (content, old_cells, shown, enter), strict=True)
    of_gates = np.stack([slope * factor for slope, factor in factors], axis=2)
    flat = of_gates.reshape(trace.gates.shape)
    into_cell, backwards = show * (1 - shown**2), np.ascontiguousarray(loops.mT)
    of_cells = np.zeros_like(of_states)
    for start, end in reversed(steps.blocks):
        now = slice(start, end)
        of_cell = of_cells[:, now] + of_states[:, now] * into_cell[:, now]
        of_gates[:, now] *= np.stack([of_cell, of_cell, of_states[:, now], of_cell], axis=2)
        if start:
            before = slice(earlier[start - first], earlier[start - first] + end - start)
            of_cells[:, before] = of_cell * forget[:, now]
            of_states[:, before] += flat[:, now] @ backwards
    return flat, trace.states[:, earlier].mT @ flat[:, first:]

"""Training a `Window` by gradient descent, in numpy alone."""

from dataclasses import dataclass

import numpy as np

from tatparya.models.adam import Adam, dropout
from tatparya.models.algebra import softmax
from tatparya.models.lookup import places
from tatparya.models.runs import positions
from tatparya.models.window import Window, bag

UNLABELLED = -1
_FEWEST_STEPS = 300


@dataclass(frozen=True)
class Plan:
    width: int = 64
    layers: int = 3
    epochs: int = 8
    items_a_step: int = 600
    rate: float = 0.003
    vector_rate: float = 0.04
    dropout: float = 0.2
    feature_dropout: float = 0.1
    rare_dropout: float = 3  # r: a feature seen n times is also dropped r / (r + n) of the time
    fewest: int = 2  # a feature seen less often gets no vector
    seed: int = 0


USUAL = Plan()


def fit(
    features: np.ndarray,
    ids: np.ndarray,
    lengths: np.ndarray,
    labels: np.ndarray,
    plan: Plan = USUAL,
) -> Window:
    """Learn each item's label, or its row of chances. Items are given as to `Window.blocks`."""
    random = np.random.default_rng(plan.seed)
    hashes, inverse = np.unique(features, return_inverse=True)
    seen = np.bincount(ids, minlength=len(features))
    counts = np.bincount(inverse.ravel(), np.repeat(seen, features.shape[1]))
    kept = (counts >= plan.fewest) & (hashes != 0)
    rows = places(hashes[kept], features)
    keep_rate = np.append(0, counts[kept] / (counts[kept] + plan.rare_dropout))
    keep_rate *= 1 - plan.feature_dropout

    choices = labels.shape[1] if labels.ndim == 2 else labels.max() + 1
    trainer = _Trainer(_untrained(hashes[kept], choices, plan, random), plan, random)
    starts = np.cumsum(lengths) - lengths
    steps = min(max(len(ids) // plan.items_a_step, 1), len(lengths))
    epochs = max(plan.epochs, _FEWEST_STEPS // steps)
    for epoch in range(epochs):
        for step, chosen in enumerate(np.array_split(random.permutation(len(lengths)), steps)):
            sizes = lengths[chosen]
            items = positions(starts[chosen], sizes)
            used = rows[ids[items]]
            used *= random.random(used.shape) < keep_rate[used]
            trainer.step(used, sizes, labels[items], 1 - (epoch + step / steps) / epochs)
    trainer.window.vectors *= 1 - plan.feature_dropout
    return trainer.window


def _untrained(
    features: np.ndarray, labels: int, plan: Plan, random: np.random.Generator
) -> Window:
    def noise(scale: float, *shape: int) -> np.ndarray:
        return random.standard_normal(shape, np.float32) * scale

    width = plan.width
    return Window(
        features,
        np.zeros((len(features) + 1, width), np.float32),
        noise((3 * width) ** -0.5, plan.layers, 3, width, width),
        np.full((plan.layers, width), 0.01, np.float32),
        noise(width**-0.5, width, labels),
        np.zeros(labels, np.float32),
    )


class _Trainer:
    """Adam for the layers, and Adagrad with one rate a row for the features' vectors."""

    def __init__(self, window: Window, plan: Plan, random: np.random.Generator) -> None:
        self.window, self.plan, self.random = window, plan, random
        self.adam = Adam([window.kernels, window.biases, window.output, window.priors], 0.05)
        self.squares = np.full(len(window.vectors), 1e-3, np.float32)

    def step(self, rows: np.ndarray, lengths: np.ndarray, labels: np.ndarray, pace: float) -> None:
        vectors, plan = self.window.vectors, self.plan
        used, inverse = np.unique(rows, return_inverse=True)
        sums = bag(inverse.reshape(rows.shape), len(used))
        of_items, of_dense = self.gradients(sums @ vectors[used], lengths, labels)

        of_vectors = sums.T @ of_items
        self.squares[used] += np.einsum("ij,ij->i", of_vectors, of_vectors) / plan.width
        of_vectors *= (plan.vector_rate * pace**0.5 / np.sqrt(self.squares[used]))[:, None]
        vectors[used] -= of_vectors
        vectors[0] = 0

        self.adam.step(of_dense, plan.rate * pace)

    def gradients(
        self, items: np.ndarray, lengths: np.ndarray, labels: np.ndarray
    ) -> tuple[np.ndarray, list[np.ndarray]]:
        """Of the summed cross-entropy: by the items' vectors, and by each dense array."""
        window = self.window
        slots, is_item = _layout(lengths)
        state = np.zeros((len(is_item), items.shape[1]), np.float32)
        state[slots] = items
        trace = []
        for kernel, bias in zip(window.kernels, window.biases, strict=True):
            mask = dropout(self.random, state.shape, self.plan.dropout)
            seen = state * mask
            added = np.maximum(_convolve(seen, kernel) + bias, 0) * is_item
            trace.append((mask, seen, added > 0))
            state += added
        mask = dropout(self.random, items.shape, self.plan.dropout)
        final = state[slots] * mask

        error = softmax(final @ window.output + window.priors)
        if labels.ndim == 2:
            error -= labels
        else:
            error[np.arange(len(labels)), labels] -= 1
            error[labels == UNLABELLED] = 0
        back = np.zeros_like(state)
        back[slots] = error @ window.output.T * mask
        of_kernels, of_biases = np.empty_like(window.kernels), np.empty_like(window.biases)
        for layer, (mask, seen, active) in reversed(list(enumerate(trace))):
            inner = back * active
            of_kernels[layer] = seen[:-1].T @ inner[1:], seen.T @ inner, seen[1:].T @ inner[:-1]
            of_biases[layer] = inner.sum(axis=0)
            back += _convolve(inner, window.kernels[layer, ::-1].transpose(0, 2, 1)) * mask
        return back[slots], [of_kernels, of_biases, final.T @ error, error.sum(axis=0)]


def _layout(lengths: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each item's slot when a blank follows every sequence, and a column that is 0 at blanks."""
    slots = np.arange(lengths.sum()) + np.repeat(np.arange(len(lengths)), lengths)
    is_item = np.zeros((len(slots) + len(lengths), 1), np.float32)
    is_item[slots] = 1
    return slots, is_item


def _convolve(state: np.ndarray, kernel: np.ndarray) -> np.ndarray:
    result = state @ kernel[1]
    result[1:] += state[:-1] @ kernel[0]
    result[:-1] += state[1:] @ kernel[2]
    return result

"""Train a `Window` network in torch."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import nn
from torch.nn import functional

from tatparya.models.hashes import common, places
from tatparya.models.runs import positions
from tatparya.models.window import BLANK, Window, with_blanks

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


class Network(nn.Module):
    def __init__(self, features: int, labels: int, plan: Plan) -> None:
        super().__init__()
        width = plan.width
        self.vectors = nn.EmbeddingBag(features + 1, width, mode="sum", sparse=True, padding_idx=0)
        self.layers = nn.ModuleList(nn.Linear(3 * width, width) for _ in range(plan.layers))
        self.output = nn.Linear(width, labels)
        self.dropout = nn.Dropout(plan.dropout)
        nn.init.zeros_(self.vectors.weight)
        for layer in [*self.layers, self.output]:
            nn.init.kaiming_normal_(layer.weight, nonlinearity="linear")
            nn.init.constant_(layer.bias, 0.01)

    def forward(self, rows: np.ndarray, lengths: np.ndarray) -> torch.Tensor:
        """Scores for the items of some sequences, each given as its features' rows."""
        padded, slots = map(torch.from_numpy, with_blanks(np.arange(len(rows)), lengths))
        is_item = (padded != BLANK)[:, None]
        states = self.vectors(torch.from_numpy(rows))[padded] * is_item
        for layer in self.layers:
            seen = self.dropout(states)
            around = torch.cat([seen.roll(1, 0), seen, seen.roll(-1, 0)], dim=1)
            states = states + layer(around).relu() * is_item
        return self.output(self.dropout(states[slots]))

    @torch.no_grad()
    def exported(self, features: np.ndarray) -> Window:
        width = self.output.in_features
        kernels = torch.stack([layer.weight.T.reshape(3, width, width) for layer in self.layers])
        biases = torch.stack([layer.bias for layer in self.layers])
        weights = self.vectors.weight, kernels, biases, self.output.weight.T, self.output.bias
        return Window(features, *(tensor.detach().numpy().copy() for tensor in weights))


def fit(
    features: np.ndarray, ids: np.ndarray, lengths: np.ndarray, labels: np.ndarray, plan: Plan
) -> Window:
    """Learn each item's label, or its row of probabilities. Items are given as to a `Window`."""
    torch.manual_seed(plan.seed)
    random = np.random.default_rng(plan.seed)
    known, counts = common(features, ids, plan.fewest)
    rows = places(known, features)
    keep_rate = np.append(0, counts / (counts + plan.rare_dropout)) * (1 - plan.feature_dropout)

    network = Network(len(known), labels.shape[1] if labels.ndim == 2 else labels.max() + 1, plan)
    dense = [*network.layers.parameters(), *network.output.parameters()]
    adam = torch.optim.AdamW(dense, plan.rate, (0.9, 0.99), weight_decay=0.05, fused=True)
    adagrad = torch.optim.Adagrad(network.vectors.parameters(), initial_accumulator_value=1e-3)
    options = {"ignore_index": UNLABELLED} if labels.ndim == 1 else {}
    starts = np.cumsum(lengths) - lengths
    steps = min(max(len(ids) // plan.items_a_step, 1), len(lengths))
    epochs = max(plan.epochs, _FEWEST_STEPS // steps)
    for epoch in range(epochs):
        for step, chosen in enumerate(np.array_split(random.permutation(len(lengths)), steps)):
            pace = 1 - (epoch + step / steps) / epochs
            adam.param_groups[0]["lr"] = plan.rate * pace
            adagrad.param_groups[0]["lr"] = plan.vector_rate * pace**0.5
            items = positions(starts[chosen], lengths[chosen])
            used = rows[ids[items]]
            used *= random.random(used.shape) < keep_rate[used]
            scores, wanted = network(used, lengths[chosen]), torch.from_numpy(labels[items])
            network.zero_grad()
            functional.cross_entropy(scores, wanted, reduction="sum", **options).backward()
            adam.step()
            adagrad.step()
    window = network.exported(known)
    window.vectors *= 1 - plan.feature_dropout
    return window

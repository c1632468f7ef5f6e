"""Train a `Recurrent` network in torch."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import torch
from torch import nn

from tatparya.models.hashes import common, places
from tatparya.models.recurrent import Inputs, Recurrent, padded
from tatparya.papers.attention.torch_network import BiLSTM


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


class Network(nn.Module):
    def __init__(self, features: np.ndarray, numbers: int, scores: int, plan: Plan) -> None:
        super().__init__()
        self.features, size, width = features, plan.feature_size, plan.width
        self.vectors = nn.EmbeddingBag(
            len(features) + 1, size, mode="sum", sparse=True, padding_idx=0
        )
        nn.init.zeros_(self.vectors.weight)
        self.entry = nn.Linear(size + numbers, width, bias=False)
        self.layers = nn.ModuleList(BiLSTM(width, width // 2) for _ in range(plan.layers))
        self.output = nn.Linear(width, scores)
        self.dropout = nn.Dropout(plan.dropout)

    @torch.no_grad()
    def start_from(self, other: "Network") -> None:
        """Take the weights of a network that may lack some features and the last inputs."""
        self.vectors.weight[1:] = other.vectors.weight[places(other.features, self.features)]
        self.entry.weight.zero_()[:, : other.entry.in_features] = other.entry.weight
        self.layers.load_state_dict(other.layers.state_dict())
        self.output.load_state_dict(other.output.state_dict())

    def forward(self, rows: np.ndarray, numbers: np.ndarray, lengths: np.ndarray) -> torch.Tensor:
        """Scores for sequences x time, from each token's features' rows and its numbers."""
        spelt = self.vectors(torch.from_numpy(rows).flatten(0, 1)).unflatten(0, rows.shape[:2])
        state = self.entry(self.dropout(torch.cat([spelt, torch.from_numpy(numbers)], dim=2)))
        for depth, layer in enumerate(self.layers):
            new = torch.cat(layer(self.dropout(state), torch.from_numpy(lengths)), dim=2)
            state = state + new if depth else new
        return self.output(self.dropout(state))

    def exported(self) -> Recurrent:
        own = {name: values.numpy().copy() for name, values in self.state_dict().items()}
        layers = [layer.arrays() for layer in self.layers]
        return Recurrent(
            self.features,
            own["vectors.weight"],
            own["entry.weight"].T,
            *(np.stack([layer[name] for layer in layers]) for name in layers[0]),
            own["output.weight"].T,
            own["output.bias"],
        )


def fit(
    inputs: Inputs,
    targets: np.ndarray,
    shares: np.ndarray,
    plan: Plan,
    start: Network | None = None,
) -> Network:
    """Learn `targets`: tokens x questions x answers, each the weight of that answer being right.

    An epoch sees each sequence as often as its share says.
    """
    torch.manual_seed(plan.seed)
    random = np.random.default_rng(plan.seed)
    features = common(inputs.features, inputs.kinds, plan.fewest)[0]
    features = np.union1d(features, start.features) if start else features
    numbers = inputs.words.shape[1] + inputs.tokens.shape[1]
    network = Network(features, numbers, targets[0].size, plan)
    if start:
        network.start_from(start)
    dense = [p for name, p in network.named_parameters() if not name.startswith("vectors")]
    adam = torch.optim.AdamW(dense, plan.rate, (0.9, 0.99), weight_decay=plan.decay, fused=True)
    adagrad = torch.optim.Adagrad(
        network.vectors.parameters(), plan.vector_rate, initial_accumulator_value=1e-2
    )
    rows, starts = places(features, inputs.features), np.cumsum(inputs.lengths) - inputs.lengths
    for chosen, pace in _schedule(inputs.lengths, shares, plan, random):
        adam.param_groups[0]["lr"] = plan.rate * pace
        tokens, real = (each.T for each in padded(starts[chosen], inputs.lengths[chosen]))
        kinds = inputs.kinds[tokens]
        kept = (random.random(kinds.shape) >= plan.spelling_dropout)[..., None]
        given = np.concatenate([inputs.words[kinds], inputs.tokens[tokens]], axis=2)
        wanted = torch.from_numpy(targets[tokens] * real[..., None, None])
        scores = network(rows[kinds] * kept, given, inputs.lengths[chosen]).reshape(wanted.shape)
        network.zero_grad()
        (-wanted * scores.log_softmax(-1)).sum().backward()
        adam.step()
        adagrad.step()
    return network


def _schedule(
    lengths: np.ndarray, shares: np.ndarray, plan: Plan, random: np.random.Generator
) -> Iterator[tuple[np.ndarray, float]]:
    """Groups of sequences of about one length, and a pace that falls from one to zero."""
    for epoch in range(plan.epochs):
        times = (shares + random.random(len(shares))).astype(np.int64)
        drawn = np.arange(len(lengths)).repeat(times)
        drawn = drawn[np.argsort(lengths[drawn] * random.uniform(1, 2, len(drawn)))]
        groups = np.array_split(drawn, -(-len(drawn) // plan.sequences_a_step))
        for done, at in enumerate(random.permutation(len(groups))):
            yield groups[at], 1 - (epoch + done / len(groups)) / plan.epochs

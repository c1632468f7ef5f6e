"""The attention networks in torch, and the loop that trains them."""

from collections.abc import Callable
from copy import deepcopy

import numpy as np
import torch
from torch import nn

from tatparya.papers.attention import (
    CNN,
    DENSE,
    FILTER_WIDTH,
    FILTERS,
    UNITS,
    Windows,
    reach,
)

_DROPOUT = 0.4
_RATE = 1e-3
_GROUP = 32  # windows of like length, so that little is padding
_GROUPS_A_STEP = 2
_PATIENCE = 3
_LEAST_STEPS = 100  # a small table has few steps in an epoch, and is not given up before these


class BiLSTM(nn.Module):
    """What `models.recurrent.bilstm` computes, on sequences x time x width."""

    def __init__(self, width: int, units: int) -> None:
        super().__init__()
        self.ways = nn.ModuleList(nn.LSTM(width, units, batch_first=True) for _ in range(2))
        for way in self.ways:  # torch has two biases for each gate, and the paper one
            nn.init.zeros_(way.bias_hh_l0).requires_grad_(False)
            nn.init.ones_(way.bias_ih_l0[units : 2 * units])

    def forward(self, inputs: torch.Tensor, lengths: torch.Tensor) -> list[torch.Tensor]:
        backwards = (lengths[:, None] - 1 - torch.arange(inputs.shape[1])).clamp(min=0)
        reverse = torch.arange(len(inputs))[:, None], backwards
        return [self.ways[0](inputs)[0], self.ways[1](inputs[reverse])[0][reverse]]

    def arrays(self) -> dict[str, np.ndarray]:
        def gates(name: str) -> np.ndarray:
            own = [way.get_parameter(name).detach().numpy().T for way in self.ways]
            entry, forget, content, out = np.split(np.stack([*map(np.atleast_2d, own)]), 4, axis=2)
            return np.concatenate([entry / 2, forget / 2, out / 2, content], axis=2)

        names = {"kernels": "weight_ih_l0", "loops": "weight_hh_l0", "biases": "bias_ih_l0"}
        return {ours: gates(theirs) for ours, theirs in names.items()}


class TorchNetwork(nn.Module):
    def __init__(self, method: str, inputs: int) -> None:
        super().__init__()
        self.reach = reach(method)
        self.filters = nn.Conv1d(inputs, FILTERS, FILTER_WIDTH) if method == CNN else None
        self.lstm = BiLSTM(FILTERS if method == CNN else inputs, UNITS)
        self.attention = nn.Linear(UNITS, 1)
        self.dropout = nn.Dropout(_DROPOUT)
        self.first = nn.Linear(UNITS, DENSE[0])
        self.second = nn.Linear(*DENSE)
        self.output = nn.Linear(DENSE[1], 1)

    def forward(self, words: torch.Tensor, lengths: torch.Tensor) -> torch.Tensor:
        """The log-odds of sarcasm for each window of word vectors, padded with zeros."""
        if self.filters is not None:
            words = self.filters(self.dropout(words).mT).relu().mT
        lengths = (lengths[:, None] - self.reach + 1).clamp(min=1)
        time = torch.arange(words.shape[1])
        states = torch.add(*self.lstm(words, lengths[:, 0]))
        attended = (
            self.attention(states)[..., 0].masked_fill(time >= lengths, -torch.inf).softmax(1)
        )
        state = self.dropout((attended[..., None] * states).sum(1))
        return self.output(self.second(self.first(state).relu()).relu())[:, 0]

    def arrays(self) -> dict[str, np.ndarray]:
        """The weights as `AttentionNetwork` takes them."""
        own = {name: values.numpy() for name, values in self.state_dict().items()}
        arrays = self.lstm.arrays()
        for layer in ("filters", "attention", "first", "second", "output"):
            if f"{layer}.weight" in own:
                arrays[layer] = own[f"{layer}.weight"].T
                arrays[f"{layer}_bias"] = own[f"{layer}.bias"]
        return {name: array.astype(np.float16) for name, array in arrays.items()}


class Trainer:
    """`table` has a vector for each of the windows' stems, and `truth` a label for each window."""

    def __init__(self, method: str, windows: Windows, table: np.ndarray, truth: np.ndarray) -> None:
        self.method = method
        self.windows = windows
        self.table = table
        self.truth = torch.from_numpy(truth.astype(np.float32))

    def fit(
        self, held: np.ndarray, epochs: int, seed: int, progress: Callable[[str], None]
    ) -> tuple[TorchNetwork, int]:
        """The network when its loss on the `held` windows was least, and that epoch."""
        rng = np.random.default_rng(seed)
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            network = TorchNetwork(self.method, self.table.shape[1])
            adam = torch.optim.Adam(network.parameters(), _RATE, fused=True)
            best, least, best_epoch = network, np.inf, 0
            for epoch in range(1, epochs + 1):
                groups = self._groups(rng.permutation(np.flatnonzero(~held)))
                rng.shuffle(groups)
                trained = self._epoch(network, adam, groups)
                loss, right = self._evaluate(network, np.flatnonzero(held))
                progress(
                    f"Epoch {epoch} of at most {epochs}: training loss {trained:.3f}, "
                    f"validation loss {loss:.3f}, validation accuracy {right:.1%}"
                )
                if loss < least:
                    best, least, best_epoch = deepcopy(network), loss, epoch
                steps = epoch * len(groups) / _GROUPS_A_STEP
                if epoch - best_epoch >= _PATIENCE and steps >= _LEAST_STEPS:
                    break
        return best, best_epoch

    def _groups(self, chosen: np.ndarray) -> list[np.ndarray]:
        chosen = chosen[np.argsort(self.windows.lengths[chosen], kind="stable")]
        return np.array_split(chosen, -(-len(chosen) // _GROUP))

    def _logits(self, network: TorchNetwork, chosen: np.ndarray) -> torch.Tensor:
        places, real = self.windows.padded(chosen, network.reach)
        words = self.table[self.windows.words[places]] * real[..., None]
        return network(torch.from_numpy(words), torch.from_numpy(self.windows.lengths[chosen]))

    def _epoch(
        self, network: TorchNetwork, adam: torch.optim.Adam, groups: list[np.ndarray]
    ) -> float:
        network.train()
        total = 0.0
        for at in range(0, len(groups), _GROUPS_A_STEP):
            step = groups[at : at + _GROUPS_A_STEP]
            logits = torch.cat([self._logits(network, group) for group in step])
            loss = nn.BCEWithLogitsLoss()(logits, self.truth[np.concatenate(step)])
            adam.zero_grad()
            loss.backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1)
            adam.step()
            total += loss.item() * len(logits)
        return total / sum(map(len, groups))

    def _evaluate(self, network: TorchNetwork, chosen: np.ndarray) -> tuple[float, float]:
        network.eval()
        groups = self._groups(chosen)
        with torch.no_grad():
            logits = torch.cat([self._logits(network, group) for group in groups])
        truth = self.truth[np.concatenate(groups)]
        accuracy = ((logits > 0) == truth).float().mean()
        return nn.BCEWithLogitsLoss()(logits, truth).item(), accuracy.item()

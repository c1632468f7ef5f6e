"""The one loss of the teacher and the reader."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tatparya.models.reading import HEADS
from training.marked import catalogue
from training.reading.examples import NO_ISSUE, Example

# For a whole text, and for each token or term.
_TEXT_WEIGHTS = {"sentiment": 1.0, "sarcasm": 0.6}
_TOKEN_WEIGHTS = {"terms": 0.12, "polarity": 0.7, "phrases": 0.06, "names": 0.12, "classes": 0.12}
_SAY_WEIGHT, _ISSUE_WEIGHT = 0.1, 0.04


class Loss(nn.Module):
    """It also asks for each phrase's entry in the catalogue, so that one problem lies together."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.issues = nn.Linear(width, len(catalogue()))

    def forward(self, logits: Tensor, states: Tensor, examples: Sequence[Example]) -> Tensor:
        """The sum over `examples`. `logits` and `states` are texts x words x columns, padded."""
        targets = np.zeros(logits.shape, np.float32)
        issues = np.full(logits.shape[:2], NO_ISSUE)
        for row, example in enumerate(examples):
            targets[row, : len(example.words)] = example.targets
            issues[row, : len(example.words)] = example.issues
        wanted, entries = torch.from_numpy(targets), torch.from_numpy(issues)
        lengths = torch.tensor([len(example.words) for example in examples])
        padding = torch.arange(logits.shape[1]) >= lengths[:, None]

        stating = entries != NO_ISSUE
        total = _ISSUE_WEIGHT * functional.cross_entropy(
            self.issues(states[stating].float()), entries[stating], reduction="sum"
        )
        for name, weight in _TOKEN_WEIGHTS.items():
            own = HEADS[name]
            total = total - weight * (wanted[..., own] * logits[..., own].log_softmax(-1)).sum()
        for name, weight in _TEXT_WEIGHTS.items():
            head, answer = logits[..., HEADS[name]], wanted[..., HEADS[name]]
            say = head[..., 0].masked_fill(padding, -1e4).log_softmax(-1)
            pooled = (say.exp()[..., None] * head[..., 1:]).sum(1)
            total = total - weight * (answer[:, 0, 1:] * pooled.log_softmax(-1)).sum()
            shares = answer[..., 0] / answer[..., 0].sum(1, keepdim=True).clamp(min=1)
            total = total - _SAY_WEIGHT * (shares * say).sum()
        return total

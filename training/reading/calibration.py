"""Settings that are chosen on dev sets after training, and folded into the heads."""

import torch
from torch import nn

from tatparya.models.reading import HEADS, NEUTRAL


@torch.no_grad()
def calibrate(heads: nn.Linear, temperature: float, neutral_shift: float = 0) -> None:
    """Training text has more neutral rows than real feedback, and clearer ones."""
    votes = slice(HEADS["sentiment"].start + 1, HEADS["sentiment"].stop)
    heads.bias[votes.start + NEUTRAL] += neutral_shift
    heads.bias[votes] /= temperature
    heads.weight[votes] /= temperature

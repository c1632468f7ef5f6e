"""Settings that are chosen on dev sets after training, and folded into the heads."""

from typing import NamedTuple

import torch
from torch import nn

from tatparya.models.reading import HEADS


class Calibration(NamedTuple):
    """Training text has more neutral and sarcastic rows than real feedback, and clearer ones."""

    temperature: float
    sentiment_shifts: tuple[float, float, float]
    sarcasm_shift: float

    @torch.no_grad()
    def apply(self, heads: nn.Linear) -> None:
        votes = slice(HEADS["sentiment"].start + 1, HEADS["sentiment"].stop)
        heads.bias[votes] += torch.tensor(self.sentiment_shifts)
        heads.bias[votes] /= self.temperature
        heads.weight[votes] /= self.temperature
        heads.bias[HEADS["sarcasm"].stop - 1] += self.sarcasm_shift

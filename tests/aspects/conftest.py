import zlib
from types import SimpleNamespace

import numpy as np
import pytest

from tatparya.models import contextual


class StandIn(contextual.Encoder):
    """An encoder with a piece for every four letters, and [CLS] the mean of all pieces."""

    cls, sep, width = 0, 1, 768

    def __init__(self):
        self.table = np.random.default_rng(0).standard_normal((997, self.width), np.float32)
        self.tokenizer = SimpleNamespace(
            encode=self.split, encode_batch_fast=lambda texts: [*map(self.split, texts)]
        )

    def split(self, text):
        pieces = [word[at : at + 4] for word in text.split() for at in range(0, len(word), 4)]
        return SimpleNamespace(ids=[2 + zlib.crc32(piece.encode()) % 995 for piece in pieces])

    def states(self, sequences):
        for at, pieces in enumerate(sequences):
            assert len(pieces) <= 512
            states = self.table[pieces]
            states[0] = states.mean(axis=0)
            yield at, states


@pytest.fixture
def stand_in(monkeypatch):
    encoder = StandIn()
    monkeypatch.setattr(contextual, "encoder", lambda: encoder)
    return encoder

import zlib

import numpy as np
import pytest

from tatparya.papers.hbtsg import network
from tatparya.papers.hbtsg.graph import Edges
from tatparya.tasks.keywords import blocks as passages

WIDTH = 64


def vector(word):
    return np.random.default_rng(zlib.crc32(word.lower().encode())).standard_normal(WIDTH)


@pytest.fixture
def passes(monkeypatch):
    """Stands in for the encoder and the trained network, and lists the passes that were read.

    A word has a piece for every four letters and a random vector, and every noun is a keyword.
    """
    seen = []

    def reader(lists):
        seen.extend(lists)
        return [np.array([*map(vector, [*words, ""])], np.float32) for words in lists]

    first, second = np.zeros((WIDTH + 1, 1)), np.array([[0.0, 5.0]])
    first[-1] = 1
    stand_in = network.GraphNetwork(
        first, second, np.zeros(WIDTH), np.zeros((4, WIDTH), np.float32), Edges(), 0.8, reader
    )
    monkeypatch.setattr(network, "shipped", lambda: stand_in)
    monkeypatch.setattr(
        passages, "piece_counts", lambda words: np.array([len(w) // 4 + 1 for w in words])
    )
    return seen

"""The likeliest readings of romanised words, from a network that labels each letter with sounds."""

from typing import NamedTuple

import numpy as np

from tatparya.models.algebra import softmax
from tatparya.models.hashes import Strings
from tatparya.models.window import Window

_BEAM = 20
_CHOICES = 6  # for one letter
_MARGIN = 8.0  # a reading this much less likely than the best, in logarithms, is dropped
# Letters before and after a letter that make one of its features.
_REACHES = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2)]


class Guesses(NamedTuple):
    """Readings, grouped by word and best first."""

    words: np.ndarray
    sounds: list[str]
    scores: np.ndarray


def letter_features(words: list[str]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """What a `Window` takes, with letters as the items."""
    padded = Strings([f"  {word}  " for word in words])
    at = np.flatnonzero(padded.codes != ord(" "))
    columns = [padded.hashes(at - before, at + after + 1, before) for before, after in _REACHES]
    return np.stack(columns, axis=1), np.arange(len(at)), padded.lengths - 4


def guess(network: Window, chunks: np.ndarray, words: list[str]) -> Guesses:
    """`chunks` are the sounds of each of the network's labels. Words must be of one length."""
    scores = np.concatenate(list(network.blocks(*letter_features(words))))
    chances = np.log(softmax(scores) + 1e-30).reshape(len(words), -1, len(chunks))
    choices = np.argpartition(-chances, _CHOICES, axis=2)[:, :, :_CHOICES]
    chances = np.take_along_axis(chances, choices, axis=2)

    rows = np.arange(len(words))[:, None]
    totals, paths = np.zeros((len(words), 1), np.float32), np.zeros((len(words), 1, 0), np.int16)
    for place in range(chances.shape[1]):
        longer = (totals[:, :, None] + chances[:, None, place]).reshape(len(words), -1)
        kept = np.argsort(-longer, axis=1)[:, :_BEAM]
        totals = longer[rows, kept]
        chosen = choices[rows, place, kept % _CHOICES].astype(np.int16)
        paths = np.dstack([paths[rows, kept // _CHOICES], chosen])
    close = totals > totals[:, :1] - _MARGIN
    sounds = list(map("".join, chunks[paths[close]].tolist()))
    return Guesses(np.nonzero(close)[0], sounds, totals[close])

"""The likeliest readings of romanised words, from a network that labels each letter with sounds."""

from typing import NamedTuple

import numpy as np

from tatparya.models.hashes import Strings
from tatparya.models.window import Window

_BEAM = 20
_CHOICES = 6  # for one letter
_MARGIN = 8.0  # a reading this much less likely than the best, in logarithms, is dropped
# Letters before and after a letter that make one of its features.
_REACHES = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2)]
# The `i`th best reading so far with the `j`th best choice has `i * j - 1` better ones before it.
_READING, _CHOICE = (np.outer(np.arange(_BEAM) + 1, np.arange(_CHOICES) + 1) <= _BEAM).nonzero()


class Guesses(NamedTuple):
    """Readings, grouped by word and best first. A score is a log ratio to the word's best."""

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
    """`chunks` are the sounds of each of the network's labels. The longest words come first."""
    features, ids, lengths = letter_features(words)
    tops = map(_top, network.blocks(features, ids, lengths))
    choices, chances = (np.concatenate(parts) for parts in zip(*tops, strict=True))
    firsts = lengths.cumsum() - lengths
    totals = np.full((len(words), _BEAM), -np.inf, np.float32)
    totals[:, 0] = 0
    rows, steps = np.arange(len(words))[:, None], []
    for place, count in enumerate((-lengths).searchsorted(-np.arange(lengths[0])).tolist()):
        longer = totals[:count, _READING] + chances[firsts[:count] + place][:, _CHOICE]
        steps.append(np.argsort(-longer, axis=1)[:, :_BEAM])
        totals[:count] = longer[rows[:count], steps[-1]]

    owners, readings = (totals > -_MARGIN).nonzero()
    scores = totals[owners, readings]
    paths = np.full((len(owners), lengths[0] + 1), len(chunks))
    paths[:, -1] += 1
    for place, kept in reversed(list(enumerate(steps))):
        going = owners[: owners.searchsorted(len(kept))]
        chosen = kept[going, readings[: len(going)]]
        paths[: len(going), place] = choices[firsts[going] + place, _CHOICE[chosen]]
        readings[: len(going)] = _READING[chosen]
    spelt = np.append(chunks, ["", "\n"])[paths[paths != len(chunks)]]
    return Guesses(owners, "".join(spelt.tolist()).split("\n")[:-1], scores)


def _top(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each letter's likeliest labels in order, and how far each falls short of the first."""
    rows = np.arange(len(scores))
    choices = np.empty((len(scores), _CHOICES), np.int64)
    chances = np.empty(choices.shape, np.float32)
    for rank in range(_CHOICES):
        choices[:, rank] = best = scores.argmax(axis=1)
        chances[:, rank] = scores[rows, best]
        scores[rows, best] = -np.inf
    return choices, chances - chances[:, :1]

"""The likeliest readings of romanised words: a beam search over the sounds that a network gives
each letter, and an n-gram model of sounds that scores the readings again."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from tatparya.models.hashes import HashTable, Strings
from tatparya.models.window import Window

_BEAM = 20
_CHOICES = 6  # for one letter
_MARGIN = 8.0  # a reading this much less likely than the best, in logarithms, is dropped
# Letters before and after a letter that make one of its features.
_REACHES = [(0, 0), (1, 0), (0, 1), (1, 1), (2, 0), (0, 2), (2, 1), (1, 2)]
# The `i`th best reading so far with the `j`th best choice has `i * j - 1` better ones before it.
_READING, _CHOICE = (np.outer(np.arange(_BEAM) + 1, np.arange(_CHOICES) + 1) <= _BEAM).nonzero()
_ORDERS = 7
_SHORT_ORDER = 4
_BACKOFF = 6.0
_GRADES = 4  # counts are kept as this many steps to a doubling


class Hypotheses(NamedTuple):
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


def beam_search(network: Window, chunks: np.ndarray, words: list[str]) -> Hypotheses:
    """`chunks` are the sounds of each of the network's labels. The longest words come first."""
    features, ids, lengths = letter_features(words)
    tops = map(_top, network.blocks(features, ids, lengths))
    choices, log_odds = (np.concatenate(parts) for parts in zip(*tops, strict=True))
    firsts = lengths.cumsum() - lengths
    totals = np.full((len(words), _BEAM), -np.inf, np.float32)
    totals[:, 0] = 0
    rows, steps = np.arange(len(words))[:, None], []
    for place, count in enumerate((-lengths).searchsorted(-np.arange(lengths[0])).tolist()):
        longer = totals[:count, _READING] + log_odds[firsts[:count] + place][:, _CHOICE]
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
    return Hypotheses(owners, "".join(spelt.tolist()).split("\n")[:-1], scores)


def _top(scores: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each letter's likeliest labels in order, and how far each falls short of the first."""
    rows = np.arange(len(scores))
    choices = np.empty((len(scores), _CHOICES), np.int64)
    log_odds = np.empty(choices.shape, np.float32)
    for rank in range(_CHOICES):
        choices[:, rank] = best = scores.argmax(axis=1)
        log_odds[:, rank] = scores[rows, best]
        scores[rows, best] = -np.inf
    return choices, log_odds - log_odds[:, :1]


@dataclass(frozen=True)
class NgramModel:
    """How much a row of sounds is like a word of a language."""

    words: HashTable  # each word's frequency
    ngrams: HashTable  # how many of the words have each n-gram

    @classmethod
    def of(cls, frequencies: Mapping[str, float], fewest: int) -> "NgramModel":
        """An n-gram of fewer than `fewest` words is forgotten."""
        words = _padded(list(frequencies))
        hashes, counts = np.unique(_ngrams(words), return_counts=True)
        kept = (counts >= fewest) & (hashes != 0)
        return cls(
            HashTable.of(words.whole(), _grade(np.array(list(frequencies.values())))),
            HashTable(hashes[kept], _grade(counts[kept])),
        )

    @cached_property
    def _counts(self) -> HashTable:
        return HashTable(
            self.ngrams.hashes, np.exp2((self.ngrams.values - np.float32(1)) / _GRADES)
        )

    def features(self, sounds: list[str]) -> np.ndarray:
        """For each: two n-gram log probabilities, its length, whether it is known, and how well."""
        words = _padded(sounds)
        counts = self._counts.get(_ngrams(words))
        probabilities = (counts[0] + 1) / len(self.words.hashes) / 10
        columns = []
        for order in range(1, _ORDERS):
            context = np.roll(counts[order - 1], 1)
            probabilities = (counts[order] + _BACKOFF * probabilities) / (context + _BACKOFF)
            if order + 1 in (_SHORT_ORDER, _ORDERS):
                probabilities[words.starts] = 1
                columns.append(np.add.reduceat(np.log(probabilities), words.starts))
        frequency = self.words.get(words.whole())
        return np.stack([*columns, words.lengths, frequency > 0, frequency / 10], axis=1)


def _grade(counts: np.ndarray) -> np.ndarray:
    return np.rint(1 + _GRADES * np.log2(counts)).astype(np.uint8)


def _padded(sounds: list[str]) -> Strings:
    return Strings([f"^{word}$" for word in sounds])


def _ngrams(words: Strings) -> np.ndarray:
    """For each order, the n-gram that ends at each character; zero if it leaves its word."""
    ends = np.arange(1, len(words.codes) + 1)
    first = np.repeat(words.starts, words.lengths)
    return np.stack(
        [
            words.hashes(np.maximum(ends - order, 0), ends) * (ends - order >= first)
            for order in range(1, _ORDERS + 1)
        ]
    )

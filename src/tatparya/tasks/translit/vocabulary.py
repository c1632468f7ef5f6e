"""How much a row of sounds is like a word of a language."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tatparya.models.hashes import Strings, Table

_ORDERS = 7
_SHORT_ORDER = 4
_BACKOFF = 6.0
_GRADES = 4  # counts are kept as this many steps to a doubling


@dataclass(frozen=True)
class Vocabulary:
    words: Table  # each word's frequency
    ngrams: Table  # how many of the words have each n-gram

    @classmethod
    def of(cls, frequencies: Mapping[str, float], fewest: int) -> "Vocabulary":
        """An n-gram of fewer than `fewest` words is forgotten."""
        words = _padded(list(frequencies))
        hashes, counts = np.unique(_ngrams(words), return_counts=True)
        kept = (counts >= fewest) & (hashes != 0)
        return cls(
            Table.of(words.whole(), _grade(np.array(list(frequencies.values())))),
            Table(hashes[kept], _grade(counts[kept])),
        )

    @cached_property
    def _counts(self) -> Table:
        return Table(self.ngrams.hashes, np.exp2((self.ngrams.values - np.float32(1)) / _GRADES))

    def evidence(self, sounds: list[str]) -> np.ndarray:
        """For each: two n-gram log probabilities, its length, whether it is known, and how well."""
        words = _padded(sounds)
        counts = self._counts.get(_ngrams(words))
        chances = (counts[0] + 1) / len(self.words.hashes) / 10
        columns = []
        for order in range(1, _ORDERS):
            context = np.roll(counts[order - 1], 1)
            chances = (counts[order] + _BACKOFF * chances) / (context + _BACKOFF)
            if order + 1 in (_SHORT_ORDER, _ORDERS):
                chances[words.starts] = 1
                columns.append(np.add.reduceat(np.log(chances), words.starts))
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

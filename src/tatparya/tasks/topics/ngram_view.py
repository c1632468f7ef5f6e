"""The default classifier's view of a text as written: character n-grams and pairs of words."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from tatparya.models.hashes import Strings, mix
from tatparya.models.ngrams import BUCKETS, ngram_sums
from tatparya.models.runs import sums
from tatparya.tasks.topics.contributions import Contributions, word_sums
from tatparya.text.tokens import Batch

# A long word has more n-grams than a short one, and is scaled part of the way back.
_EVENNESS = 0.35
_PAIRS_LENGTH = 0.5


def scaling(batch: Batch, squares: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """From each key's squared length: its factor, and then each text's length."""
    factors = squares ** (-_EVENNESS / 2)
    lengths = np.sqrt(sums(batch.ids, batch.starts, (squares * factors**2)[:, None])[:, 0])
    return factors, np.maximum(lengths, 1e-6)


def word_pairs(batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    """The bucket of each token with the one before it, and the weight of each text's pairs."""
    hashes = Strings(batch.key_list).whole().astype(np.uint64).take(batch.ids)
    before = np.empty_like(hashes)
    before[1:] = hashes[:-1]
    before[batch.starts[:-1][batch.lengths > 0]] = 0
    weights = _PAIRS_LENGTH / np.sqrt(np.maximum(batch.lengths, 1), dtype=np.float32)
    return mix(before << np.uint64(32) | hashes) % BUCKETS, weights


@dataclass
class NgramView:
    """Weights for the buckets that training saw, by class.

    A text is foreign if the share of its n-grams seen in training is `familiar[0]`, as by
    chance, and familiar from `familiar[1]` on.
    """

    buckets: np.ndarray
    weights: np.ndarray
    idf: np.ndarray  # of each of `buckets`, then of any other
    pair_buckets: np.ndarray
    pair_weights: np.ndarray
    familiar: np.ndarray

    @cached_property
    def _table(self) -> tuple[np.ndarray, np.ndarray]:
        """Rows of weights, the square of an idf, whether seen, and one; and each bucket's row."""
        table = np.ones((len(self.idf), self.weights.shape[1] + 3), np.float32)
        table[-1, :-1] = 0
        table[:-1, :-3] = self.weights
        table[:, -3] = self.idf**2
        places = np.full(BUCKETS, len(self.buckets), np.int32)
        places[self.buckets] = np.arange(len(self.buckets))
        return table, places

    @cached_property
    def _pair_table(self) -> np.ndarray:
        table = np.zeros((BUCKETS, self.weights.shape[1]), np.float32)
        table[self.pair_buckets] = self.pair_weights
        return table

    def _words(self, batch: Batch) -> tuple[Contributions, np.ndarray]:
        """The n-grams' scores, and for each key how many n-grams were seen, and of how many."""
        grams = ngram_sums(batch, *self._table)
        factors, lengths = scaling(batch, grams[:, -3])
        return Contributions(grams[:, :-3] * factors[:, None], lengths), grams[:, -2:]

    def scores(self, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        """Texts by classes, and how far each text's scores can be trusted, from 0 to 1."""
        (words, counts), (buckets, weights) = self._words(batch), word_pairs(batch)
        seen, total = word_sums(batch, counts).T
        pairs = sums(buckets, batch.starts, self._pair_table) * weights[:, None]
        trust = np.interp(seen / np.maximum(total, 1), self.familiar, (0, 1))
        return words.scores(batch) + pairs, trust

    def leads(self, batch: Batch, chosen: np.ndarray) -> np.ndarray:
        """What each token adds to the chosen class's lead over the mean class."""
        buckets, weights = word_pairs(batch)
        rows = self._pair_table[buckets]
        pairs = rows[np.arange(len(rows)), chosen[batch.rows]] - rows.mean(axis=1)
        pairs *= weights[batch.rows]
        # A pair's two tokens share it. A text's first pair has only one.
        earlier = pairs / 2
        earlier[batch.starts[:-1][batch.lengths > 0]] = 0
        words = self._words(batch)[0].centred().of_tokens(batch, chosen)
        return words + pairs - earlier + np.roll(earlier, -1)

    def stored(self) -> dict[str, np.ndarray]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def restore(cls, arrays: dict[str, np.ndarray]) -> "NgramView":
        return cls(*(arrays[field.name] for field in fields(cls)))

"""The default classifier's view of a text as written: character n-grams and pairs of words."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from tatparya.models.hashes import Strings, mix
from tatparya.models.ngrams import BUCKETS, batch_counts, ngram_sums
from tatparya.models.runs import counts
from tatparya.text.tokens import Batch

# A long word has more n-grams than a short one, and is scaled part of the way back.
_EVENNESS = 0.35
_PAIRS_LENGTH = 0.5


def word_counts(batch: Batch) -> csr_array:
    """Texts by keys: the square root of each count, which tames a long text's common words."""
    found = batch_counts(batch)
    found.sum_duplicates()
    np.sqrt(found.data, out=found.data)
    return found


def scaled_counts(words: csr_array, squares: np.ndarray) -> csr_array:
    """`words` scaled so that, given each word's squared length, a text's is about one."""
    scaled = words.copy()
    scaled.data *= (squares ** (-_EVENNESS / 2))[words.indices]
    lengths = np.sqrt(scaled.power(2) @ squares)
    scaled.data /= np.repeat(lengths, np.diff(words.indptr))
    return scaled


def pair_counts(batch: Batch) -> csr_array:
    """Texts by buckets, with an entry for each token and the one before it, in order."""
    hashes = Strings(batch.key_list).whole().astype(np.uint64)[batch.ids]
    before = np.roll(hashes, 1)
    before[batch.starts[:-1][batch.lengths > 0]] = 0
    pairs = counts(mix(before << np.uint64(32) | hashes) % BUCKETS, batch.starts, BUCKETS)
    pairs.data *= np.repeat(_PAIRS_LENGTH / np.sqrt(batch.lengths.clip(1)), batch.lengths)
    return pairs


@dataclass
class Spelling:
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

    def scores(self, batch: Batch) -> tuple[np.ndarray, np.ndarray]:
        """Texts by classes, and how far each text's scores can be trusted, from 0 to 1."""
        words, grams = batch.shared(word_counts), ngram_sums(batch, *self._table)
        seen, total = (words @ grams[:, -2:]).T
        scores = scaled_counts(words, grams[:, -3]) @ grams[:, :-3]
        scores += pair_counts(batch) @ self._pair_table
        return scores, np.interp(seen / total.clip(1), self.familiar, (0, 1))

    def shares(self, batch: Batch, chosen: np.ndarray) -> csr_array:
        """Texts by keys: what each adds to the chosen class's lead over the mean class."""
        grams, pairs = ngram_sums(batch, *self._table), pair_counts(batch)
        shares = leads(
            scaled_counts(batch.shared(word_counts), grams[:, -3]), grams[:, :-3], chosen
        )
        halves = leads(pairs, self._pair_table, chosen).data / 2
        first = batch.starts[:-1][batch.lengths > 0]
        of_tokens = halves.copy()
        of_tokens[first] *= 2
        halves[first] = 0
        of_tokens += np.roll(halves, -1)
        return shares + csr_array((of_tokens, (batch.rows, batch.ids)), shares.shape)

    def stored(self) -> dict[str, np.ndarray]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @classmethod
    def restore(cls, arrays: dict[str, np.ndarray]) -> "Spelling":
        return cls(*(arrays[field.name] for field in fields(cls)))


def leads(amounts: csr_array, table: np.ndarray, chosen: np.ndarray) -> csr_array:
    """Each amount times its row of `table` at its text's chosen class, less that row's mean."""
    rows, classes = amounts.indices, np.repeat(chosen, np.diff(amounts.indptr))
    lead = table[rows, classes] - table[rows].mean(axis=1)
    return csr_array((amounts.data * lead, rows, amounts.indptr), amounts.shape)

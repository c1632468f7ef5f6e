"""The default classifier: character n-grams, static vectors and, if asked, the contextual encoder.

Each of these views has a linear model of its own. N-grams win within a language but know nothing
of another, so they count only as far as the text's n-grams stood in the training texts.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from tatparya.models.ngrams import BUCKETS, batch_counts, ngram_sums, sums
from tatparya.tasks.topics.lexicon import Lexicon, Word, strongest_words
from tatparya.text.tokens import Batch

# The usual cosine between the vectors of two words in one text.
_KINSHIP = 0.04


def word_counts(batch: Batch) -> csr_array:
    """Texts by keys: the square root of each count, which tames a long text's common words."""
    counts = batch_counts(batch)
    counts.sum_duplicates()
    np.sqrt(counts.data, out=counts.data)
    return counts


def lengths(counts: csr_array, squares: np.ndarray, kinship: float = 0.0) -> np.ndarray:
    """Nearly the length of each text's summed vector, from its words' squared lengths alone."""
    total = counts.power(2) @ squares
    if kinship:
        total += kinship * (counts @ np.sqrt(squares)) ** 2
    return np.sqrt(total).clip(1e-6)[:, None]


def vector_lengths(counts: csr_array, squares: np.ndarray) -> np.ndarray:
    return lengths(counts, squares, _KINSHIP)


def contextual_vectors(texts: Sequence[str]) -> np.ndarray:
    from tatparya.models.contextual import encoder

    return encoder().encode(texts)


def ngram_table(
    buckets: np.ndarray, weights: np.ndarray, idf: np.ndarray, unseen_idf: float
) -> np.ndarray:
    """For each bucket: a weight for each class, the square of its idf, whether it was seen, one."""
    table = np.zeros((BUCKETS, weights.shape[1] + 3), np.float32)
    table[:, -3:] = unseen_idf**2, 0, 1
    table[buckets, :-1] = np.column_stack([weights, idf**2, np.ones_like(idf)])
    return table


@dataclass
class Linear:
    """`mix` has the weights of the four views for a familiar text, then for a foreign one.

    The views are n-grams, static vectors, the encoder and the classes' log priors. A text is
    foreign if the share of its n-grams seen in training is `familiar[0]`, as by chance, and
    familiar from `familiar[1]`.
    """

    buckets: np.ndarray
    weights: np.ndarray
    idf: np.ndarray
    unseen_idf: float
    familiar: tuple[float, float]
    lexicon: Lexicon
    offsets: np.ndarray  # each view's constant for each class
    mix: np.ndarray
    bias: np.ndarray
    head: np.ndarray | None = None

    def __post_init__(self) -> None:
        self._table = ngram_table(self.buckets, self.weights, self.idf, self.unseen_idf)

    def scores(self, batch: Batch) -> np.ndarray:
        counts = batch.shared(word_counts)
        mix, views = self._views(batch)
        scores = mix @ self.offsets + self.bias
        for of_keys, scale in views:
            scores += scale * (counts @ of_keys)
        if self.head is not None and len(batch):
            scores += mix[:, 2:3] * (contextual_vectors(batch.texts) @ self.head)
        return scores

    def evidence(self, batch: Batch, chosen: np.ndarray) -> list[list[Word]]:
        """The words that most raise the chosen class's score above the mean of all classes'."""
        counts, (_, views), found = batch.shared(word_counts), self._views(batch), []
        for row, label in enumerate(chosen):
            cells = slice(*counts.indptr[row : row + 2])
            keys = counts.indices[cells]
            scores = np.sum([of_keys[keys] * scale[row] for of_keys, scale in views], axis=0)
            weights = counts.data[cells] * (scores[:, label] - scores.mean(axis=1))
            found.append(strongest_words(batch, row, keys, weights))
        return found

    def _views(self, batch: Batch) -> tuple[np.ndarray, list[tuple[np.ndarray, np.ndarray]]]:
        """Each text's mix and, for the two views of words, each key's scores and text's scale."""
        counts = batch.shared(word_counts)
        grams = ngram_sums(batch, self._table)
        pieces = self.lexicon.pieces(batch)
        vectors = sums(pieces.rows, pieces.starts, self.lexicon.table)
        seen, total = (counts @ grams[:, -2:]).T
        trust = np.interp(seen / total.clip(1), self.familiar, (0, 1))[:, None]
        mix = trust * self.mix[0] + (1 - trust) * self.mix[1]
        return mix, [
            (grams[:, :-3], mix[:, :1] / lengths(counts, grams[:, -3])),
            (vectors[:, :-1], mix[:, 1:2] / vector_lengths(counts, vectors[:, -1])),
        ]

    def stored(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        arrays = {name: getattr(self, name) for name in _ARRAYS if getattr(self, name) is not None}
        settings = {"unseen_idf": self.unseen_idf, "familiar": self.familiar}
        return settings, arrays | self.lexicon.stored()


_ARRAYS = ("buckets", "weights", "idf", "offsets", "mix", "bias", "head")


def restore(settings: dict[str, Any], arrays: dict[str, np.ndarray]) -> Linear:
    own: dict[str, Any] = {name: arrays[name] for name in _ARRAYS if name in arrays}
    return Linear(**settings, **own, lexicon=Lexicon.restore(arrays))

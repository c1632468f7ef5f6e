"""Train the view of n-grams and word pairs: a linear SVM, solved in its dual.

The tf-idf matrix is never written out. It is kept as two small factors: texts by words, and words
by n-grams.
"""

import numpy as np
from scipy.sparse import csr_array

from tatparya.models.ngrams import BUCKETS, ngram_counts
from tatparya.models.runs import counts
from tatparya.tasks.topics.contributions import token_weights
from tatparya.tasks.topics.learning import fingerprints, solve
from tatparya.tasks.topics.ngram_view import NgramView, scaling, word_pairs
from tatparya.text.tokens import Batch

_IDF_POWER = 1.1
_RIDGE = 0.7
_ROUNDS = 2


def learn(
    batch: Batch, rows: np.ndarray, targets: np.ndarray, masks: np.ndarray
) -> tuple[NgramView, np.ndarray]:
    """The model of `rows` of the batch, and each row's scores from a model that left it out.

    Each column of `masks` marks the rows that one model learns from; the first marks all.
    """
    keys = batch.keys.arg_sort().to_numpy()
    words = counts(batch.ids, batch.starts, len(keys), batch.shared(token_weights))[rows][:, keys]
    words.sum_duplicates()
    buckets, grams = _without_empty_columns(ngram_counts(batch)[keys])
    each_pair, pair_weights = word_pairs(batch)
    pairs = counts(each_pair, batch.starts, BUCKETS, pair_weights[batch.rows])[rows]
    pair_buckets, pairs = _without_empty_columns(pairs)
    distinct = words[np.unique(batch.shared(fingerprints)[rows], return_index=True)[1]]
    documents = grams.T @ np.bincount(distinct.indices, minlength=len(keys))
    rarity = (1 + distinct.shape[0]) / (1 + np.append(documents, 0))
    idf = ((1 + np.log(rarity.clip(1))) ** _IDF_POWER).astype(np.float32)
    squares = idf[:-1] ** 2
    factors, lengths = scaling(batch, (grams @ squares)[keys.argsort()])
    texts = (words * factors[keys] * (1 / lengths[rows, None])).tocsr()

    # An n-gram of a single word adds only to that word's product with itself.
    alone = np.bincount(grams.indices) == 1
    own = (grams @ (squares * alone))[:, None]
    common = grams[:, np.flatnonzero(~alone)]
    common.data *= idf[:-1][~alone][common.indices]
    by_word, by_gram, by_pair = (matrix.T.tocsr() for matrix in (texts, common, pairs))

    def kernel(dual: np.ndarray) -> np.ndarray:
        of_words = by_word @ dual
        return texts @ (common @ (by_gram @ of_words) + own * of_words) + pairs @ (by_pair @ dual)

    # Every class of every model is a column. A round drops the examples beyond their margins.
    count, width = targets.shape
    taught, wanted = np.repeat(masks, width, axis=1), np.tile(targets, masks.shape[1])
    active = taught
    for _ in range(_ROUNDS):
        dual = solve(lambda a, on=active: on * kernel(a) + _RIDGE * a, active * wanted, 0.02)  # type: ignore[misc]
        scores = kernel(dual)
        active = taught & (wanted * (wanted - scores) > 0)
    weights = grams.T @ (by_word @ dual[:, :width]) * squares[:, None]
    familiar = _familiar(distinct, grams, documents)
    model = NgramView(buckets, weights, idf, pair_buckets, by_pair @ dual[:, :width], familiar)
    return model, (scores * ~taught).reshape(count, -1, width).sum(axis=1)


def _without_empty_columns(matrix: csr_array) -> tuple[np.ndarray, csr_array]:
    used = np.flatnonzero(np.bincount(matrix.indices)).astype(np.int32)
    return used, matrix[:, used]


def _familiar(words: csr_array, grams: csr_array, documents: np.ndarray) -> np.ndarray:
    """The share of n-grams found in training: by chance, and for nine in ten texts of its kind."""
    seen, total = words @ (grams @ (documents > 1)), words @ np.diff(grams.indptr)
    chance = min(len(documents) / BUCKETS, 0.9)
    return np.array([chance, max(np.quantile(seen / total.clip(1), 0.1), chance + 0.05)])

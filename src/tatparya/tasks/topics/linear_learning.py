"""Train the default classifier: a ridge regression for each view, mixed on held-out scores."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from tatparya.models import static
from tatparya.models.ngrams import BUCKETS, ngram_counts, sums
from tatparya.tasks.topics import linear
from tatparya.tasks.topics.learning import calibrate, deal, fingerprints, solve
from tatparya.tasks.topics.lexicon import Lexicon, summed
from tatparya.text.tokens import Batch

_FOLDS = 5
_ENOUGH_HELD = 600
_IDF_POWER = 1.25
_RARITY_POWER = 0.5
_NGRAM_RIDGE, _STATIC_RIDGE, _CONTEXTUAL_RIDGE = 0.7, 3.0, 0.7
# The views' weights when there are too few examples to tell.
_USUAL_MIX = np.array([[4.0, 5.0, 5.0, 0.0], [0.0, 8.0, 6.0, 0.0]])


class Fit(NamedTuple):
    """A view's weights and constants, and its scores for examples that it did not learn from."""

    weights: np.ndarray
    offsets: np.ndarray
    unseen: np.ndarray


def learn(batch: Batch, classes: np.ndarray, accurate: bool, balanced: bool) -> linear.Linear:
    # Examples and words take one order, whatever order they were given in.
    prints = batch.shared(fingerprints)
    rows = np.lexsort([classes, prints])
    shares = np.bincount(classes) / len(classes)
    keys = batch.keys.arg_sort().to_numpy()
    counts, classes = batch.shared(linear.word_counts)[rows][:, keys], classes[rows]
    counts.sort_indices()

    sizes = np.bincount(classes)
    folds = deal(classes, prints[rows], _FOLDS)
    tried = min(-(-_ENOUGH_HELD * _FOLDS // len(rows)), _FOLDS)
    held = np.flatnonzero((folds < tried) & (sizes[classes] > 1))
    targets = np.eye(len(sizes), dtype=np.float32)[classes]
    targets = (targets - targets.mean(axis=0)) * (sizes.mean() / sizes) ** _RARITY_POWER
    targets = targets.astype(np.float32)
    masks = np.column_stack([folds != fold for fold in range(-1, tried)])

    distinct = counts[np.unique(prints[rows], return_index=True)[1]]
    grams = _Ngrams(distinct, ngram_counts(batch)[keys])
    nothing = Fit(np.zeros(0), np.zeros(len(sizes)), np.zeros(targets.shape))
    fits = [
        grams.fit(counts, targets, masks),
        _fit_dense(_static_vectors(batch)[rows], targets, masks, _STATIC_RIDGE),
        nothing,
        Fit(np.zeros(0), np.log(shares), np.broadcast_to(np.log(shares), targets.shape)),
    ]
    if accurate:
        vectors = linear.contextual_vectors([batch.texts[row] for row in rows])
        fits[2] = _fit_dense(vectors, targets, masks, _CONTEXTUAL_RIDGE)
    views = np.stack([fit.unseen[held] for fit in fits])
    usual = _USUAL_MIX * ([1, 0.4, 1, 1] if accurate else 1)
    mix = np.zeros_like(usual)
    mix[0] = calibrate(views, classes[held], usual[0])
    mix[1, 1:] = calibrate(views[1:], classes[held], usual[1, 1:])
    return linear.Linear(
        buckets=grams.buckets,
        weights=fits[0].weights,
        idf=grams.idf,
        unseen_idf=float(_idf(0, distinct.shape[0])),
        familiar=grams.familiar(),
        lexicon=Lexicon.project(fits[1].weights),
        offsets=np.stack([fit.offsets for fit in fits]),
        mix=mix,
        bias=-np.log(shares) * balanced,
        head=fits[2].weights if accurate else None,
    )


def _idf(documents: np.ndarray | int, count: int) -> np.ndarray:
    return (1 + np.log((1 + count) / (1 + np.minimum(documents, count)))) ** _IDF_POWER


class _Ngrams:
    """The n-grams of the distinct training texts.

    The tf-idf matrix is kept as its two small factors: texts by words, and words by n-grams.
    """

    def __init__(self, counts: csr_array, grams: csr_array) -> None:
        self.buckets = np.flatnonzero(np.bincount(grams.indices)).astype(np.int32)
        columns = np.zeros(BUCKETS, np.int32)
        columns[self.buckets] = np.arange(len(self.buckets))
        shape = grams.shape[0], len(self.buckets)
        self.counts = counts
        self.grams = csr_array((grams.data, columns[grams.indices], grams.indptr), shape)
        self.documents = self.grams.T @ np.bincount(counts.indices, minlength=shape[0])
        self.idf = _idf(self.documents, counts.shape[0]).astype(np.float32)

    def familiar(self) -> tuple[float, float]:
        """The share of n-grams that a foreign text has seen by chance, and nearly any other."""
        seen = self.counts @ (self.grams @ (self.documents > 1))
        total = self.counts @ np.diff(self.grams.indptr)
        usual = float(np.quantile(seen / total.clip(1), 0.1))
        chance = min(len(self.buckets) / BUCKETS, 0.9)
        return chance, max(usual, chance + 0.05)

    def fit(self, counts: csr_array, targets: np.ndarray, masks: np.ndarray) -> Fit:
        """Solve the dual for all classes and all folds at once."""
        scales = 1 / linear.lengths(counts, self.grams @ self.idf**2)[:, 0]
        texts = (diags_array(scales) @ counts).astype(np.float32)
        # An n-gram of a single word adds only to that word's product with itself.
        alone = np.bincount(self.grams.indices) == 1
        own = (self.grams @ (self.idf**2 * alone))[:, None]
        common = self.grams[:, np.flatnonzero(~alone)]
        common.data *= self.idf[~alone][common.indices]
        words, back = texts.T.tocsr(), common.T.tocsr()

        def kernel(dual: np.ndarray) -> np.ndarray:
            of_words = words @ dual
            return texts @ (common @ (back @ of_words) + own * of_words)

        count, width = targets.shape
        mask = np.repeat(masks, width, axis=1)
        dual = solve(
            lambda a: mask * kernel(a) + _NGRAM_RIDGE * a,
            mask * np.tile(targets, masks.shape[1]),
            tolerance=0.02,
        )
        unseen = (kernel(dual) * ~mask).reshape(count, -1, width).sum(axis=1)
        weights = self.grams.T @ (words @ dual[:, :width]) * self.idf[:, None] ** 2
        return Fit(weights, np.zeros(width), unseen)


def _static_vectors(batch: Batch) -> np.ndarray:
    source, counts = static.vectors(), batch.shared(linear.word_counts)
    pieces = source.pieces(batch)
    used, places = np.unique(pieces.rows, return_inverse=True)
    squares = sums(places, pieces.starts, (source.rows(used) ** 2).sum(axis=1, keepdims=True))
    return summed(batch, counts) / linear.vector_lengths(counts, squares[:, 0])


def _fit_dense(vectors: np.ndarray, targets: np.ndarray, masks: np.ndarray, ridge: float) -> Fit:
    centre = vectors.mean(axis=0)
    vectors = vectors - centre
    products = (vectors.T @ vectors).astype(np.float64) + ridge * np.eye(len(centre))
    moments = vectors.T @ targets
    unseen = np.zeros(targets.shape)
    for kept in masks.T[1:]:
        out = vectors[~kept]
        less = np.linalg.solve(products - out.T @ out, moments - out.T @ targets[~kept])
        unseen[~kept] = out @ less
    weights = np.linalg.solve(products, moments).astype(np.float32)
    return Fit(weights, -centre @ weights, unseen)

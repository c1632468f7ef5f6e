"""Train the default classifier: a model for each view, mixed on their held-out scores."""

import numpy as np
from scipy.linalg import cholesky, solve_triangular

from tatparya.tasks.topics import encoder_view, ensemble, ngram_svm, subjects
from tatparya.tasks.topics.ensemble import CONTEXTUAL, NGRAMS, PRIOR, STATIC
from tatparya.tasks.topics.learning import calibrate, deal, fingerprints
from tatparya.tasks.topics.static_view import StaticView, text_vectors
from tatparya.text.tokens import Batch

_FOLDS = 5
_ENOUGH_HELD = 1000
_STATIC_RIDGE, _CONTEXTUAL_RIDGE = 5.0, 0.5
_MOST_LANDMARKS = 3072
# The views' weights when examples are too few to tell: for familiar texts, then for foreign ones.
_USUAL_MIX = {False: [[4, 6, 0, 0], [0, 9, 0, 0]], True: [[4, 3, 4, 0], [0, 4, 5, 0]]}


def learn(batch: Batch, classes: np.ndarray, accurate: bool, balanced: bool) -> ensemble.Ensemble:
    # The examples take one order, whatever order they were given in.
    prints = batch.shared(fingerprints)
    rows = np.lexsort([classes, prints])
    classes, sizes = classes[rows], np.bincount(classes)
    folds = deal(classes, prints[rows], _FOLDS)
    _, first, copies = np.unique(prints[rows], return_index=True, return_counts=True)
    tried = min(-(-_ENOUGH_HELD * _FOLDS // len(first)), _FOLDS)
    masks = np.column_stack([folds != fold for fold in range(-1, tried)])
    shares = sizes / len(rows)
    # Regression shrinks a rare class's scores most, so its targets are larger.
    targets = (np.eye(len(sizes))[classes] - shares) * np.sqrt(sizes.mean() / sizes)
    targets = targets.astype(np.float32)

    unseen, offsets = np.zeros((4, *targets.shape)), np.zeros((4, len(sizes)))
    unseen[PRIOR] = offsets[PRIOR] = np.log(shares)
    ngrams, unseen[NGRAMS] = ngram_svm.learn(batch, rows, targets, masks)
    vectors = text_vectors(batch)[rows] @ subjects.emphasis()
    axes, offsets[STATIC], unseen[STATIC] = _ridge(vectors, targets, masks, _STATIC_RIDGE)
    static, contextual = StaticView.project(subjects.emphasis() @ axes), None
    if accurate:
        vectors = encoder_view.contextual_vectors(batch.shown)[rows]
        contextual, offsets[CONTEXTUAL], unseen[CONTEXTUAL] = _kernel_ridge(vectors, targets, masks)

    # One copy speaks for each text, or a much repeated one would set the confidence for all.
    held = first + copies // 2
    held = held[(folds[held] < tried) & (sizes[classes[held]] > 1)]
    familiar, foreign = _USUAL_MIX[bool(accurate)]
    mix = np.zeros((2, 4))
    mix[0] = calibrate(unseen[:, held], classes[held], familiar)
    mix[1, STATIC:] = calibrate(unseen[STATIC:, held], classes[held], foreign[STATIC:])
    bias = -np.log(shares) * balanced
    return ensemble.Ensemble(ngrams, static, offsets, mix, bias, contextual)


def _kernel_ridge(
    vectors: np.ndarray, targets: np.ndarray, masks: np.ndarray
) -> tuple[encoder_view.EncoderView, np.ndarray, np.ndarray]:
    """Nyström's method: ridge regression on the whitened likeness to some of the examples."""
    some = np.random.default_rng(0).permutation(len(vectors))[:_MOST_LANDMARKS]
    centre, landmarks = vectors.mean(axis=0), vectors[some].astype(np.float16)
    root = cholesky(
        encoder_view.likeness(landmarks, centre, landmarks)
        + 0.01 * np.eye(len(some), dtype=np.float32)
    )
    likeness = encoder_view.likeness(vectors, centre, landmarks)
    whitened = solve_triangular(root, likeness.T, trans="T", overwrite_b=True).T
    weights, offsets, unseen = _ridge(whitened, targets, masks, _CONTEXTUAL_RIDGE)
    return (
        encoder_view.EncoderView(centre, landmarks, solve_triangular(root, weights)),
        offsets,
        unseen,
    )


def _ridge(
    vectors: np.ndarray, targets: np.ndarray, masks: np.ndarray, ridge: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Weights, constants, and each example's scores from the fold that left it out."""
    from sklearn.linear_model import Ridge

    unseen = np.zeros(targets.shape)
    for kept in masks.T[1:]:
        if kept.any() and not kept.all():
            weights = Ridge(ridge).fit(vectors[kept], targets[kept]).coef_.T
            # A fold's own constant would lean against the classes that it left out.
            unseen[~kept] = (vectors[~kept] - vectors.mean(axis=0)) @ weights
    fitted = Ridge(ridge).fit(vectors, targets)
    return fitted.coef_.T, fitted.intercept_, unseen

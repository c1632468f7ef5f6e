"""The tagger that users train: a linear SVM on each word's features and on its neighbours'."""

import numpy as np

from tatparya.models.hashed_linear import HashedLinear, counted, neighbours
from tatparya.models.hashes import common, mix
from tatparya.models.word_features import SHAPE, SUFFIX, WHOLE

_C = 0.15
_SMALLEST_WEIGHT = 0.01
_WORDS_AT_ONCE = 10_000


def in_context(features: np.ndarray, ids: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """A row of hashes for each word, from `features`, which has one for each spelling.

    Saved taggers depend on these.
    """
    own = features[ids]
    brief = own[:, [WHOLE, SUFFIX[2], SUFFIX[3], SUFFIX[1], SHAPE]]
    before, after = (neighbours(brief, lengths, offset) for offset in (-1, 1))
    further = [neighbours(brief[:, :2], lengths, offset) for offset in (-2, 2)]
    pairs = [(brief[:, :2], before[:, [0]]), (brief[:, :2], after[:, [0]])]
    pairs += [(before[:, :2], after[:, :2]), (brief[:, [4]], before[:, [4]] + after[:, [4]])]
    joined = [mix(first.astype(np.uint64) << np.uint64(32) | second) for first, second in pairs]
    return np.hstack([own, before, after, *further, *joined])


def fit(
    features: np.ndarray, ids: np.ndarray, lengths: np.ndarray, labels: np.ndarray
) -> HashedLinear:
    """One label at a time, so that only the weights that matter are held."""
    from scipy.sparse import csr_array, vstack
    from sklearn.svm import LinearSVC

    hashes = in_context(features, ids, lengths)
    known = common(hashes, np.arange(len(hashes)), fewest=1)[0]
    examples, rows, biases = counted(hashes, known).astype(np.float64), [], []
    for label in range(labels.max() + 1):
        svm = LinearSVC(C=_C, dual=True, tol=0.1, random_state=0).fit(examples, labels == label)
        rows.append(csr_array(svm.coef_ * (abs(svm.coef_) >= _SMALLEST_WEIGHT)))
        biases.append(svm.intercept_[0])
    return HashedLinear(known, vstack(rows).T.tocsr(), np.array(biases))


def predict(
    model: HashedLinear, features: np.ndarray, ids: np.ndarray, lengths: np.ndarray
) -> np.ndarray:
    parts = np.array_split(in_context(features, ids, lengths), len(ids) // _WORDS_AT_ONCE + 1)
    return np.concatenate([model.scores(part).argmax(axis=1) for part in parts])

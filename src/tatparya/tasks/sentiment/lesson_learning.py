"""Learn a lesson from a user's labels: a sparse logistic model on top of the model's own scores.

People correct mistakes and pass over what is right, so their labels alone would say that the
model is always wrong. The rows that they left are therefore taken as right, with a little weight.
"""

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_array, hstack

from tatparya.lang import word_list
from tatparya.models.algebra import softmax
from tatparya.models.ngrams import word_buckets
from tatparya.tasks.polarity.model import LABELS
from tatparya.tasks.sentiment import lesson
from tatparya.tasks.sentiment.lesson import Lesson
from tatparya.text.tokens import Batch

_RIGHT_FOR_EACH_WRONG = 5
# For each kind of feature: the evidence that a weight needs to leave zero, and its variance.
_WORD, _PLAINLY_MISREAD, _SITUATION = range(3)
_THRESHOLDS, _VARIANCES = (1.0, 0.1, 0.7), (4.0, 25.0, 2.0)
_SMOOTHING, _NEGLIGIBLE = 0.05, 0.01
_SHARPENING, _SHARPENING_COST = (0, 3), 2
_LEAST_USUAL = 0.2
# A word is misread if many corrections of it agree; plainly, if a few are this share of its uses.
_MANY, _FEW, _SHARE = 10, 4, 0.6
_STEPS = 60


def learn(batch: Batch, probabilities: np.ndarray, labels: np.ndarray) -> Lesson:
    """The first texts have the user's `labels`; the user left the others as they were."""
    taught, answers = len(labels), probabilities.argmax(axis=1)
    plain = np.unique(word_buckets(Batch(sorted(word_list("stop")))))
    counted = lesson.content(batch, plain)
    known, columns, uses = np.unique(
        batch.shared(lesson.token_words)[counted], return_inverse=True, return_counts=True
    )
    ones = np.ones(len(columns), np.float32)
    holds = csr_array((ones, (batch.rows[counted], columns)), (len(batch), len(known)))
    elsewhere = np.zeros_like(counted)
    elsewhere[counted] = uses[columns] > 1
    familiar = lesson.familiarity(batch, counted, elsewhere)
    usual = max(float(np.median(familiar)), _LEAST_USUAL)

    truths = np.append(labels, answers[taught:])
    wrong, share = _agreed(holds, answers, labels)
    plainly = (wrong >= _FEW) & (share >= _SHARE)
    misread = plainly | (wrong >= _MANY)
    weights = _weights(holds @ misread.astype(float), answers, labels)
    situations = lesson.situations(batch, probabilities, familiar / usual)
    if weights[truths == answers].sum() < (truths != answers).sum():
        situations *= 0  # Too few right answers to tell how often each kind of answer is wrong.
    chosen = np.unique(holds[:taught].indices)
    features = hstack([holds[:, chosen], csr_array(situations)], format="csr")
    word_kinds = np.where(plainly[chosen].any(axis=1), _PLAINLY_MISREAD, _WORD)
    kinds = np.append(word_kinds, [_SITUATION] * situations.shape[1])
    found = _fit(features, kinds, lesson.logits(probabilities), truths, weights)

    word_shifts, shifts = np.split(found.astype(np.float32), [len(chosen)])
    kept = np.abs(word_shifts).max(axis=1) > _NEGLIGIBLE
    # Of two labels for one text, the later holds.
    texts, last = np.unique(batch.shared(lesson.signatures)[:taught][::-1], return_index=True)
    return Lesson(
        known[chosen][kept],
        word_shifts[kept],
        shifts,
        plain,
        known,
        np.array([usual], np.float32),
        texts,
        labels[::-1][last].astype(np.uint8),
    )


def _agreed(
    holds: csr_array, answers: np.ndarray, labels: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Words by the model's answers: how many were corrected all one way, and what share that is."""
    taught, each = len(labels), np.eye(len(LABELS))
    agreed = (holds[:taught].T @ each[labels] > 0).sum(axis=1) == 1
    wrong = holds[:taught].T @ (each[answers[:taught]] * (labels != answers[:taught])[:, None])
    wrong *= agreed[:, None]
    return wrong, wrong / np.maximum(holds.T @ each[answers], 1)


def _weights(misreadings: np.ndarray, answers: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """One for a label of the user's. Rows that were left make up for too few right ones.

    A row with a misread word is not among them: the user may have tired of correcting it.
    """
    taught = len(labels)
    changed = (labels != answers[:taught]).sum()
    lacking = max(_RIGHT_FOR_EACH_WRONG * changed - (taught - changed), 0)
    trusted = misreadings[np.arange(len(answers)), answers][taught:] == 0
    return np.append(np.ones(taught), trusted * min(lacking / max(trusted.sum(), 1), 1))


def _fit(
    features: csr_array,
    kinds: np.ndarray,
    logits: np.ndarray,
    truths: np.ndarray,
    weights: np.ndarray,
) -> np.ndarray:
    """Elastic-net weights, features by labels.

    Rows taken as right make the model look surer than it is. A further parameter absorbs that by
    sharpening the scores, and is then divided out.
    """
    threshold, variance = (np.array(each)[kinds, None] for each in (_THRESHOLDS, _VARIANCES))
    targets, rows = np.eye(len(LABELS))[truths], np.arange(len(truths))

    def cost(flat: np.ndarray) -> tuple[float, np.ndarray]:
        table, sharpening = flat[:-1].reshape(-1, len(LABELS)), flat[-1]
        found = softmax((1 + sharpening) * logits + features @ table)
        errors, size = weights[:, None] * (found - targets), np.hypot(table, _SMOOTHING)
        penalty = (table**2 / (2 * variance) + threshold * size).sum()
        loss = -weights @ np.log(found[rows, truths] + 1e-12) + _SHARPENING_COST * sharpening**2
        slope = features.T @ errors + table / variance + threshold * table / size
        along = (errors * logits).sum() + 2 * _SHARPENING_COST * sharpening
        return loss + penalty, np.append(slope, along)

    count = len(kinds) * len(LABELS)
    bounds = [(None, None)] * count + [_SHARPENING]
    flat = minimize(
        cost, np.zeros(count + 1), jac=True, bounds=bounds, options={"maxiter": _STEPS}
    ).x
    return flat[:-1].reshape(-1, len(LABELS)) / (1 + flat[-1])

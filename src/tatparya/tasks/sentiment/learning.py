"""Learn a round from a user's labels: ridge regression on the errors of the model's probabilities.

People correct mistakes and pass over what is right, so their labels alone would say that the
model is always wrong. The rows that they left are therefore taken as right, with a little weight.
"""

from typing import Any

import numpy as np
from scipy.sparse import csr_array, hstack
from sklearn.linear_model import Ridge

from tatparya.lang import FORMS
from tatparya.models.algebra import unit
from tatparya.models.folder import pack_words
from tatparya.models.reading import LABELS
from tatparya.models.static import StaticVectors
from tatparya.tasks.sentiment import rounds
from tatparya.text.tokens import Batch

_RIGHT_FOR_EACH_WRONG, _FURTHER_RIGHT = 4, 20
# A probability moves by at most this for one logit, so errors over it are one step of Newton's.
_SLOPE = 0.25
# The scale of each kind of feature, which is how far its weights are expected to move.
_WORD, _MISREAD_WORD = 0.3, 4.0
_SITUATION, _PROBABILITY, _STATE, _STATIC = 0.5, 1.0, 1.5, 1.0
# A word is misread if many corrections of it agree, or a few that are this share of its uses.
_MANY, _FEW, _SHARE = 10, 4, 0.6
_LEAST_USUAL = 0.2
_ONE_HOT = np.eye(len(LABELS), dtype=np.float32)


def learn(
    batch: Batch,
    vectors: StaticVectors,
    states: np.ndarray,
    probabilities: np.ndarray,
    labels: np.ndarray,
) -> rounds.Round:
    """The first texts have the user's `labels`; the user left the others as they were."""
    taught, answers = len(labels), probabilities.argmax(axis=1)
    content, negated = batch.shared(rounds.content), batch.shared(rounds.negated)
    words, tokens, holds = _shared_words(batch, taught)
    misread = _misread(holds, answers, labels)
    row_weights = _row_weights(holds @ misread.astype(float), answers, labels)

    # A misread word is known by its vector, which its other spellings and scripts share.
    meanings = unit(batch.shared(vectors.words)[batch.ids[tokens]])
    meant = misread.any(axis=1) & meanings.any(axis=1) & ~negated[tokens]
    plain = content & ~negated
    keys = _holds(batch, plain, batch.ids[plain], len(batch.key_list))
    alike = keys @ csr_array(rounds.likeness(batch, vectors, meanings[meant]))

    known, uses = np.unique(batch.shared(rounds.token_words)[content], return_counts=True)
    familiar = rounds.familiarity(batch, known[uses > 1])
    usual = np.array([max(np.median(familiar), _LEAST_USUAL)], np.float32)
    encoded = vectors.encode(batch)
    centre = encoded.mean(axis=0)
    near = rounds.nearness(encoded, centre)
    # With too few right answers, features of whole texts would learn to reverse every answer.
    enough = row_weights.sum() >= 2 * (labels != answers[:taught]).sum()
    blocks = [
        (holds, np.where(misread.any(axis=1) & ~meant, _MISREAD_WORD, _WORD)),
        (alike, _MISREAD_WORD),
        (rounds.situations(batch, FORMS, probabilities, familiar / usual), _SITUATION * enough),
        (near * probabilities, _PROBABILITY * enough),
        (near * states, _STATE * enough),
        (near * encoded, _STATIC * enough),
    ]
    errors = _errors(probabilities, labels, row_weights)
    by_word, by_meaning, by_form, *by_text = _fit(blocks, errors, row_weights)

    # Of two labels for one text, the later holds.
    texts, last = np.unique(batch.shared(rounds.signatures)[:taught][::-1], return_index=True)
    return rounds.Round(
        texts=texts,
        text_labels=labels[::-1][last].astype(np.uint8),
        words=words,
        word_weights=by_word,
        meanings=meanings[meant],
        meaning_weights=by_meaning,
        known=known,
        usual=usual,
        forms=pack_words(list(FORMS)),
        form_weights=by_form,
        centre=centre,
        weights=np.vstack(by_text),
    )


def _fit(
    blocks: list[tuple[Any, Any]], errors: np.ndarray, row_weights: np.ndarray
) -> list[np.ndarray]:
    """For each block of features, which comes with its scale, their weights for each label."""
    widths = [block.shape[1] for block, _ in blocks]
    scales = np.concatenate([np.full(block.shape[1], scale) for block, scale in blocks])
    features = hstack([csr_array(block) for block, _ in blocks], format="csr").multiply(scales)
    ridge = Ridge(alpha=1, fit_intercept=False, solver="sparse_cg")
    ridge.fit(features, errors / _SLOPE, row_weights * _SLOPE)
    return np.split((ridge.coef_ * scales).T.astype(np.float32), np.cumsum(widths[:-1]))


def _shared_words(batch: Batch, taught: int) -> tuple[np.ndarray, np.ndarray, csr_array]:
    """The telling words that labelled texts share, a token of each, and which texts hold them."""
    counted = batch.shared(rounds.content)
    buckets = batch.shared(rounds.token_words)
    own = np.flatnonzero(counted & (batch.rows < taught))
    words, first, uses = np.unique(buckets[own], return_index=True, return_counts=True)
    words, tokens = words[uses > 1], own[first[uses > 1]]
    counted = counted & np.isin(buckets, words)
    return words, tokens, _holds(batch, counted, words.searchsorted(buckets[counted]), len(words))


def _holds(batch: Batch, tokens: np.ndarray, columns: np.ndarray, width: int) -> csr_array:
    return csr_array((np.ones(len(columns)), (batch.rows[tokens], columns)), (len(batch), width))


def _misread(holds: csr_array, answers: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """Words by the model's answers: is that answer corrected often, and always to one label?"""
    own, given = holds[: len(labels)].T, answers[: len(labels)]
    agreed = (own @ _ONE_HOT[labels] > 0).sum(axis=1, keepdims=True) == 1
    wrong = own @ (_ONE_HOT[given] * (labels != given)[:, None])
    often = (wrong >= _FEW) & (wrong >= _SHARE * (holds.T @ _ONE_HOT[answers]))
    return agreed & (often | (wrong >= _MANY))


def _row_weights(misreadings: np.ndarray, answers: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """One for a label of the user's. Rows that were left make up for too few right ones.

    A row with a misread word is not among them: the user may have tired of correcting it.
    """
    taught = len(labels)
    changed = (labels != answers[:taught]).sum()
    lacking = max(_RIGHT_FOR_EACH_WRONG * changed + _FURTHER_RIGHT - (taught - changed), 0)
    trusted = misreadings[np.arange(len(answers)), answers][taught:] == 0
    return np.append(np.ones(taught), trusted * min(lacking / max(trusted.sum(), 1), 1))


def _errors(probabilities: np.ndarray, labels: np.ndarray, row_weights: np.ndarray) -> np.ndarray:
    """What each probability lacks.

    Rows that were left are surer by just as much as the labelled ones hold more mistakes than the
    model expected, so that corrections make it neither bolder nor more timid.
    """
    taught, answers = len(labels), probabilities.argmax(axis=1)
    errors = _ONE_HOT[np.append(labels, answers[taught:])] - probabilities
    doubts = (1 - probabilities.max(axis=1)) * row_weights
    excess = (labels != answers[:taught]).sum() - doubts[:taught].sum()
    errors[taught:] *= np.clip(excess / max(doubts[taught:].sum(), 1e-6), 0, 1)
    return errors

"""What one round of corrections taught: a small change to a model's probabilities.

Stored models depend on all of this, so a change here is a change of format.
"""

from dataclasses import dataclass

import numpy as np

from tatparya.models.algebra import softmax
from tatparya.models.hashes import digests, places
from tatparya.models.ngrams import BUCKETS, word_buckets
from tatparya.models.runs import pooled, sums
from tatparya.tasks.polarity.model import LABELS, form_columns
from tatparya.tasks.polarity.scope import scopes
from tatparya.text.tokens import Batch

_FLOOR = 0.01  # however sure the model was, corrections can outweigh it
_CERTAIN = 0.99


def logits(probabilities: np.ndarray) -> np.ndarray:
    return np.log(np.maximum(probabilities, _FLOOR))


def signatures(batch: Batch) -> np.ndarray:
    """A number for each text, equal where texts differ only in case and spacing."""
    return digests(" ".join(filter(str.strip, keys)) for keys in batch.row_keys())


def token_words(batch: Batch) -> np.ndarray:
    """Each token's bucket. A negated word has another."""
    return word_buckets(batch)[batch.ids] + BUCKETS * (batch.shared(scopes).negation > 0)


def first_uses(batch: Batch) -> np.ndarray:
    """For each token: is it the first of its word in its text?"""
    first = np.zeros(len(batch.ids), bool)
    uses = batch.rows * (2 * BUCKETS) + batch.shared(token_words)
    first[np.unique(uses, return_index=True)[1]] = True
    return first


def content(batch: Batch, plain: np.ndarray) -> np.ndarray:
    """For each token: is it the first use of a word or emoji whose bucket is not `plain`?"""
    telling = ~np.isin(word_buckets(batch), plain) & ~batch.matches(r"^[\pP\pN\s|]*$")
    return telling[batch.ids] & batch.shared(first_uses)


def familiarity(batch: Batch, counted: np.ndarray, known: np.ndarray) -> np.ndarray:
    """For each text, the share of its `counted` tokens that are `known`."""
    hits, total = (
        pooled(batch.starts, each.astype(np.float32)) for each in (counted & known, counted)
    )
    return hits / np.maximum(total, 1)


def situations(batch: Batch, probabilities: np.ndarray, nearness: np.ndarray) -> np.ndarray:
    """Each text's form crossed with the model's answer, faded as the text is unlike the user's."""
    forms = form_columns(batch) * np.minimum(nearness, 1)[:, None] ** 2
    return np.repeat(forms, len(LABELS), axis=1) * np.tile(probabilities, forms.shape[1])


@dataclass(frozen=True)
class Lesson:
    """It holds hashes, and none of the user's words."""

    words: np.ndarray  # sorted buckets
    word_shifts: np.ndarray  # words by labels
    shifts: np.ndarray  # situations by labels
    plain: np.ndarray  # the buckets of stop words
    known: np.ndarray  # the buckets of the words in the user's texts
    usual: np.ndarray  # one number: how familiar those texts are themselves
    texts: np.ndarray  # sorted signatures
    text_labels: np.ndarray

    def apply(self, batch: Batch, probabilities: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """New probabilities, and what each token added to each label."""
        words, counted = batch.shared(token_words), content(batch, self.plain)
        table = np.vstack([np.zeros(len(LABELS), np.float32), self.word_shifts])
        added = table[places(self.words, words)] * counted[:, None]
        nearness = familiarity(batch, counted, np.isin(words, self.known)) / self.usual
        changed = softmax(
            logits(probabilities)
            + sums(np.arange(len(words)), batch.starts, added)
            + situations(batch, probabilities, nearness) @ self.shifts
        )
        at = places(self.texts, batch.shared(signatures)) - 1
        taught = np.flatnonzero(at >= 0)
        changed[taught] = (1 - _CERTAIN) / (len(LABELS) - 1)
        changed[taught, self.text_labels[at[taught]]] = _CERTAIN
        return changed, added

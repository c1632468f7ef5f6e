"""What one round of corrections taught: a small change to a model's logits.

Stored models depend on all of this, so a change here is a change of format.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tatparya.lang import any_of, word_list
from tatparya.models.algebra import softmax, unit
from tatparya.models.folder import unpack_words
from tatparya.models.hashes import HashTable, digests
from tatparya.models.ngrams import BUCKETS, word_buckets
from tatparya.models.runs import pooled
from tatparya.models.static import StaticVectors
from tatparya.tasks import language
from tatparya.text.tokens import Batch

_FLOOR = 0.01  # however sure the model was, corrections can outweigh it
_NEGATION_REACH = 6
# Cosines of static vectors. Opposites reach about the first, and translations the second.
_UNLIKE, _ALIKE = 0.65, 0.85


def signatures(batch: Batch) -> np.ndarray:
    """A number for each text, equal where texts differ only in case and spacing."""
    return digests(" ".join(filter(str.strip, keys)) for keys in batch.row_keys())


def negated(batch: Batch) -> np.ndarray:
    """For each token: has it a negative ending, or a negator close by in its clause?"""
    ending = batch.matches(f"..{any_of(word_list('negative_endings'))}$")
    ending = ending & ~batch.among(word_list("false_endings"))
    both = word_list("negators_both")
    forward = batch.among(word_list("negators_forward") | both)[batch.ids]
    back = (batch.among(word_list("negators_back") | both) | ending)[batch.ids]
    breaks = batch.matches(r"^[\pP\s|]+$") | batch.among(word_list("contrast"))
    clauses, found = batch.rows + breaks[batch.ids].cumsum(), ending[batch.ids]
    for distance in range(1, _NEGATION_REACH + 1):
        together = clauses[distance:] == clauses[:-distance]
        found[distance:] |= forward[:-distance] & together
        found[:-distance] |= back[distance:] & together
    return found


def token_words(batch: Batch) -> np.ndarray:
    """Each token's bucket. A negated word has another."""
    return word_buckets(batch)[batch.ids] + BUCKETS * batch.shared(negated)


def content(batch: Batch) -> np.ndarray:
    """For each token: is it its text's first use of a word or emoji, and no stop word?"""
    telling = ~batch.among(word_list("stop")) & ~batch.matches(r"^[\pP\pN\s|]*$")
    first = np.zeros(len(batch.ids), bool)
    uses = batch.rows * (2 * BUCKETS) + batch.shared(token_words)
    first[np.unique(uses, return_index=True)[1]] = True
    return first & telling[batch.ids]


def familiarity(batch: Batch, known: np.ndarray) -> np.ndarray:
    """For each text, the share of its content whose bucket is `known`."""
    counted = batch.shared(content)
    hits = counted & np.isin(batch.shared(token_words), known)
    found, total = (pooled(batch.starts, each.astype(np.float32)) for each in (hits, counted))
    return found / np.maximum(total, 1)


def situations(
    batch: Batch, forms: Sequence[str], probabilities: np.ndarray, familiar: np.ndarray
) -> np.ndarray:
    """Each text's form crossed with the model's answer, faded as its words are unfamiliar."""
    columns = batch.shared(language.identify)[:, None] == np.array(forms, object)
    faded = probabilities * np.minimum(familiar, 1)[:, None] ** 2
    return np.hstack([faded * column[:, None] for column in columns.T])


def likeness(batch: Batch, vectors: StaticVectors, meanings: np.ndarray) -> np.ndarray:
    """Keys by meanings: from 0 to 1, how well each key stands for the meaning nearest to it."""
    cosines = unit(batch.shared(vectors.words)) @ meanings.T
    nearest = cosines == cosines.max(axis=1, keepdims=True, initial=0)
    return np.clip((cosines - _UNLIKE) / (_ALIKE - _UNLIKE), 0, 1) * nearest


def nearness(encoded: np.ndarray, centre: np.ndarray) -> np.ndarray:
    """A column: 1 for a text as near to the centre as the user's own are, and 0 for a far one."""
    return np.clip(encoded @ centre / max(centre @ centre, 1e-12), 0, 1)[:, None] ** 2


@dataclass(frozen=True)
class Round:
    """It holds hashes and vectors, and none of the user's words."""

    texts: np.ndarray  # sorted signatures
    text_labels: np.ndarray
    words: np.ndarray  # sorted buckets
    word_weights: np.ndarray  # words by labels
    meanings: np.ndarray  # the static unit vectors of words that the user means in their own way
    meaning_weights: np.ndarray
    known: np.ndarray  # the buckets of all words in the user's texts
    usual: np.ndarray  # one number: how familiar those texts are themselves
    forms: np.ndarray  # their names, packed
    form_weights: np.ndarray  # situations by labels
    centre: np.ndarray  # the mean static vector of the user's texts
    weights: np.ndarray  # for a text's probabilities, mean state and static vector; may be empty

    def apply(
        self, batch: Batch, vectors: StaticVectors, states: np.ndarray, probabilities: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """New probabilities, and what each token added to its text's logits."""
        votes = HashTable(self.words, self.word_weights).get(batch.shared(token_words))
        if len(self.meanings):
            by_key = likeness(batch, vectors, self.meanings) @ self.meaning_weights
            votes += by_key[batch.ids] * ~batch.shared(negated)[:, None]
        votes *= batch.shared(content)[:, None]
        logits = np.log(np.maximum(probabilities, _FLOOR)) + pooled(batch.starts, votes)
        forms, familiar = unpack_words(self.forms), familiarity(batch, self.known) / self.usual
        logits += situations(batch, forms, probabilities, familiar) @ self.form_weights
        if len(self.weights):
            encoded = vectors.encode(batch)
            features = np.hstack([probabilities, states, encoded])
            logits += nearness(encoded, self.centre) * (features @ self.weights)
        return softmax(logits), votes

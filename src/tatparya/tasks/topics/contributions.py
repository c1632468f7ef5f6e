"""How the words of a text add up to its scores, and which of them decided."""

from typing import NamedTuple

import numpy as np

from tatparya.models.runs import sums
from tatparya.tasks.evidence import Evidence
from tatparya.text.tokens import Batch

_MOST_WORDS = 5


def token_weights(batch: Batch) -> np.ndarray:
    """A word that stands `n` times in a text counts √n in all, which tames common words."""
    uses = batch.rows * len(batch.key_list) + batch.ids
    _, inverse, counts = np.unique(uses, return_inverse=True, return_counts=True)
    return (counts.astype(np.float32) ** -0.5).take(inverse)


def word_sums(batch: Batch, table: np.ndarray) -> np.ndarray:
    """For each text, the weighted sum of its tokens' rows of `table`, which has one a key."""
    return sums(batch.ids, batch.starts, table, batch.shared(token_weights))


class Contributions(NamedTuple):
    """A text's scores are the `word_sums` of its keys' rows, divided by its length."""

    of_keys: np.ndarray  # keys x classes
    lengths: np.ndarray

    def scores(self, batch: Batch) -> np.ndarray:
        return word_sums(batch, self.of_keys) / self.lengths[:, None]

    def of_tokens(self, batch: Batch, chosen: np.ndarray) -> np.ndarray:
        """What each token adds to the score of its text's chosen class."""
        added = self.of_keys[batch.ids, chosen[batch.rows]] * batch.shared(token_weights)
        return added / self.lengths[batch.rows]

    def centred(self) -> "Contributions":
        """Each class's lead over the mean of all classes."""
        return self._replace(of_keys=self.of_keys - self.of_keys.mean(axis=1, keepdims=True))


def strongest_words(batch: Batch, of_tokens: np.ndarray) -> list[list[Evidence]]:
    """Each text's words whose tokens add the most above zero, each at its first place."""
    found = []
    for row in range(len(batch)):
        own, spans = slice(*batch.starts[row : row + 2]), batch.spans(row)
        _, firsts, inverse = np.unique(batch.ids[own], return_index=True, return_inverse=True)
        weights = np.bincount(inverse, of_tokens[own]).round(5)
        best = [at for at in np.argsort(-weights)[: _MOST_WORDS + 1] if weights[at] > 0]
        places = [(spans[firsts[at]], float(weights[at])) for at in best]
        words = [Evidence(span.text, span.start, span.end, weight) for span, weight in places]
        found.append([word for word in words if not word.text.isspace()][:_MOST_WORDS])
    return found

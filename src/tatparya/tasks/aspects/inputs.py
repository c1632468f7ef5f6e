"""What the network knows of each token."""

from itertools import pairwise

import numpy as np

from tatparya.models import static, word_classes
from tatparya.models.recurrent import Inputs
from tatparya.tasks.polarity.model import reading
from tatparya.tasks.polarity.scope import CLAUSE_STATES, scopes
from tatparya.text.sentences import boundaries
from tatparya.text.tokens import Batch

LONGEST_PASSAGE = 72
TARGETS_ONLY = 0  # the column of a token's numbers that only training sets
_WORDS_AT_ONCE = 512
_PAUSES = frozenset([",", ";", ":", "..", "..."])


def passage_lengths(batch: Batch) -> np.ndarray:
    """The lengths of the stretches read at once: a text, or a long one's runs of sentences."""
    cuts = []
    if len(long := np.flatnonzero(batch.lengths > LONGEST_PASSAGE)):
        strength = np.where(batch.shared(boundaries).stops, 2, batch.among(_PAUSES)[batch.ids])
        for row in long.tolist():
            start, end = batch.starts[row : row + 2].tolist()
            while end - start > LONGEST_PASSAGE:
                backwards = strength[start + LONGEST_PASSAGE - 1 : start + 3 : -1]
                start += LONGEST_PASSAGE - int(backwards.argmax())
                cuts.append(start)
    return np.diff(np.union1d(batch.starts, np.array(cuts, np.int64)))


def inputs(batch: Batch) -> Inputs:
    features, kinds = batch.shared(word_classes.features)
    keys = np.zeros(len(features), np.int64)
    keys[kinds] = batch.ids
    vectors = batch.shared(static.vectors().words)
    sizes = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[keys, None]
    words = np.empty((len(keys), vectors.shape[1] + 1), np.float32)
    words[:, -1:] = np.log1p(sizes)
    scales = 8 / np.maximum(sizes, 1e-6)
    for start in range(0, len(keys), _WORDS_AT_ONCE):
        some = slice(start, start + _WORDS_AT_ONCE)
        np.multiply(vectors.take(keys[some], axis=0), scales[some], out=words[some, :-1])
    return Inputs(features, words, kinds, _tokens(batch), passage_lengths(batch))


def _tokens(batch: Batch) -> np.ndarray:
    """Each token's class and grammar, and the sentiment of it, its clause and its text."""
    probabilities, pulls = batch.shared(reading)
    grammar = batch.shared(scopes)
    begins = np.diff(grammar.clause, prepend=-1) != 0
    begins[1:] |= (batch.shared(boundaries).stops | batch.among(_PAUSES)[batch.ids])[:-1]
    begins[batch.starts[:-1][batch.lengths > 0]] = True
    clauses = np.cumsum(begins) - 1
    columns = [
        np.zeros(len(clauses), np.float32),
        2 * batch.shared(word_classes.probabilities),
        grammar.negation > 0,
        grammar.clause[:, None] == np.arange(1, CLAUSE_STATES),
        2 * np.arcsinh(pulls),
        2 * np.tanh(pulls[:, 0] * 3),
        2 * np.arcsinh(np.bincount(clauses, pulls[:, 0]))[clauses].astype(np.float32),
        2 * probabilities[batch.rows],
    ]
    return np.hstack([c if c.ndim > 1 else c[:, None] for c in columns], dtype=np.float32)


def with_context(words: list[str], plain: Inputs) -> Inputs:
    """The same, with each token's state in the contextual encoder."""
    from tatparya.models.contextual import encoder

    bounds = pairwise([0, *np.cumsum(plain.lengths).tolist()])
    states = encoder().word_states([words[start:end] for start, end in bounds])
    context = np.concatenate([rows[:-1] for rows in states], dtype=np.float16)
    return plain._replace(tokens=np.hstack([plain.tokens.astype(np.float16), context]))

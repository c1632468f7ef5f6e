"""What the reader and the teacher say of each token, and what that makes of texts and spans."""

from typing import NamedTuple

import numpy as np

from tatparya.lang import SCRIPT_ENDS
from tatparya.models.algebra import softmax
from tatparya.models.runs import pooled
from tatparya.text.characters import bounds_of
from tatparya.text.lazy import lazy
from tatparya.text.sentences import boundaries
from tatparya.text.tokens import LINE_BREAKS, Batch

LABELS = ("positive", "negative", "neutral")
POSITIVE, NEGATIVE, NEUTRAL = range(3)
SIDES = ("complaint", "praise", "request")
NAME_KINDS = ("person", "place", "organisation")
OTHER, NOUN, NAME, ADJECTIVE, VERB = range(5)

# Each head's columns. A head for a whole text has the token's say first, and then its vote for each
# answer. A head for spans has "outside" first, and then "begins" and "continues" for each kind.
HEADS = {
    "sentiment": slice(0, 4),
    "sarcasm": slice(4, 7),
    "terms": slice(7, 10),
    "polarity": slice(10, 13),
    "phrases": slice(13, 20),
    "names": slice(20, 27),
    "classes": slice(27, 32),
}
COLUMNS = 32
LONGEST_PASSAGE = 128
_LEAST_OPINION = 0.005
_ENDS_A_SPAN = frozenset([*LINE_BREAKS, "\r\n", ",", ";", *SCRIPT_ENDS])
_PAUSES = frozenset([",", ";", ":", "..", "..."])


class Runs(NamedTuple):
    """Run `i` is the tokens `first[i]:past[i]` of a batch."""

    first: np.ndarray
    past: np.ndarray
    kinds: np.ndarray


class Reading:
    """`logits` has a row for each token of a batch, and the columns in `HEADS`."""

    def __init__(self, batch: Batch, logits: np.ndarray) -> None:
        self.logits = logits
        # Not the batch itself, which holds this object: the pair would outlive their use.
        self._starts, self._passages = batch.starts, batch.shared(passage_lengths)
        self._votes: dict[str, np.ndarray] = {}

    def head(self, name: str) -> np.ndarray:
        return self.logits[:, HEADS[name]]

    def say(self, name: str) -> np.ndarray:
        """Each token's share in its text's answer."""
        head, lengths = self.head(name), self._passages
        bounds = bounds_of(lengths)
        powers = np.exp(head[:, 0] - pooled(bounds, head[:, 0], np.maximum).repeat(lengths))
        shares = _shares(powers, bounds)
        if len(lengths) == np.count_nonzero(np.diff(self._starts)):
            return shares
        # The passages of a long text count by their length, and by how much opinion they hold.
        weights = lengths.astype(np.float32)
        if name == "sentiment":
            neutral = softmax(pooled(bounds, head[:, 1:] * shares[:, None]))[:, NEUTRAL]
            weights *= np.maximum(1 - 1.4 * neutral, 0) ** 2 + _LEAST_OPINION
        return _shares(shares * weights.repeat(lengths), self._starts)

    def votes(self, name: str) -> np.ndarray:
        """What each token adds to its text's logits."""
        if name not in self._votes:
            self._votes[name] = self.head(name)[:, 1:] * self.say(name)[:, None]
        return self._votes[name]

    def of_texts(self, name: str) -> np.ndarray:
        """Each text's logits."""
        return pooled(self._starts, self.votes(name))

    @lazy
    def sentiment(self) -> np.ndarray:
        """Each text's probability of each of `LABELS`."""
        return softmax(self.of_texts("sentiment"))

    @lazy
    def sarcasm(self) -> np.ndarray:
        """Each text's probability of being sarcastic, which takes a negative sentiment too."""
        return softmax(self.of_texts("sarcasm"))[:, 1] * self.sentiment[:, NEGATIVE]


def _shares(values: np.ndarray, bounds: np.ndarray) -> np.ndarray:
    return values / pooled(bounds, values).repeat(np.diff(bounds))


def runs(batch: Batch, logits: np.ndarray, wanted: np.ndarray) -> Runs:
    """The spans that a head finds in the `wanted` texts, less any marks at their ends."""
    probabilities = softmax(logits)
    at = np.flatnonzero((probabilities[:, 0] < 0.5) & wanted[batch.rows])
    opening, continuing = probabilities[at, 1::2], probabilities[at, 2::2]
    begins = opening.sum(axis=1) > continuing.sum(axis=1)
    begins[1:] |= (np.diff(at) > 1) | (np.diff(batch.rows[at]) > 0)
    first: list[int] = []
    past: list[int] = []
    is_open = False
    for token, key, begin in zip(at.tolist(), batch.ids[at].tolist(), begins.tolist(), strict=True):
        word = batch.key_list[key]
        is_open = is_open and not begin and word not in _ENDS_A_SPAN
        if word[0].isalnum() and is_open:
            past[-1] = token + 1
        elif word[0].isalnum():
            first.append(token)
            past.append(token + 1)
            is_open = True
    bounds = at.searchsorted(np.array([first, past], np.int64).T.ravel())
    kinds = pooled(np.append(bounds, len(at)), opening + continuing)[::2].argmax(axis=1)
    return Runs(np.array(first, np.int64), np.array(past, np.int64), kinds)


def passage_lengths(batch: Batch, longest: int = LONGEST_PASSAGE) -> np.ndarray:
    """The lengths of the stretches read at once: a text, or a long one's runs of sentences."""
    if not len(long := np.flatnonzero(batch.lengths > longest)):
        return batch.lengths[batch.lengths > 0]
    cuts = []
    strength = np.where(batch.shared(boundaries).stops, 2, batch.among(_PAUSES)[batch.ids])
    for row in long.tolist():
        start, end = batch.starts[row : row + 2].tolist()
        while end - start > longest:
            backwards = strength[start + longest - 1 : start + 3 : -1]
            start += longest - int(backwards.argmax())
            cuts.append(start)
    return np.diff(np.union1d(batch.starts, np.array(cuts, np.int64)))

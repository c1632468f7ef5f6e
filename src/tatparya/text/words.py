"""Sentences that are already cut into words, for the models that label each word."""

from collections.abc import Callable, Sequence
from itertools import chain
from typing import Any, TypeVar

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.text.characters import Joined, lengths_of
from tatparya.text.cutting import numbered
from tatparya.text.lazy import lazy
from tatparya.text.normalize import fold_words
from tatparya.text.tokens import Batch

T = TypeVar("T")


class Words:
    """Sentences laid end to end, with each distinct spelling kept once."""

    def __init__(
        self,
        spellings: list[str],
        ids: np.ndarray,
        lengths: np.ndarray,
        keys: list[str] | None = None,
    ) -> None:
        self.spellings, self.ids, self.lengths, self._keys = spellings, ids, lengths, keys
        self._shared: dict[Callable, Any] = {}

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]]) -> "Words":
        try:
            spellings, ids = numbered(chain.from_iterable(sentences))
            "".join(spellings).encode()
        except (TypeError, UnicodeError) as error:
            raise TatparyaError(f"every word must be a well-formed string: {error}") from None
        return cls(spellings, ids, lengths_of(sentences))

    @property
    def keys(self) -> list[str]:
        """Each spelling folded."""
        if self._keys is None:
            self._keys = _folded(self.spellings)
        return self._keys

    @lazy
    def joined(self) -> Joined:
        return Joined(self.spellings)

    @lazy
    def sentence_ids(self) -> np.ndarray:
        """The sentence that each word belongs to."""
        return np.arange(len(self.lengths)).repeat(self.lengths)

    def typed(self) -> np.ndarray:
        """Each word as it is spelt."""
        return np.array(self.spellings, object).take(self.ids)

    def shared(self, compute: Callable[["Words"], T]) -> T:
        """`compute(self)`, worked out once."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        return self._shared[compute]

    def count(self, marked: np.ndarray) -> np.ndarray:
        """For each sentence, the sum of a value that each word has."""
        return np.bincount(self.sentence_ids, marked, len(self.lengths))

    def select(self, sentences: np.ndarray) -> "Words":
        """Only the marked sentences."""
        if sentences.all():
            return self
        return self._among(self.ids[sentences[self.sentence_ids]], self.lengths[sentences])

    def replace(self, marked: np.ndarray, others: list[str]) -> "Words":
        """With `others` in place of the marked words."""
        spellings, numbers = numbered(others)
        ids = self.ids.copy()
        ids[marked] = len(self.spellings) + numbers
        keys = self.keys + _folded(spellings)
        return Words(self.spellings + spellings, ids, self.lengths, keys)._among(ids, self.lengths)

    def _among(self, ids: np.ndarray, lengths: np.ndarray) -> "Words":
        present = np.zeros(len(self.spellings), bool)
        present[ids] = True
        used = present.nonzero()[0].tolist()
        spellings, keys = (
            list(map(each.__getitem__, used)) for each in (self.spellings, self.keys)
        )
        return Words(spellings, (present.cumsum() - 1).take(ids), lengths, keys)


def _folded(spellings: list[str]) -> list[str]:
    return fold_words([word.replace("\t", " ") for word in spellings])


def of_batch(batch: Batch) -> tuple[Words, np.ndarray]:
    """A batch's tokens other than line breaks, a text to a sentence, and their positions in it."""
    spellings, ids = batch.spellings
    key_ids = np.zeros(len(spellings), np.int64)
    key_ids[ids] = batch.ids
    keys = list(map(batch.key_list.__getitem__, key_ids.tolist()))
    words, places = Words(spellings, ids, batch.lengths, keys), np.arange(len(ids))
    if len(breaks := batch.tokens.line_breaks()):
        places = np.delete(places, breaks)
        words = words._among(ids[places], np.diff(places.searchsorted(batch.starts)))
    return words, places

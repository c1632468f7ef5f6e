"""Sentences that are already cut into words, for the models that label each word."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

import numpy as np
import polars as pl

from tatparya.errors import TatparyaError
from tatparya.text.normalize import fold


@dataclass(frozen=True)
class Words:
    """Sentences laid end to end, with each distinct spelling kept once."""

    spellings: list[str]
    ids: np.ndarray
    lengths: np.ndarray

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]]) -> "Words":
        flat = list(chain.from_iterable(sentences))
        return cls.of_flat(flat, np.fromiter(map(len, sentences), np.int64, len(sentences)))

    @classmethod
    def of_flat(cls, words: list[str], lengths: np.ndarray) -> "Words":
        try:
            numbers = {word: number for number, word in enumerate(dict.fromkeys(words))}
            "".join(numbers).encode()
        except (TypeError, UnicodeError) as error:
            raise TatparyaError(f"every word must be a well-formed string: {error}") from None
        ids = np.fromiter(map(numbers.__getitem__, words), np.int64, len(words))
        return cls(list(numbers), ids, lengths)

    @cached_property
    def column(self) -> pl.Series:
        return pl.Series(self.spellings, dtype=pl.String)

    @cached_property
    def keys(self) -> pl.Series:
        """Each spelling folded."""
        return fold(self.column.str.replace_all("\t", " ", literal=True))

    @cached_property
    def zeroed_keys(self) -> list[str]:
        """The keys with 0 for every digit, since numbers of one form are used alike."""
        return self.keys.str.replace_all(r"\d", "0").to_list()

    @cached_property
    def sentence_ids(self) -> np.ndarray:
        """The sentence that each word belongs to."""
        return np.repeat(np.arange(len(self.lengths)), self.lengths)

    def matches(self, pattern: str) -> np.ndarray:
        """For each spelling: does it contain `pattern`?"""
        return self.column.str.contains(pattern).to_numpy()

    def count(self, marked: np.ndarray) -> np.ndarray:
        """For each sentence, the sum of a value that each word has."""
        return np.bincount(self.sentence_ids, marked, len(self.lengths))

    def select(self, sentences: np.ndarray) -> "Words":
        """Only the marked sentences."""
        if sentences.all():
            return self
        used, ids = np.unique(self.ids[sentences[self.sentence_ids]], return_inverse=True)
        return Words(self.column.gather(used).to_list(), ids, self.lengths[sentences])

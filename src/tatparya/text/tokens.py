"""Batches of texts, tokenised once for every task."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from copy import copy
from itertools import pairwise
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.text import patterns
from tatparya.text.characters import Classes, Joined
from tatparya.text.cutting import Tokens, cut, numbered
from tatparya.text.lazy import lazy
from tatparya.text.normalize import fold_words
from tatparya.text.spans import Span
from tatparya.text.token_pattern import LINE_BREAKS

if TYPE_CHECKING:
    import polars as pl

__all__ = ["LINE_BREAKS", "Batch", "Span", "Tokens", "as_text", "batches", "chunks", "tokenize"]

T = TypeVar("T")

_BATCH_CHARACTERS = 8_000_000
_WORD_PARTS = Classes(r"\pL", r"\pN", r"[^\pL\pM\pN']")
_LETTER, _NUMBER, _NO_PART = 1, 2, 4


class Batch:
    """Texts tokenised once, for every task to share.

    `keys` lists each distinct folded token, so that a model works on each only once. The tokens of
    text `i` are `ids[starts[i]:starts[i + 1]]`, as positions in `keys`. Line breaks are tokens too.
    `key_list` and `joined` hold the keys in forms that need no call to polars. `texts` are as
    given, and offsets point into them. `shown` are the same without their markup.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.tokens = Tokens(texts)
        self.texts = self.tokens.texts
        self.shown = self.tokens.shown
        self.lengths = self.tokens.counts
        self.starts = self.tokens.starts
        self._shared: dict[Callable, Any] = {}

    def __len__(self) -> int:
        return len(self.texts)

    @lazy
    def column(self) -> pl.Series:
        return patterns.column(self.texts)

    @property
    def spellings(self) -> tuple[list[str], np.ndarray]:
        """The distinct tokens as typed, and each token's position among them."""
        return self.tokens.spellings, self.tokens.ids

    @lazy
    def _index(self) -> tuple[list[str], np.ndarray]:
        spellings, spelling_ids = self.spellings
        keys, key_ids = numbered(fold_words(spellings))
        return keys, key_ids.take(spelling_ids)

    @lazy
    def keys(self) -> pl.Series:
        return patterns.column(self.key_list)

    @lazy
    def key_list(self) -> list[str]:
        return self._index[0]

    @lazy
    def ids(self) -> np.ndarray:
        return self._index[1]

    @lazy
    def joined(self) -> Joined:
        return Joined(self.key_list)

    @lazy
    def rows(self) -> np.ndarray:
        """The text that each token belongs to."""
        return np.arange(len(self)).repeat(self.lengths)

    @lazy
    def is_word(self) -> np.ndarray:
        """For each key: is it a word, and not a number, link, handle, emoji or mark?"""
        opens = _WORD_PARTS(self.joined.initials()) & (_LETTER | _NUMBER) > 0
        return opens & (self.joined.having(_WORD_PARTS) & (_LETTER | _NO_PART) == _LETTER)

    def matches(self, pattern: str) -> np.ndarray:
        """For each key: does it contain `pattern`, which is in the syntax of Rust's regex?"""
        return patterns.contains(self.key_list, pattern, lambda: self.keys)

    def among(self, words: frozenset[str]) -> np.ndarray:
        """For each key: is it one of `words`?"""
        return np.fromiter(map(words.__contains__, self.key_list), bool, len(self.key_list))

    def shared(self, compute: Callable[[Batch], T]) -> T:
        """`compute(self)`, worked out once however many tasks ask for it."""
        if compute not in self._shared:
            self._shared[compute] = compute(self)
        return self._shared[compute]

    def has(self, compute: Callable[[Batch], Any]) -> bool:
        """Has some task asked `shared` for this already?"""
        return compute in self._shared

    def keep(self, compute: Callable[[Batch], T], result: T) -> None:
        """Spare `shared` the work, where its result has come with that of another."""
        self._shared.setdefault(compute, result)

    def given(self, results: dict[Callable, Any]) -> Batch:
        """The same tokens, for which `shared` has these results and has worked out no others."""
        view = copy(self)
        view._shared, view._index = dict(results), self._index
        return view

    def spans(self, row: int) -> list[Span]:
        return self.tokens.spans(row)

    def row_keys(self) -> Iterator[list[str]]:
        """Each text's tokens as keys."""
        flat = list(map(self.key_list.__getitem__, self.ids.tolist()))
        return (flat[start:end] for start, end in pairwise(self.starts.tolist()))


def as_text(value: object) -> str:
    """A cell as text. A missing value (None, NaN, pandas' NA) is empty."""
    if isinstance(value, str):
        return value
    if isinstance(value, bytes | list | tuple | dict):
        raise TatparyaError(f"expected a text, not {type(value).__name__}")
    text = str(value)
    return "" if text in ("None", "nan", "<NA>", "NaT") else text


def batches(
    texts: Iterable[object], first: int = _BATCH_CHARACTERS, most: int = _BATCH_CHARACTERS
) -> Iterator[Batch]:
    return map(Batch, chunks(texts, first, most))


def chunks(texts: Iterable[object], first: int, most: int) -> Iterator[list[str]]:
    """`texts` in lists that grow from `first` characters to `most`, which bounds memory."""
    waiting: list[str] = []
    room = limit = first
    for value in texts:
        text = value if type(value) is str else as_text(value)
        waiting.append(text)
        room -= len(text) + 40
        if room <= 0:
            yield waiting
            waiting = []
            room = limit = min(limit * 8, most)
    if waiting:
        yield waiting


def tokenize(batch: Batch) -> list[list[Span]]:
    return list(map(cut, batch.texts))

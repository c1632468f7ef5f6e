"""The one tokeniser. Tokens are slices of the text as given, so their offsets are exact."""

from __future__ import annotations

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from tatparya.text import patterns
from tatparya.text.characters import Classes, bounds_of, code_points, lengths_of
from tatparya.text.lazy import lazy
from tatparya.text.limits import check_length
from tatparya.text.numbering import Numbered, numbered, numbered_column
from tatparya.text.token_pattern import BETWEEN, LINE_BREAKS, TOKEN, finder

if TYPE_CHECKING:
    import polars as pl

# Up to this many characters, Python has finished before polars gains on it.
_FEW_CHARACTERS = 80_000
_CLASSES = Classes(*BETWEEN, f"[{LINE_BREAKS}]")
_SPACE, _UNSEEN, _LINE_BREAK = 1, 2, 4


class Span(NamedTuple):
    """A piece of a text: `text == whole[start:end]`."""

    text: str
    start: int
    end: int


class Tokens(ABC):
    """The tokens of some texts as typed: those of text `i` are `flat[starts[i]:starts[i + 1]]`."""

    def __init__(self, texts: Sequence[str], counts: np.ndarray) -> None:
        self.texts = texts
        self.counts = counts
        self.starts = bounds_of(counts)

    @abstractmethod
    def listed(self) -> list[str]:
        """`flat` as a list."""

    @abstractmethod
    def sizes(self) -> np.ndarray:
        """Each token's length."""

    @abstractmethod
    def distinct(self) -> Numbered:
        """The distinct tokens, and each token's position among them."""

    @abstractmethod
    def number(self, values: list[str]) -> Numbered:
        """The same for other strings, about as many."""

    @lazy
    def column(self) -> pl.Series:
        return patterns.column(self.texts)

    @lazy
    def flat(self) -> pl.Series:
        return patterns.column(self.listed())

    def spans(self, row: int) -> list[Span]:
        """The tokens of one text with their offsets, line breaks included."""
        own, text = slice(*self.starts[row : row + 2].tolist()), self.texts[row]
        starts, ends = self.offsets()
        places = zip(starts[own].tolist(), ends[own].tolist(), strict=True)
        return [Span(text[start:end], start, end) for start, end in places]

    def offsets(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each token starts and ends in its text."""
        return self._places[:2]

    def line_breaks(self) -> np.ndarray:
        """The positions of the tokens that are line breaks."""
        return (_CLASSES(self.initials()) == _LINE_BREAK).nonzero()[0]

    def initials(self) -> np.ndarray:
        """Each token's first character, as a code point."""
        return self._places[2]

    @lazy
    def _places(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The tokens end to end are the texts without what lies between tokens."""
        codes = code_points("".join(self.texts))
        classes, sizes = _CLASSES(codes), self.sizes()
        inside, bounds = (classes != _SPACE).nonzero()[0], bounds_of(sizes)
        if len(unseen := (classes == _UNSEEN).nonzero()[0]):
            inside = np.delete(inside, _skipped(inside.searchsorted(unseen), bounds))
        starts = inside.take(bounds[:-1])
        initials = codes.take(starts)
        starts -= bounds_of(lengths_of(self.texts))[:-1].repeat(self.counts)
        return starts, starts + sizes, initials


def _skipped(unseen: np.ndarray, bounds: np.ndarray) -> list[int]:
    """Those of the invisible characters that stand where a token would begin."""
    begins = np.zeros(bounds[-1] + 1, bool)
    begins[bounds] = True
    skipped: list[int] = []
    for at in unseen.tolist():
        if begins[at - len(skipped)]:
            skipped.append(at)
    return skipped


class FewTokens(Tokens):
    """Held as Python strings."""

    def __init__(self, texts: Sequence[str]) -> None:
        "".join(texts).encode()  # Refuses lone surrogates, as polars does.
        found = list(map(finder(), texts))
        super().__init__(texts, lengths_of(found))
        self._listed = list(chain.from_iterable(found))

    def listed(self) -> list[str]:
        return self._listed

    def sizes(self) -> np.ndarray:
        return lengths_of(self._listed)

    def distinct(self) -> Numbered:
        return numbered(self._listed)

    def number(self, values: list[str]) -> Numbered:
        return numbered(values)


class ManyTokens(Tokens):
    """Held by polars, which works without Python's lock."""

    def __init__(self, texts: Sequence[str]) -> None:
        self.column = patterns.column(texts)
        found = self.column.str.extract_all(TOKEN)
        super().__init__(texts, found.list.len().to_numpy().astype(np.int64))
        self.flat = found.explode(empty_as_null=False)

    def listed(self) -> list[str]:
        spellings, ids = self.distinct()  # Equal tokens are then one string.
        return np.array(spellings, object).take(ids).tolist()

    def sizes(self) -> np.ndarray:
        return self.flat.str.len_chars().to_numpy().astype(np.int64)

    def distinct(self) -> Numbered:
        return numbered_column(self.flat)

    def number(self, values: list[str]) -> Numbered:
        return numbered_column(patterns.column(values))


def cut(texts: Sequence[str]) -> Tokens:
    kind = FewTokens if sum(map(len, texts)) <= _FEW_CHARACTERS else ManyTokens
    if kind is ManyTokens:
        check_length(max(map(len, texts)))
    try:
        return kind(texts)
    except UnicodeEncodeError:
        return kind([re.sub("[\ud800-\udfff]", "\ufffd", text) for text in texts])

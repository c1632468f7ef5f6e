"""The one tokeniser. It reads a text as a browser shows it, and gives offsets into it as given."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from typing import TYPE_CHECKING

import numpy as np

from tatparya.text import patterns
from tatparya.text.characters import Classes, bounds_of, code_points, lengths_of
from tatparya.text.lazy import lazy
from tatparya.text.limits import check_length
from tatparya.text.rendering import Rendered, render
from tatparya.text.spans import Span
from tatparya.text.token_pattern import BETWEEN, LINE_BREAKS, token_pattern

if TYPE_CHECKING:
    import polars as pl

_SURROGATE = re.compile("[\ud800-\udfff]")
_BREAKS = frozenset([*LINE_BREAKS, "\r\n"])
_BETWEEN, _SPACE, _UNSEEN = Classes(*BETWEEN), 1, 2
_new_tuple = tuple.__new__  # twice as quick as calling a named tuple's class


def _checked(text: str) -> str:
    """The text, with U+FFFD for any half of a character."""
    check_length(len(text))
    try:
        text.encode()
    except UnicodeEncodeError:
        return _SURROGATE.sub("\ufffd", text)
    return text


def cut(text: str) -> list[Span]:
    """The tokens of one text, without its line breaks."""
    text = _checked(text)
    if rendered := render(text):
        text = rendered.text
    spans, end = [], 0
    for token in token_pattern().findall(text):
        if token not in _BREAKS:
            start = text.find(token, end)
            end = start + len(token)
            spans.append(_new_tuple(Span, (token, start, end)))
    if rendered:
        return [Span(token, *rendered.to_source(start, end)) for token, start, end in spans]
    return spans


def numbered(values: Iterable[str]) -> tuple[list[str], np.ndarray]:
    """The distinct values in the order met, and each value's position among them."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids = np.fromiter(map(numbers.__getitem__, values), np.int64)
    return list(numbers), ids


class Tokens:
    """The tokens of some texts, line breaks included.

    Those of text `i` are `ids[starts[i]:starts[i + 1]]`, as positions in `spellings`. `shown` has
    the texts without their markup.
    """

    def __init__(self, texts: Sequence[str]) -> None:
        self.texts = list(map(_checked, texts))
        self.shown = self.texts.copy()
        self._rendered: dict[int, Rendered] = {}
        find, counts = token_pattern().findall, []
        numbers: dict[str, int] = defaultdict(count().__next__)
        ids: list[int] = []
        for row, text in enumerate(self.texts):
            if rendered := render(text):
                self._rendered[row], self.shown[row] = rendered, rendered.text
            tokens = find(self.shown[row])
            counts.append(len(tokens))
            ids += map(numbers.__getitem__, tokens)
        self.spellings, self.ids = list(numbers), np.fromiter(ids, np.int64, len(ids))
        self.counts = np.array(counts, np.int64)
        self.starts = bounds_of(self.counts)

    @lazy
    def rows(self) -> np.ndarray:
        """The text that each token belongs to."""
        return np.arange(len(self.texts)).repeat(self.counts)

    def listed(self) -> list[str]:
        """Each token as it is spelt."""
        return np.array(self.spellings, object).take(self.ids).tolist()

    @lazy
    def flat(self) -> pl.Series:
        return patterns.column(self.spellings).gather(self.ids)

    def line_breaks(self) -> np.ndarray:
        """The positions of the tokens that are line breaks."""
        is_break = np.fromiter(map(_BREAKS.__contains__, self.spellings), bool)
        return is_break.take(self.ids).nonzero()[0]

    def spans(self, row: int) -> list[Span]:
        """The tokens of one text with their offsets, line breaks included."""
        own = slice(*self.starts[row : row + 2].tolist())
        tokens = map(self.spellings.__getitem__, self.ids[own].tolist())
        return list(map(Span, tokens, *(places[own].tolist() for places in self.offsets())))

    def offsets(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each token starts and ends in its text as given."""
        return self._offsets

    @lazy
    def _offsets(self) -> tuple[np.ndarray, np.ndarray]:
        return self.to_source(self.rows, *self.shown_offsets)

    @lazy
    def shown_offsets(self) -> tuple[np.ndarray, np.ndarray]:
        """Where each token starts and ends in `shown`."""
        # The tokens end to end are the texts without what lies between tokens.
        classes = _BETWEEN(code_points("".join(self.shown)))
        sizes = lengths_of(self.spellings).take(self.ids)
        inside, bounds = (classes != _SPACE).nonzero()[0], bounds_of(sizes)
        if len(unseen := (classes == _UNSEEN).nonzero()[0]):
            inside = np.delete(inside, _skipped(inside.searchsorted(unseen), bounds))
        starts = inside.take(bounds[:-1]) - bounds_of(lengths_of(self.shown)).take(self.rows)
        return starts, starts + sizes

    def to_source(
        self, rows: np.ndarray, starts: np.ndarray, ends: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """Where stretches of `shown` stand in the texts as given."""
        if self._rendered:
            starts, ends = starts.copy(), ends.copy()
            for at in np.isin(rows, list(self._rendered)).nonzero()[0].tolist():
                starts[at], ends[at] = self._rendered[rows[at]].to_source(starts[at], ends[at])
        return starts, ends

    def excerpt(self, row: int, start: int, end: int) -> str:
        """`texts[row][start:end]`, as it is shown."""
        if rendered := self._rendered.get(row):
            start, end = rendered.from_source(start, end)
        return self.shown[row][start:end]


def _skipped(unseen: np.ndarray, bounds: np.ndarray) -> list[int]:
    """Those of the invisible characters that stand where a token would begin."""
    begins = np.zeros(bounds[-1] + 1, bool)
    begins[bounds] = True
    skipped: list[int] = []
    for at in unseen.tolist():
        if begins[at - len(skipped)]:
            skipped.append(at)
    return skipped

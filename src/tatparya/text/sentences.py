"""Sentence boundaries, decided on the tokeniser's tokens."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
import regex

from tatparya.lang import SCRIPT_ENDS, word_list
from tatparya.text.characters import Classes
from tatparya.text.spans import Span, grouped
from tatparya.text.tokens import LINE_BREAKS, Batch

ENDS = "|!?" + SCRIPT_ENDS
_CLOSERS = frozenset("\"'”’)]}»")
_TRAILER = regex.compile(r"[\p{ExtPict}\p{RI}]|[:;]-?[()]")
_LETTER = regex.compile(r"\p{L}(?:\p{ccc=Virama}\p{L}){0,2}\p{M}{0,2}")
_WRAPPED_LINE = 40
_MARKS = Classes(f"[{LINE_BREAKS}{ENDS}.]")


class Sentences(NamedTuple):
    """Sentence `i` is the tokens `first[i]:past[i]` of a batch."""

    first: np.ndarray
    past: np.ndarray
    stops: np.ndarray  # for each token: is it a mark or a line break that ends a sentence?


def boundaries(batch: Batch) -> Sentences:
    """The one rule for where sentences end. Tasks get it by `batch.shared(boundaries)`."""
    stops = (_MARKS(batch.joined.initials()) > 0).take(batch.ids)
    marks = stops.nonzero()[0]
    marks_of = pairwise(marks.searchsorted(batch.starts).tolist())
    own_marks = (marks - batch.starts[batch.rows[marks]]).tolist()
    ranges = []
    for row, (first, past) in enumerate(pairwise(batch.starts.tolist())):
        own = own_marks[slice(*next(marks_of))]
        if not own or (own[0] == past - first - 1 and batch.shown[row][-1] in ENDS + "."):
            ranges += [(first, past)] * (first < past)  # Most comments need no more.
            continue
        keys = list(map(batch.key_list.__getitem__, batch.ids[first:past].tolist()))
        starts, ends = (places[first:past].tolist() for places in batch.tokens.shown_offsets)
        splitter = _Splitter(batch.shown[row], keys, starts, ends)
        ranges += [(first + opening, first + closing) for opening, closing in splitter.ranges(own)]
        for at in splitter.inner_marks:
            stops[first + at] = False
    first, past = np.array(ranges, np.int64).reshape(-1, 2).T
    return Sentences(first, past, stops)


def sentences(batch: Batch) -> list[list[Span]]:
    first, past, _ = batch.shared(boundaries)
    starts, ends = batch.tokens.offsets()
    rows, starts, ends = (
        each.tolist() for each in (batch.rows[first], starts[first], ends[past - 1])
    )
    texts = map(batch.tokens.excerpt, rows, starts, ends)
    return grouped(
        Span, zip(texts, starts, ends, strict=True), first.searchsorted(batch.starts).tolist()
    )


class _Splitter:
    def __init__(self, text: str, keys: list[str], starts: list[int], ends: list[int]) -> None:
        self.text = text
        self.keys = keys
        self.starts = starts
        self.ends = ends
        self.first = 0
        self.inner_marks: list[int] = []  # those that `ranges` finds to end nothing

    def ranges(self, marks: list[int]) -> Iterator[tuple[int, int]]:
        """Each sentence as a range of tokens. `marks` are the tokens that could end one."""
        passed, line_start = -1, 0
        for at in marks:
            if at <= passed:
                continue
            if (initial := self.keys[at][0]) in LINE_BREAKS:
                if at == self.first:
                    self.first += 1
                elif self._wraps(at, line_start):
                    self.inner_marks.append(at)
                else:
                    yield self.first, at
                    self.first = at + 1
                line_start = self.ends[at]
            elif initial == "." and not self._stops(at):
                self.inner_marks.append(at)
            else:
                passed = self._past_trailers(at)
                if self._quote_continues(passed):
                    self.inner_marks += range(at, passed)
                else:
                    yield self.first, passed + 1
                    self.first = passed + 1
        if self.first < len(self.keys):
            yield self.first, len(self.keys)

    def _key(self, at: int) -> str:
        return self.keys[at] if 0 <= at < len(self.keys) else ""

    def _initial_letter(self, at: int) -> str:
        return self.text[self.starts[at]] if at < len(self.keys) else ""

    def _glued(self, at: int) -> bool:
        """Does token `at` follow the one before it without a space?"""
        return 0 < at < len(self.keys) and self.ends[at - 1] == self.starts[at]

    def _wraps(self, at: int, line_start: int) -> bool:
        """Is this line break only the edge of a page?"""
        if self._key(at + 1)[:1] in LINE_BREAKS:
            return False
        if self.starts[at] - line_start < _WRAPPED_LINE:
            return False
        unfinished = self.keys[at - 1] == "," or self.keys[at - 1] in word_list("joiners")
        return unfinished or self._initial_letter(at + 1).islower()

    def _past_trailers(self, at: int) -> int:
        """The last of the marks, closing quotes and emoji that belong to this sentence's end."""
        while following := self._key(at + 1):
            closes = following in _CLOSERS and self._glued(at + 1)
            opens = following in "\"'" and self._glued(at + 2) and self._key(at + 2)[0].isalnum()
            if not (
                following[0] in ENDS + "." or (closes and not opens) or _TRAILER.match(following)
            ):
                break
            at += 1
        return at

    def _quote_continues(self, at: int) -> bool:
        return self.keys[at] in _CLOSERS and (
            self._key(at + 1) in word_list("after_quotes")
            or self._key(at + 1) in word_list("quotatives")
            or self._initial_letter(at + 1).islower()
        )

    def _stops(self, at: int) -> bool:
        """Does this full stop or ellipsis end a sentence?"""
        word, following = self._key(at - 1), self._key(at + 1)
        capital_follows = self._initial_letter(at + 1).isupper()
        if len(self.keys[at]) > 1:
            return capital_follows
        if following in (",", ";", ":"):
            return False
        if not self._glued(at):
            return True
        opens = at - 1 == self.first
        if word.isdigit():
            return not (opens and len(word) < 3)  # the number of a list's item
        if word in word_list("number_abbreviations"):
            return not following[:1].isdigit()
        if word in word_list("final_abbreviations"):
            return capital_follows
        if word in word_list("abbreviations") or word in word_list("initials"):
            return False
        short_follows = self._key(at + 2) == "." and self._is_short(following)
        after_short = self._key(at - 2) == "." and at - 2 > self.first
        if word in word_list("word_initials") or word == "i":
            return not (opens or short_follows or after_short)
        if not _LETTER.fullmatch(word):
            return True
        if short_follows and self._glued(at + 1):
            return False
        if after_short and self._glued(at - 1):  # the end of U.S., p.m. or ಕ್ರಿ.ಶ.
            return capital_follows and following in word_list("stop", "en")
        return not self.text[self.starts[at - 1] : self.ends[at - 1]].isupper()

    @staticmethod
    def _is_short(word: str) -> bool:
        return bool(_LETTER.fullmatch(word)) or word in word_list("initials")

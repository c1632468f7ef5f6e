"""Sentence boundaries, decided on the tokeniser's tokens."""

import regex

from tatparya.text.lists import word_list
from tatparya.text.tokens import LINE_BREAKS, Batch, Span

_ENDS = "।॥|!?"
_CLOSERS = frozenset("\"'”’)]}»")
_TRAILER = regex.compile(r"[\p{ExtPict}\p{RI}]|[:;]-?[()]")
_LETTER = regex.compile(r"\p{L}(?:[्್]\p{L}){0,2}\p{M}{0,2}")
_WRAPPED_LINE = 40


def sentences(batch: Batch) -> list[list[Span]]:
    found = []
    for row, keys in enumerate(batch.row_keys()):
        text, tokens = batch.texts[row], batch.spans(row)
        bounds = [(tokens[a].start, tokens[b - 1].end) for a, b in _Splitter(tokens, keys).ranges()]
        found.append([Span(text[start:end], start, end) for start, end in bounds])
    return found


class _Splitter:
    def __init__(self, tokens: list[Span], keys: list[str]) -> None:
        self.tokens = tokens
        self.keys = keys
        self.first = 0

    def ranges(self) -> list[tuple[int, int]]:
        """Each sentence as a range of tokens."""
        ranges, at, line_start = [], 0, 0
        while at < len(self.keys):
            key, end = self.keys[at], None
            if key[0] in LINE_BREAKS:
                if at == self.first:
                    self.first += 1
                elif not self._wraps(at, line_start):
                    end = at
                line_start = self.tokens[at].end
            elif key[0] in _ENDS or (key[0] == "." and self._stops(at)):
                at = self._past_trailers(at)
                if not self._quote_continues(at):
                    end = at + 1
            if end is not None:
                ranges.append((self.first, end))
                self.first = at + 1
            at += 1
        return [*ranges, (self.first, at)] if self.first < at else ranges

    def _key(self, at: int) -> str:
        return self.keys[at] if 0 <= at < len(self.keys) else ""

    def _initial_letter(self, at: int) -> str:
        return self.tokens[at].text[0] if at < len(self.tokens) else ""

    def _glued(self, at: int) -> bool:
        """Does token `at` follow the one before it without a space?"""
        return 0 < at < len(self.tokens) and self.tokens[at - 1].end == self.tokens[at].start

    def _wraps(self, at: int, line_start: int) -> bool:
        """Is this line break only the edge of a page?"""
        if self._key(at + 1)[:1] in LINE_BREAKS:
            return False
        if self.tokens[at].start - line_start < _WRAPPED_LINE:
            return False
        unfinished = self.keys[at - 1] == "," or self.keys[at - 1] in word_list("joiners")
        return unfinished or self._initial_letter(at + 1).islower()

    def _past_trailers(self, at: int) -> int:
        """The last of the marks, closing quotes and emoji that belong to this sentence's end."""
        while following := self._key(at + 1):
            closes = following in _CLOSERS and self._glued(at + 1)
            opens = following in "\"'" and self._glued(at + 2) and self._key(at + 2)[0].isalnum()
            if not (
                following[0] in _ENDS + "." or (closes and not opens) or _TRAILER.match(following)
            ):
                break
            at += 1
        return at

    def _quote_continues(self, at: int) -> bool:
        return self.keys[at] in _CLOSERS and (
            self._key(at + 1) in word_list("quotatives") or self._initial_letter(at + 1).islower()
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
        return not self.tokens[at - 1].text.isupper()

    @staticmethod
    def _is_short(word: str) -> bool:
        return bool(_LETTER.fullmatch(word)) or word in word_list("initials")

"""Users' texts as quotes: shortened, with private details masked and some words marked."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import groupby
from typing import NamedTuple

import regex

from tatparya.report.masking import details
from tatparya.text.rendering import render

LENGTH = 260
_LONGEST_SYLLABLE = 12
_COMPARED = 3 * LENGTH
_ALIKE = 0.4
_WORD = regex.compile(r"\w+|\S")
# Controls, and the marks that would turn the rest of a line round.
_UNPRINTABLE = regex.compile(r"[\p{Cc}\p{Bidi_Control}]")
_INSIDE_A_SYLLABLE = regex.compile(r"[\p{M}\u200c\u200d]|(?<=[\p{ccc=Virama}\u200d])")

Spans = Sequence[tuple[int, int]]


class Part(NamedTuple):
    text: str
    marked: bool = False
    subject: bool = False


@dataclass(frozen=True)
class Quote:
    source: str
    parts: list[Part]


def quote(source: str, text: str, marks: Spans = (), subject: Spans = ()) -> Quote:
    """The stretch of `text` round the subject or the first mark. An ellipsis shows a cut."""
    if rendered := render(text):
        marks, subject = ([rendered.from_source(*s) for s in spans] for spans in (marks, subject))
        text = rendered.text
    start, end = _stretch(text, next((first for first, _ in (*subject, *marks)), 0))
    letters = list(_UNPRINTABLE.sub(" ", text[start:end]))
    for detail in details(text, start, end):
        first, last = max(detail.start, start) - start, min(detail.end, end) - start
        letters[first:last] = [detail.mask, *[""] * (last - first - 1)]

    def state(at: int) -> list[bool]:
        return [any(a <= start + at < b for a, b in spans) for spans in (marks, subject)]

    parts = [
        Part("".join(letters[at] for at in run), *kinds)
        for kinds, run in groupby(range(len(letters)), state)
    ]
    cut = [Part(" … ")]
    return Quote(source, cut * (start > 0) + [p for p in parts if p.text] + cut * (end < len(text)))


def _stretch(text: str, focus: int) -> tuple[int, int]:
    start = max(0, min(focus - LENGTH // 3, len(text) - LENGTH))
    end = min(len(text), start + LENGTH)
    if start:
        start = text.find(" ", start, focus) + 1 or _syllable(text, start)
    if end < len(text):
        space = text.rfind(" ", max(focus, start + LENGTH // 2), end)
        end = space if space > 0 else _syllable(text, end)
    return start, end


def _syllable(text: str, at: int) -> int:
    """Where the syllable begins that holds a position."""
    places = range(at, max(at - _LONGEST_SYLLABLE, -1), -1)
    return next((place for place in places if not _INSIDE_A_SYLLABLE.match(text, place)), at)


def shortened(name: str, length: int = 60) -> str:
    name = " ".join(_UNPRINTABLE.sub(" ", name).split())
    return name if len(name) <= length else f"{name[: _syllable(name, length)]}…"


def differences(a: str, b: str) -> tuple[Spans, Spans]:
    """Where two texts first differ: the words of each that the other lacks, or an empty span.

    There are none if the texts share too few words for marks to help, as with a translation.
    """
    shared = len(os.path.commonprefix([a, b]))  # noqa: RUF071
    start, end = max(shared - LENGTH, 0), shared + _COMPARED
    words = [list(_WORD.finditer(text, start, end)) for text in (a, b)]
    first, second = ([word[0] for word in own] for own in words)
    matcher = SequenceMatcher(None, first, second, autojunk=False)
    if not (first and second) or matcher.ratio() < _ALIKE:
        return [], []
    changes = [change for change in matcher.get_opcodes() if change[0] != "equal"]
    if min(len(a), len(b)) > end:  # The cut makes a last difference of its own.
        changes = [
            change for change in changes if change[2] < len(first) and change[4] < len(second)
        ]
    return (
        [_span(words[0], *change[1:3]) for change in changes],
        [_span(words[1], *change[3:]) for change in changes],
    )


def _span(words: list[regex.Match[str]], first: int, last: int) -> tuple[int, int]:
    if first < last:
        return words[first].start(), words[last - 1].end()
    at = words[first - 1].end() if first else 0
    return at, at

"""Users' texts as quotes: shortened, with private details masked and the deciding words marked."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import regex

_LENGTH = 260
_PRIVATE = regex.compile(
    r"(?P<email>[\w.%+-]{1,64}@[\w-]+(?:\.[\w-]+)*)"
    r"|(?P<handle>@ ?[\w.]*\w)"
    r"|(?P<number>\+?\(?\d(?:[ ().-]{0,2}\d){7,})"
)
_DATE = regex.compile(r"\d{1,4}[-.]\d{1,2}[-.](?:\d{4}|\d{2})|\d{4} ?- ?\d{4}")
_MASKS = {"email": "[e-mail]", "handle": "@…", "number": "[number]"}


class Part(NamedTuple):
    text: str
    marked: bool


@dataclass(frozen=True)
class Quote:
    source: str
    parts: list[Part]


def quote(source: str, text: str, marks: Sequence[tuple[int, int]] = ()) -> Quote:
    """The stretch of `text` round the first mark. An ellipsis shows where it is cut."""
    start = max(0, min(marks[0][0] - _LENGTH // 3, len(text) - _LENGTH)) if marks else 0
    end = min(len(text), start + _LENGTH)
    if start:
        start = text.find(" ", start, marks[0][0]) + 1 or start
    if end < len(text) and (space := text.rfind(" ", start + _LENGTH // 2, end)) > 0:
        end = space
    letters = list(text[start:end])
    # Searched past both ends, so that a cut cannot leave part of a number showing.
    for found in _PRIVATE.finditer(text, max(0, start - 100), end + 100):
        first, last = max(found.start(), start) - start, min(found.end(), end) - start
        if first < last and not _DATE.fullmatch(found[0]):
            letters[first:last] = [_MASKS[found.lastgroup or ""], *[""] * (last - first - 1)]
    edges = sorted(
        {0, len(letters), *(min(max(at - start, 0), len(letters)) for mark in marks for at in mark)}
    )
    parts = [
        Part("".join(letters[a:b]), any(low <= start + a < high for low, high in marks))
        for a, b in pairwise(edges)
    ]
    cut = Part(" … ", False)
    return Quote(source, [cut] * (start > 0) + parts + [cut] * (end < len(text)))

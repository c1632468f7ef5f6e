"""Private details in users' text: e-mail addresses, handles, links, and phone and other numbers."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

import regex

_LONGEST = 400  # a detail is looked for this far beyond a stretch of text
_GAP = r"[\s\p{Cf}\p{Pd}()./_*]{0,3}"
_SAID = r"(?:(?:double|triple) )?(?:zero|one|two|three|four|five|six|seven|eight|nine)"
_NAME = r"[\w.%+'-]{1,64}"
_DOT = r"(?:\.| ?[\[(]dot[\])] ?| dot )"
_PROVIDER = r"(?:g ?mail|yahoo|hotmail|outlook|rediff(?:mail)?|icloud|protonmail)\b"
_YEAR, _DAY = r"(?:19|20)\d\d", r"(?:[0-2]?\d|3[01])"
_DATE = (
    rf"{_DAY}(?P<mark>[-./]){_DAY}(?P=mark)(?:{_YEAR}|\d\d)|{_YEAR}[-./]{_DAY}[-./]{_DAY}"
    rf"|{_YEAR} ?[-–/] ?{_YEAR}"
)
_WRITTEN = (
    rf"(?P<email>(?<![\w.%+'-]){_NAME}(?:[@＠]\w[\w-]*(?:{_DOT}[\w-]+)*"
    rf"|(?: ?[@＠] ?| ?[\[(]at[\])] ?)[\w-]+(?:{_DOT}\p{{L}}[\w-]+)+"
    rf"|(?: ?[@＠] ?| at (?:the rate (?:of )?)?){_PROVIDER}(?: ?{_DOT} ?(?:com|co|in)\b)*))"
    r"|(?P<link>(?:https?://|www\.|\b[\w-]{1,40}\.(?:com|in|me|net|org|ly|co)/)\S+)"
    r"|(?P<handle>[@＠](?:\w| (?=[\p{L}_]))[\w.]*(?<!\.))"
)
_PRIVATE = regex.compile(
    rf"{_WRITTEN}|(?P<date>(?<!\d)(?:{_DATE})(?![-./]?\d| \d{{3}}))"
    rf"|(?P<number>\+?\(?\d(?:{_GAP}\d){{7,}}|\b{_SAID}(?:[ ,-]+{_SAID}){{6,}}\b)",
    regex.IGNORECASE,
)
# A product's code or a file's name has long numbers that are nobody's phone.
_IN_A_NAME = regex.compile(
    rf"{_WRITTEN}|(?P<number>(?<!\d)(?:\+?91[ -]?|0)?[6-9]\d{{4}}[ -]?\d{{5}}(?!\d))",
    regex.IGNORECASE,
)
_MASKS = {"email": "[e-mail]", "link": "[link]", "handle": "@…", "number": "[number]"}
PRIVATE = "[private]"


class Detail(NamedTuple):
    start: int
    end: int
    mask: str


def details(text: str, start: int, end: int) -> Iterator[Detail]:
    """Those that reach into a stretch, so that a cut cannot leave part of one showing."""
    for found in _PRIVATE.finditer(text, max(0, start - _LONGEST), end + _LONGEST):
        if found.lastgroup in _MASKS and found.start() < end and found.end() > start:
            yield Detail(found.start(), found.end(), _MASKS[found.lastgroup])


def masked(text: str) -> str:
    return _PRIVATE.sub(_mask, text)


def masked_name(name: str) -> str:
    """For the name of a file, branch or product."""
    return _IN_A_NAME.sub(_mask, name)


def _mask(found: regex.Match[str]) -> str:
    return _MASKS.get(found.lastgroup or "", found[0])


def masked_phrase(phrase: str, texts: Iterable[str]) -> str:
    """A phrase from `texts`. It may be part of a private detail, as a name is of an address."""
    pattern = regex.compile(regex.escape(phrase), regex.IGNORECASE)
    hidden = [
        any(details(text, *found.span())) for text in texts if (found := pattern.search(text))
    ]
    return PRIVATE if hidden and all(hidden) else masked(phrase)

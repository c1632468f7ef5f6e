"""What people call the column of texts, and finding what they name."""

from collections.abc import Sequence

import regex

from tatparya.errors import TatparyaError
from tatparya.text.normalize import normalize

_TEXT_WORDS = frozenset(
    """text comment review feedback message tweet post content body sentence remark response
    answer opinion complaint suggestion description article caption
    टिप्पणी टिप्पणियाँ समीक्षा प्रतिक्रिया संदेश पाठ राय वाक्य शिकायत सुझाव
    ಪಠ್ಯ ಅಭಿಪ್ರಾಯ ಪ್ರತಿಕ್ರಿಯೆ ವಿಮರ್ಶೆ ಸಂದೇಶ ಕಾಮೆಂಟ್ ಟಿಪ್ಪಣಿ ವಾಕ್ಯ ದೂರು ಸಲಹೆ""".split()  # noqa: SIM905
)
_WORD = regex.compile(r"\p{L}[\p{Ll}\p{Lo}\p{M}]+|\p{Lu}+")
_LONGEST = 200
_LISTED = 30


def _words(name: str) -> list[str]:
    return [word.lower().removesuffix("s") for word in _WORD.findall(normalize(name[:_LONGEST]))]


def means_text(name: str) -> bool:
    """Is it a name such as `Comments`, `review_text` or `Customer feedback`?"""
    words = _words(name)
    return 0 < len(words) <= 2 and words[-1] in _TEXT_WORDS


def is_text_word(name: str) -> bool:
    """Is it a name such as `Comments`, with no other word?"""
    return means_text(name) and len(_words(name)) == 1


def same_name(a: str, b: str) -> bool:
    def key(name: str) -> str:
        return regex.sub(r"[\s_]", "", normalize(name)).casefold()

    return key(a) == key(b)


def listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _LISTED} more" if len(names) > _LISTED else ""
    return ", ".join(repr(name[:80]) for name in names[:_LISTED]) + more


def choose(wanted: str, names: Sequence[str], kind: str, source: str) -> str:
    """The name that the user means, forgiving case and spaces. A number counts from 1."""
    if wanted in names:
        return wanted
    alike = [name for name in names if same_name(name, wanted)]
    if len(alike) == 1:
        return alike[0]
    if wanted.isdecimal() and 0 < int(wanted) <= len(names):
        return names[int(wanted) - 1]
    raise TatparyaError(f"{source} has no {kind} {wanted!r}: choose from {listed(names)}")


def continuation(name: str, part: int) -> str:
    """The column that holds a further part of texts too long for a workbook's cell."""
    return f"{name} (part {part})"

"""Names with digits or signs, which the tokeniser cuts apart or word classes take for numbers."""

import re
from collections.abc import Iterator

import numpy as np

from tatparya.text.characters import Classes
from tatparya.text.tokens import Batch

_TERM = re.compile(
    r"(?<![\w#@&+/.])(?:"
    r"[A-Za-z]\+\+\d*|(?:[A-Z][A-Za-z]*|[abc])\+|[A-Gcf]#"  # C++, Disney+, C#
    r"|[A-Z]{1,3}&[A-Z]{1,2}|[a-z]{1,2}&[a-z]|[A-Z]/[A-Z]|a/c"  # R&D, AT&T, A/C
    r"|[A-Za-z]*\.NET|[A-Za-z]\w+\.(?i:js|io|py)|[A-Z]\w+\.(?:ai|net|Net)"  # Node.js
    r"|[A-Za-z]{2,}\d+\.\d+"  # PM2.5
    r"|[2-6][GD]|[345]g|3d|[248]K|2FA"
    r"|[A-Z]{1,4}\d{1,3}(?:[A-Z]\d{0,2})?"  # G20, H1N1, B2B
    r")(?![\w#&+/]|\.\d)"
)
# The number of COVID-19, which a case ending may follow.
_NUMBERED = re.compile(r"[-‐](?<=[^\W\d].|[\u0900-\u0dff].)\d{1,4}(?:\.\d)?(?![-.,:/]?\d|%)")
_NO_TERM = re.compile(r"(?i)(?:rs|inr|re|no)\d|[cdsw]/o$|n/a$")  # Rs2.50, S/O
# Only a text with such a sign or word, or with a word of letters and digits, can have a term.
_CLASSES = Classes("[-‐+#&/]", "[a-z]", r"\d")
_SIGN, _LETTER, _DIGIT = 1, 2, 4
_AFTER_DOT = frozenset(["ai", "io", "js", "net", "py"])


def find_terms(batch: Batch, is_name: np.ndarray) -> Iterator[tuple[int, int]]:
    """Each term as a range of tokens. `is_name` marks the words that a number may belong to."""
    starts, ends = batch.tokens.shown_offsets
    classes = batch.joined.having(_CLASSES)
    telling = (classes == _SIGN) | (classes == _LETTER | _DIGIT) | batch.among(_AFTER_DOT)
    for row in np.unique(batch.rows[telling[batch.ids]]).tolist():
        text = batch.shown[row]
        places = [term.span() for term in _TERM.finditer(text) if not _NO_TERM.match(term[0])]
        places += [(number.start() - 1, number.end()) for number in _NUMBERED.finditer(text)]
        for start, end in places:
            own = slice(batch.starts[row], batch.starts[row + 1])
            first = own.start + ends[own].searchsorted(start, "right")
            past = own.start + starts[own].searchsorted(end)
            if _NUMBERED.match(text, start + 1):
                if is_name[first]:
                    yield first, past
            elif starts[first] == start and ends[past - 1] == end:  # It is no part of a link.
                yield first, past

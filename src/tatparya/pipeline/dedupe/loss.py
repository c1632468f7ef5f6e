"""What would be lost if a copy were left out and only the other text kept."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
import regex

from tatparya.pipeline.dedupe.items import Item
from tatparya.tasks.duplicates.result import CONTAINED, EDITED, EXACT, Passage
from tatparya.text.lists import negators
from tatparya.text.normalize import normalize

OWN_TEXT = "it has text of its own"
UNMATCHED = "part of it matches nothing in the other"
OWN_FACT = "it has a number or a negation of its own"
OWN_EXTRAS = "it has pictures, notes or headers of its own"

_WORD = regex.compile(r"[\p{L}\p{M}\p{Cf}]+|\p{Nd}+")
# A stretch of its own is most of a run of words, or much of a short text.
_RUN, _MOST_OF_RUN, _MUCH = 12, 8, 0.25
_NEW_WORDS = 3
_PHRASE = 3


def loss(copy: Item, kept: Item, kind: str, passages: Sequence[Passage]) -> str | None:
    """Why `copy` must stay, if it must. Side `a` of the passages is the copy's."""
    for name, value in copy.details.items():
        if not value and name not in kept.details:
            return OWN_EXTRAS
        if kept.details.get(name, value) != value:
            return f"its {name} differs"
    if kind == EXACT:
        return None
    if kind in (EDITED, CONTAINED):
        return _lost_words(_words(copy.text), _words(kept.text))
    # The words differ throughout, so only the matched passages can say what is shared.
    shared = np.zeros(len(copy.text) + 1, bool)
    for passage in passages:
        shared[passage.a_start : passage.a_end] = True
    own = ~shared[[word.start() for word in _WORD.finditer(copy.text)]]
    return UNMATCHED if passages and (_stretches(own).any() or own.mean() > 2 * _MUCH) else None


def _words(text: str) -> list[str]:
    words = _WORD.findall(normalize(text).casefold().replace("n't", " not").replace("n’t", " not"))
    return [_number(word) if word.isdecimal() else word for word in words]


def _number(digits: str) -> str:
    return "".join(str(int(digit)) for digit in digits).lstrip("0") or "0"


def _lost_words(copy: list[str], kept: list[str]) -> str | None:
    surplus = Counter(copy) - Counter(kept)
    phrases = set(zip(*(kept[at:] for at in range(_PHRASE)), strict=False))
    own = np.ones(len(copy), bool)
    for at, phrase in enumerate(zip(*(copy[at:] for at in range(_PHRASE)), strict=False)):
        if phrase in phrases:
            own[at : at + _PHRASE] = False
    # Moved words, and words that a PDF has split or joined, are not new.
    joined = "".join(kept) if len(surplus) * len(kept) < 10**7 else ""
    fresh = {word for word in surplus if len(word) < 5 or word not in joined}
    new = own & np.fromiter(map(fresh.__contains__, copy), bool, len(copy))
    in_stretch = (_stretches(own) & (_run_sums(new) >= _NEW_WORDS)).any()
    if in_stretch or new.sum() >= max(_NEW_WORDS, _MUCH * len(copy)):
        return OWN_TEXT
    return OWN_FACT if any(word.isdecimal() or word in negators() for word in surplus) else None


def _stretches(own: np.ndarray) -> np.ndarray:
    return _run_sums(own) >= _MOST_OF_RUN


def _run_sums(marks: np.ndarray) -> np.ndarray:
    return np.convolve(np.append(marks, 0), np.ones(_RUN, int))

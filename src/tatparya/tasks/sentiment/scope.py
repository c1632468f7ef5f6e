"""What grammar does to each word: whether it is negated, conceded, or only asked about.

English negates the words that follow, Kannada those that precede (often by a suffix), and Hindi
both. The lists are in `text/data`; how much each state counts is learnt.
"""

from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from tatparya.tasks import language
from tatparya.text.lists import FORMS, any_of, word_list
from tatparya.text.tokens import LINE_BREAKS, Batch

REACH = 6
# Negation states: none, then one for each distance from each kind of negator.
_AFTER_NEGATOR, _BEFORE_NEGATOR, _AFTER_NAHIN, _BEFORE_NAHIN = (1 + n * REACH for n in range(4))
BY_SUFFIX = 1 + 4 * REACH
PLAIN, CONCEDED, DECIDING, ASKED = range(4)
CLAUSE_STATES = 4

(_FORWARD, _BACK, _BOTH, _SUFFIX, _BREAK, _STOP, _QUESTION, _FINITE, _QUOTATIVE, _LIMITER,
 _CONTRAST, _WEAK_CONTRAST, _CONCESSIVE, _CONCESSION) = (1 << bit for bit in range(14))  # fmt: skip
_NEGATOR = _FORWARD | _BACK | _BOTH
_LISTS = {
    "negators_forward": _FORWARD,
    "negators_back": _BACK,
    "negators_both": _BOTH,
    "conjunctions": _BREAK,
    "clause_ends": _FINITE,
    "limiters": _LIMITER,
    "contrast": _CONTRAST | _BREAK,
    "weak_contrast": _WEAK_CONTRAST,
    "concession": _CONCESSION | _BREAK,
}
_ENDINGS = {
    "negative_endings": _SUFFIX | _BACK,
    "contrast_endings": _CONCESSIVE | _FINITE,
    "clause_endings": _FINITE,
}


class Scopes(NamedTuple):
    """Each token's states, and the keys that have a negative suffix, with their stems."""

    negation: np.ndarray
    clause: np.ndarray
    suffixed: np.ndarray
    stems: list[str]


@cache
def _listed(*forms: str) -> dict[str, int]:
    roles = dict.fromkeys(",;:()-–—", _BREAK)
    roles |= dict.fromkeys([*".।॥|", *LINE_BREAKS, "\r\n", "..", "..."], _BREAK | _STOP)
    for name, role in _LISTS.items():
        for word in word_list(name, *forms):
            roles[word] = roles.get(word, 0) | role
    return roles | dict.fromkeys(word_list("quotatives", "kn", "kn-Latn"), _QUOTATIVE)


@cache
def _endings() -> dict[str, list[tuple[str, int]]]:
    """Endings with their roles, longest first, filed under their last two characters."""
    filed: dict[str, list[tuple[str, int]]] = {}
    for name, role in _ENDINGS.items():
        for ending in sorted(word_list(name), key=len, reverse=True):
            filed.setdefault(ending[-2:], []).append((ending, role))
    return filed


def _roles(batch: Batch) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Each token's roles, and the suffixed keys with their stems."""
    keys, false = batch.key_list, word_list("false_endings")
    roles = np.fromiter(map(_listed(*FORMS).get, keys, repeat(0)), np.int16, len(keys))
    listed = np.flatnonzero(roles)
    # In English text "mat" and "par" are English.
    english = np.zeros_like(roles)
    english[listed] = [_listed("en").get(keys[at], 0) for at in listed]

    stems: dict[int, str] = {}
    endings = _endings()
    for at in np.flatnonzero(batch.matches(_notable()) & (roles == 0)).tolist():
        key, found = keys[at], 0
        if key[0] in "!?.":
            found = english[at] = _BREAK | _STOP | (_QUESTION if "?" in key else 0)
        for ending, role in endings.get(key[-2:], ()):
            if key.endswith(ending, 2) and key not in false:
                found |= role
                if role & _SUFFIX:
                    # ಡಲ್ಲ and "dalla" are listed with the stem's last consonant, which stays.
                    cut = 3 if ending[1:] == "ಲ್ಲ" and ending[0].isalpha() else len(ending)
                    stems.setdefault(at, key[:-4] if key.endswith("alla") else key[:-cut])
        roles[at] = found
    in_english = np.repeat(batch.shared(language.identify) == "en", batch.lengths)
    by_token = np.where(in_english, english[batch.ids], roles[batch.ids])
    return by_token, np.array(list(stems), np.int64), list(stems.values())


@cache
def _notable() -> str:
    """A pattern for the keys that may have a role by their shape."""
    endings = frozenset(ending[-3:] for filed in _endings().values() for ending, _ in filed)
    return rf"(?:{any_of(endings)}|[!?]|\.\.)$"


def scopes(batch: Batch) -> Scopes:
    roles, suffixed, stems = _roles(batch)
    first = np.zeros(len(roles) + 1, bool)
    first[batch.starts] = True
    # A clause that is quoted ("... ಅಂತ ಅನಿಸಲಿಲ್ಲ") has not ended.
    roles[:-1][(roles[1:] & _QUOTATIVE > 0) & ~first[1:-1]] &= ~_FINITE
    weak = np.flatnonzero((roles & _WEAK_CONTRAST > 0) & ~first[:-1])
    roles[weak[roles[weak - 1] & (_FINITE | _BREAK | _BOTH) > 0]] |= _CONTRAST | _BREAK
    return Scopes(_negation(roles, first), _clauses(roles, first), suffixed, stems)


def negator_offset(state: int) -> int:
    """How many tokens from a word in this state its negator stands."""
    if state in (0, BY_SUFFIX):
        return 0
    kind, distance = divmod(state - 1, REACH)
    return (distance + 1) * (1 if kind % 2 else -1)


def _negation(roles: np.ndarray, first: np.ndarray) -> np.ndarray:
    states = np.zeros(len(roles), np.int8)
    for role, step, state, blockers in (
        (_BOTH, 1, _AFTER_NAHIN, _LIMITER | _FINITE),
        (_FORWARD, 1, _AFTER_NEGATOR, _LIMITER | _FINITE),
        (_BOTH, -1, _BEFORE_NAHIN, _FINITE),
        (_BACK, -1, _BEFORE_NEGATOR, _FINITE),
    ):
        at = np.flatnonzero(roles & role)
        for distance in range(REACH):
            at = at[~first[at + (step > 0)]] + step
            at = at[roles[at] & (_BREAK | _NEGATOR | blockers) == 0]
            if not len(at):
                break
            states[at] = state + distance
    states[roles & _SUFFIX > 0] = BY_SUFFIX
    return states


def _clauses(roles: np.ndarray, first: np.ndarray) -> np.ndarray:
    def parts(ending: int) -> np.ndarray:
        """Where stretches begin that end with a text or a token of these roles."""
        begins = first.copy()
        begins[1:] |= roles & ending > 0
        return np.flatnonzero(begins)

    def around(bounds: np.ndarray, at: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        after = np.searchsorted(bounds, at, "right")
        return bounds[after - 1], bounds[after]

    def mark(starts: np.ndarray, ends: np.ndarray, state: int) -> None:
        if len(starts):
            size = len(first)
            depth = np.bincount(starts, minlength=size) - np.bincount(ends, minlength=size)
            states[np.cumsum(depth)[:-1] > 0] = state

    states = np.zeros(len(roles), np.int8)
    sentences = parts(_STOP)
    questions = np.flatnonzero(roles & _QUESTION)
    mark(around(sentences, questions)[0], questions, ASKED)
    turns = np.flatnonzero(roles & (_CONTRAST | _CONCESSIVE))
    mark(turns + 1, around(sentences, turns)[1], DECIDING)
    # A sentence that opens with "but" concedes the one before it.
    mark(around(sentences, turns - ~first[turns])[0], turns + 1, CONCEDED)
    if len(although := np.flatnonzero(roles & _CONCESSION)):
        stretch_ends = around(parts(_BREAK | _FINITE), np.minimum(although + 1, len(roles) - 1))[1]
        mark(although, np.where(first[although + 1], although + 1, stretch_ends), CONCEDED)
    return states

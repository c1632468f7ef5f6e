"""What grammar does to each word: whether it is negated, conceded, or only asked about.

English negates the words that follow, Kannada those that precede (often by a suffix), and Hindi
both. The lists are in the language packs; how much each state counts is learnt.
"""

import re
from functools import cache
from itertools import repeat
from typing import NamedTuple

import numpy as np

from tatparya.lang import FORMS, any_of, word_list
from tatparya.tasks import language
from tatparya.text.characters import Classes, Joined, bounds_of
from tatparya.text.sentences import boundaries
from tatparya.text.tokens import Batch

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
_MARKS = Classes("[!?.]")


class Scopes(NamedTuple):
    """Each token's states, and the keys that have a negative suffix, with their stems."""

    negation: np.ndarray
    clause: np.ndarray
    suffixed: np.ndarray
    stems: list[str]


@cache
def _listed(*forms: str) -> dict[str, int]:
    roles = dict.fromkeys(",;:()-–—", _BREAK)
    for name, role in _LISTS.items():
        for word in word_list(name, *forms):
            roles[word] = roles.get(word, 0) | role
    return roles | dict.fromkeys(word_list("quotatives"), _QUOTATIVE)


@cache
def _endings() -> dict[str, tuple[int, int]]:
    """For each ending, spelt backwards, what it and the endings that it ends in do to a word.

    That is their roles, and how many letters to cut from a negative word for its stem.
    """
    listed = [(ending, role) for name, role in _ENDINGS.items() for ending in word_list(name)]
    effects = {}
    for longest, _ in listed:
        roles = cut = 0
        for ending, role in listed:
            if longest.endswith(ending):
                roles |= role
                keeps = ending[0].isalpha() and ending[1:] in word_list("negative_suffixes")
                cut = max(cut, len(ending) - keeps if role & _SUFFIX else 0)
        effects[longest[::-1]] = roles, cut
    return effects


@cache
def _backward_ending() -> re.Pattern[str]:
    return re.compile(any_of(frozenset(_endings())))


def _roles(batch: Batch) -> tuple[np.ndarray, np.ndarray, list[str]]:
    """Each token's roles, and the suffixed keys with their stems."""
    keys, false = batch.key_list, word_list("false_endings")
    roles = np.fromiter(map(_listed(*FORMS).get, keys, repeat(0)), np.int16, len(keys))
    listed = roles.nonzero()[0]
    # In English text "mat" and "par" are English.
    english, in_english = np.zeros_like(roles), _listed("en").get
    english[listed] = [in_english(keys[at], 0) for at in listed.tolist()]

    for at in ((_MARKS(batch.joined.initials()) > 0) & (roles == 0)).nonzero()[0].tolist():
        if keys[at].endswith(("!", "?", "..")):
            roles[at] = english[at] = _BREAK | (_QUESTION if "?" in keys[at] else 0)

    stems: dict[int, str] = {}
    effects, ending_of = _endings(), _backward_ending().match
    for at in (_ending_tails().take(_tails(batch.joined)) & (roles == 0)).nonzero()[0].tolist():
        key = keys[at]
        if (ending := ending_of(key[:1:-1])) and key not in false:  # Two letters are the stem's.
            roles[at], cut = effects[ending[0]]
            if cut:
                stems[at] = key[:-cut]
    is_english = batch.shared(language.form_numbers) == language.form_number("en")
    by_token = np.where(is_english.repeat(batch.lengths), english[batch.ids], roles[batch.ids])
    by_token[batch.shared(boundaries).stops] |= _BREAK | _STOP
    return by_token, np.array(list(stems), np.int64), list(stems.values())


def _tails(words: Joined) -> np.ndarray:
    """A short hash of each word's last three characters."""
    last, codes = words.starts[1:] - 1, words.codes
    return ((codes[last - 2] * 131 + codes[last - 1]) * 131 + codes[last]).astype(np.uint16)


@cache
def _ending_tails() -> np.ndarray:
    """For each such hash: may the word have one of the endings?"""
    known = np.zeros(2**16, bool)
    known[_tails(Joined([ending for name in _ENDINGS for ending in word_list(name)]))] = True
    return known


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
    states, negators = np.zeros(len(roles), np.int8), (roles & _NEGATOR > 0).nonzero()[0]
    for role, step, state, blockers in (
        (_BOTH, 1, _AFTER_NAHIN, _LIMITER | _FINITE),
        (_FORWARD, 1, _AFTER_NEGATOR, _LIMITER | _FINITE),
        (_BOTH, -1, _BEFORE_NAHIN, _FINITE),
        (_BACK, -1, _BEFORE_NEGATOR, _FINITE),
    ):
        at = negators[roles[negators] & role > 0]
        for distance in range(REACH):
            if not len(at):
                break
            at = at[~first[at + (step > 0)]] + step
            at = at[roles[at] & (_BREAK | _NEGATOR | blockers) == 0]
            states[at] = state + distance
    states[roles & _SUFFIX > 0] = BY_SUFFIX
    return states


def _clauses(roles: np.ndarray, first: np.ndarray) -> np.ndarray:
    def around(ending: int, at: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The stretch round each place, which ends with its text or a token of these roles."""
        begins = first.copy()
        begins[1:] |= roles & ending > 0
        bounds = begins.nonzero()[0]
        after = bounds.searchsorted(at, "right")
        return bounds[after - 1], bounds[after]

    def mark(starts: np.ndarray, ends: np.ndarray, state: int) -> None:
        """The stretches are in order. Each is cut to what those before it left unmarked."""
        starts = np.maximum(starts, np.concatenate([[0], ends[:-1]]))
        sizes = np.maximum(ends - starts, 0)
        bounds = bounds_of(sizes)
        states[(starts - bounds[:-1]).repeat(sizes) + np.arange(bounds[-1])] = state

    states = np.zeros(len(roles), np.int8)
    if len(questions := np.flatnonzero(roles & _QUESTION > 0)):
        mark(around(_STOP, questions)[0], questions, ASKED)
    if len(turns := np.flatnonzero(roles & (_CONTRAST | _CONCESSIVE) > 0)):
        mark(turns + 1, around(_STOP, turns)[1], DECIDING)
        # A sentence that opens with "but" concedes the one before it.
        mark(around(_STOP, turns - ~first[turns])[0], turns + 1, CONCEDED)
    if len(although := np.flatnonzero(roles & _CONCESSION > 0)):
        stretch_ends = around(_BREAK | _FINITE, np.minimum(although + 1, len(roles) - 1))[1]
        mark(although, np.where(first[although + 1], although + 1, stretch_ends), CONCEDED)
    return states

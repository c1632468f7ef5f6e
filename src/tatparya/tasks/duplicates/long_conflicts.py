"""Whether a long text changes what it takes from another."""

import numpy as np

from tatparya.tasks.duplicates.alignment import Side, align
from tatparya.tasks.duplicates.conflicts import NAMES, NEGATION, NUMBERS, ROLES, Conflicts
from tatparya.tasks.duplicates.numbers import number_words, quantities, value
from tatparya.tasks.duplicates.overlap import BORROWED, EXCERPT, REACH, Overlap
from tatparya.tasks.duplicates.words import STOP, Words

WORDS = "words"


def conflicts(pairs: list[Overlap]) -> list[str | None]:
    """For pairs of one batch's texts, whose doubtful sentences are all aligned at once."""
    found = [_whole_conflict(pair) for pair in pairs]
    doubts = [
        (at, ranges)
        for at, pair in enumerate(pairs)
        if pair.literal >= BORROWED and not found[at]
        for ranges in _doubtful(pair)
    ]
    if doubts:
        ranges = np.array([each for _, each in doubts])
        a, b = align(pairs[0].words, pairs[0].a.lexicon, ranges[:, :2], ranges[:, 2:])
        for number, (at, _) in enumerate(doubts):
            found[at] = found[at] or _sentence_conflict(pairs[at], a.of(number), b.of(number))
    return found


def _whole_conflict(pair: Overlap) -> str | None:
    if pair.literal < BORROWED:
        return NUMBERS if _other_figures(pair) else None
    return NEGATION if not pair.rewritten and _negated_from_outside(pair) else None


def _own(side: Side) -> np.ndarray:
    return ~side.literal & (side.heard < 0.4)


def changed_words(words: Words, side: Side) -> np.ndarray:
    """The content words that the other passage lacks. An excerpt may have none."""
    return _own(side) & (words.roles[side.words] != STOP)


def _doubtful(pair: Overlap) -> np.ndarray:
    """Where each sentence that is nearly, but not quite, the same starts and stops in each text."""
    a, b = pair.a, pair.b
    rising = np.add.reduceat(np.diff(pair.places, append=-1) == 1, a.bounds[:-1], dtype=np.int64)
    same = (
        (pair.copied == 1)
        & (np.diff(pair.windows)[:, 0] == pair.sizes)
        & (rising >= pair.sizes - 1)
    )
    ranges = np.column_stack(
        [a.first + a.bounds[:-1], a.first + a.bounds[1:], b.first + pair.windows]
    )
    return ranges[pair.matched & ~(same & (a.script == b.script))]


def _sentence_conflict(pair: Overlap, here: Side, there: Side) -> str | None:
    if pair.a.size <= EXCERPT and changed_words(pair.words, here).any():
        return WORDS
    own, rewritten = (_own(here), _own(there)), pair.rewritten
    counts = own[0].sum(), own[1].sum()
    if (max if rewritten else min)(counts) > max(2, len(own[0]) * (0.15 if rewritten else 0.35)):
        return None
    found = Conflicts(pair.words, pair.a.lexicon, here, there).found(whole=False)
    if found and (rewritten or (found == NAMES and max(counts) > 3)):
        return found if _is_plain(pair, found, here.words[own[0]], there.words[own[1]]) else None
    return found


def _is_plain(pair: Overlap, conflict: str, ours: np.ndarray, theirs: np.ndarray) -> bool:
    """Rewriting changes many words. Do these few, which alone differ, surely conflict?"""
    if conflict != NAMES:
        return conflict == NUMBERS or (conflict != ROLES and max(len(ours), len(theirs)) <= 1)
    codes, named = pair.words.codes, pair.words.named
    return all(
        len(own) <= 3 and ((named[own] > 0.6) & ~np.isin(codes[own], other.codes(False))).any()
        for own, other in ((ours, pair.b), (theirs, pair.a))
    )


def _negated_from_outside(pair: Overlap) -> bool:
    """Does `b` put a negator just beside a sentence that it copies, and within its own?"""
    denying, opens = pair.words.denying[pair.b.part], pair.words.opens[pair.b.part]
    for at in np.flatnonzero(pair.copied >= 0.5).tolist():
        start, stop = pair.windows[at].tolist()
        before = range(start - 1, max(start - REACH, 0) - 1, -1)
        for places, edge in ((before, 1), (range(stop, min(stop + 2, pair.b.size)), 0)):
            for place in places:
                if opens[place + edge]:
                    break
                if denying[place] and not pair.taken[place]:
                    return True
    return False


def _other_figures(pair: Overlap) -> bool:
    """Do matching sentences have as many figures, and each one that the other text lacks?"""
    a, b, words = pair.a, pair.b, pair.words
    known = [_digits(words.numbers(text.first, text.first + text.size)) for text in (a, b)]
    if known[0] <= known[1] or known[1] <= known[0]:
        return False
    for at in np.flatnonzero(pair.matched).tolist():
        ours, theirs = (
            [number for number in words.numbers(*ends) if number[1] not in number_words()]
            for ends in (a.first + a.bounds[at : at + 2], b.first + pair.windows[at])
        )
        if len(ours) == len(theirs) and _digits(ours) - known[1] and _digits(theirs) - known[0]:
            return True
    return False


def _digits(numbers: list[tuple[int, str]]) -> set[str]:
    """The significant digits of plain quantities, which 1.5 million and 15 lakh have in common."""
    values = [*quantities(numbers), *(value(key) for _, key in numbers)]
    return {
        f"{worth:f}".replace(".", "").strip("-0") for worth in values if isinstance(worth, float)
    }

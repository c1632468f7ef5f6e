"""Judging a pair of which one text is long: what it takes from the other, and what it changes."""

import numpy as np

from tatparya.models.algebra import unit
from tatparya.tasks.duplicates.alignment import Side, align
from tatparya.tasks.duplicates.compared_words import LANGUAGES, STOP, ComparedWords
from tatparya.tasks.duplicates.conflicts import NAMES, NEGATION, NUMBERS, ROLES, Conflicts
from tatparya.tasks.duplicates.numbers import number_words, quantities, value
from tatparya.tasks.duplicates.overlap import BORROWED, EXCERPT, REACH, VERBATIM, Overlap
from tatparya.tasks.duplicates.result import (
    ALIKE,
    CONTAINED,
    EDITED,
    OTHER_SCRIPT,
    REWORDED,
    TRANSLATED,
    Match,
)

FEWEST_WORDS, _FEWEST_CONTENT, _SHORTEST_BODY = 6, 4, 12
# Shares of the shorter text's words.
_MATCHED, _OWN, _OWN_OPENING = 0.5, 0.15, 0.06
_CLOSE = 0.72  # the least sum of the share copied and the mean match
# Cosines of whole texts and of their parts.
_RELATED, _ONE_SUBJECT, _SAME_BODY = 0.4, 0.3, 0.65
_MUCH_LONGER = 1.3
WORDS = "words"


def long_verdicts(pairs: list[Overlap], lenient: bool) -> list[Match | None]:
    copies = list(map(_is_copy, pairs))
    related = [lenient and _is_related(pair) for pair in pairs]
    asked = [at for at in range(len(pairs)) if copies[at] or related[at]]
    found: list[Match | None] = [None] * len(pairs)
    for at, conflict in zip(asked, conflicts([pairs[at] for at in asked]), strict=True):
        pair = pairs[at]
        if copies[at] and not conflict:
            found[at] = _described(pair)
        # Two rewrites of one source may differ in ways that neither does from the source.
        elif related[at] and (not conflict or (pair.rewritten and pair.a.form == pair.b.form)):
            found[at] = ALIKE
    return found


def _is_related(pair: Overlap) -> bool:
    return bool(unit(pair.a.sums.sum(axis=0)) @ unit(pair.b.sums.sum(axis=0)) >= _RELATED)


def _is_copy(pair: Overlap) -> bool:
    a = pair.a
    if a.size <= EXCERPT:
        content = int((pair.words.roles[a.part] != STOP).sum())
        return (
            pair.literal >= 0.6
            and bool(pair.matched.all())
            and a.size >= FEWEST_WORDS
            and content >= _FEWEST_CONTENT
        )
    if pair.literal < VERBATIM and not _is_rewrite(pair):
        return pair.is_parallel
    return not _only_boilerplate(pair)


def _is_rewrite(pair: Overlap) -> bool:
    """Quotations are left out, since independent reports of one event share them."""
    if pair.literal < BORROWED:
        return False
    weights = np.add.reduceat(pair.a.unquoted, pair.a.bounds[:-1], dtype=np.int64)
    total = max(weights.sum(), 1)
    literal = (pair.a.unquoted & (pair.places >= 0)).sum() / total
    mean = weights @ np.maximum(pair.copied, pair.nearest[1]) / total
    return bool(
        literal >= BORROWED
        and literal + mean >= _CLOSE
        and weights @ pair.matched >= _MATCHED * total
    )


def _only_boilerplate(pair: Overlap) -> bool:
    """Is all that they share a header or footer, around bodies that say other things?"""
    a, b = pair.a, pair.b
    changed = np.flatnonzero(pair.copied < VERBATIM)
    if not len(changed):
        return False
    body = slice(changed[0], changed[-1] + 1)
    size = pair.sizes[body].sum()
    least = max((_OWN if body.start else _OWN_OPENING) * a.size, _SHORTEST_BODY)
    retold = pair.sizes[body] @ (pair.copied[body] + (pair.nearest[1][body] >= _SAME_BODY))
    if not least <= size < a.size or retold >= _MATCHED * size:
        return False
    start = pair.windows[body.start - 1, 1] if body.start else 0
    stop = pair.windows[body.stop, 0] if body.stop < len(pair.sizes) else b.size
    if 0 <= stop - start < _SHORTEST_BODY:
        return False
    # A passage that is borrowed is on the same subject as the rest of both texts.
    ours = a.sums[body].sum(axis=0)
    shared = a.sums.sum(axis=0) - ours
    bodies = np.stack([ours, b.sums.sum(axis=0) - shared])
    return bool((unit(bodies) @ unit(shared)).min() < _ONE_SUBJECT)


def _described(pair: Overlap) -> Match:
    a, b = pair.a, pair.b
    share_a = pair.share(pair.matched)
    share_b = float(pair.taken.mean())
    closeness = pair.share(np.maximum(pair.copied, pair.nearest[1]))
    if a.form != b.form and (a.script != b.script or pair.literal < BORROWED):
        sounded = LANGUAGES[a.form] == LANGUAGES[b.form] or pair.literal >= 0.5
        kind = OTHER_SCRIPT if sounded else TRANSLATED
        contained = share_b < 0.5
    else:
        kind = EDITED if pair.literal >= VERBATIM else REWORDED
        contained = b.size >= _MUCH_LONGER * a.size and (kind == EDITED or share_b < 0.5)
    if contained or a.size <= EXCERPT:
        kind = CONTAINED
    elif kind == EDITED:
        closeness = 2 * pair.literal * a.size / (a.size + b.size)
    return Match(kind, round(min(closeness, 1), 4), share_a, share_b, pair.passages())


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


def changed_words(words: ComparedWords, side: Side) -> np.ndarray:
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

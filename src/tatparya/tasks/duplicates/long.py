"""Judging a pair of which one text is long."""

import numpy as np

from tatparya.models.algebra import unit
from tatparya.tasks.duplicates.long_conflicts import conflicts
from tatparya.tasks.duplicates.overlap import BORROWED, EXCERPT, VERBATIM, Overlap
from tatparya.tasks.duplicates.result import (
    CONTAINED,
    EDITED,
    OTHER_SCRIPT,
    REWORDED,
    TRANSLATED,
)
from tatparya.tasks.duplicates.verdicts import ALIKE, Verdict
from tatparya.tasks.duplicates.words import LANGUAGES, STOP

FEWEST_WORDS, _FEWEST_CONTENT, _SHORTEST_BODY = 6, 4, 12
# Shares of the shorter text's words.
_MATCHED, _OWN, _OWN_OPENING = 0.5, 0.15, 0.06
_CLOSE = 0.72  # the least sum of the share copied and the mean match
# Cosines of whole texts and of their parts.
_RELATED, _ONE_SUBJECT, _SAME_BODY = 0.4, 0.3, 0.65
_MUCH_LONGER = 1.3


def long_verdicts(pairs: list[Overlap], lenient: bool) -> list[Verdict | None]:
    copies = list(map(_is_copy, pairs))
    related = [lenient and _is_related(pair) for pair in pairs]
    asked = [at for at in range(len(pairs)) if copies[at] or related[at]]
    found: list[Verdict | None] = [None] * len(pairs)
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


def _described(pair: Overlap) -> Verdict:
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
    return Verdict(kind, round(min(closeness, 1), 4), share_a, share_b, pair.passages())

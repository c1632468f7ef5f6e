"""Judging a pair of which one text is long, by shared runs of words and by matching sentences."""

import numpy as np

from tatparya.models.algebra import unit
from tatparya.tasks.duplicates.alignment import align
from tatparya.tasks.duplicates.conflicts import NAMES, NEGATION, NUMBERS, ROLES, Conflicts
from tatparya.tasks.duplicates.documents import Document, copied_words, in_order, nearest_sentences
from tatparya.tasks.duplicates.numbers import number_words, quantities, value
from tatparya.tasks.duplicates.result import (
    CONTAINED,
    EDITED,
    OTHER_SCRIPT,
    REWORDED,
    TRANSLATED,
    Passage,
)
from tatparya.tasks.duplicates.verdicts import ALIKE, Verdict
from tatparya.tasks.duplicates.words import LANGUAGES, STOP
from tatparya.text.lazy import lazy

# An excerpt counts only if it is copied whole, and has enough words that are not stop words.
EXCERPT, FEWEST_WORDS, _FEWEST_CONTENT = 40, 6, 4
# Shares of the shorter text's words.
_VERBATIM, _BORROWED = 0.8, 0.15
_MATCHED, _PARALLEL = 0.5, 0.7
_CLOSE = 0.72  # the least sum of the share copied and the mean match
_OWN, _OWN_OPENING = 0.15, 0.06
# Cosines of sentences, and of whole texts or their unmatched parts.
_MATCH, _FAINT_MATCH = 0.48, 0.38
_MEAN_ONE_FORM, _MEAN_TWO_FORMS = 0.58, 0.44
_RELATED, _ONE_SUBJECT, _SAME_BODY = 0.4, 0.3, 0.65
_MUCH_LONGER = 1.3
_REACH, _SHORTEST_BODY = 4, 12  # words


class LongPair:
    """`a` has no more words than `b`."""

    def __init__(self, a: Document, b: Document) -> None:
        self.a, self.b, self.words = a, b, a.words
        self.places = copied_words(a, b)
        self.sizes = np.diff(a.bounds)
        self.copied = np.add.reduceat(self.places >= 0, a.bounds[:-1], dtype=np.int64) / self.sizes
        self.literal = self._share(self.copied)
        self._rewritten = self.literal < _VERBATIM and a.size > EXCERPT

    def _share(self, chosen: np.ndarray) -> float:
        return float(self.sizes @ chosen) / self.a.size

    @lazy
    def _nearest(self) -> tuple[np.ndarray, np.ndarray]:
        if self.a.size <= EXCERPT or self.copied.min() >= 0.5:
            return np.zeros(len(self.sizes), np.int64), np.zeros(len(self.sizes))
        return nearest_sentences(self.a, self.b)

    @lazy
    def _parallel(self) -> np.ndarray:
        """The sentences that have a counterpart in the same order, as in a translation."""
        partners, cosines = self._nearest
        return in_order(partners, cosines >= _FAINT_MATCH)

    @lazy
    def _is_parallel(self) -> bool:
        partners, cosines = self._nearest
        # Few sentences are weak evidence, so they must match more closely.
        least = (_MEAN_ONE_FORM if self.a.form == self.b.form else _MEAN_TWO_FORMS) + 0.3 / len(
            self.sizes
        )
        if self.literal >= _VERBATIM or self._share(cosines) < least:
            return False
        reached = np.diff(self.b.bounds)[np.unique(partners[self._parallel])].sum()
        return self._share(self._parallel) >= _PARALLEL and reached >= 0.5 * self.a.size

    @lazy
    def matched(self) -> np.ndarray:
        close = (self.copied >= 0.5) | (self._nearest[1] >= _MATCH)
        return close | self._parallel if self._is_parallel else close

    @lazy
    def windows(self) -> np.ndarray:
        """For each sentence of `a`, the words of `b` that answer to it."""
        a, b = self.a, self.b
        partners = self._nearest[0]
        windows = np.column_stack([b.bounds[partners], b.bounds[partners + 1]])
        for at in np.flatnonzero(self.copied >= 0.5).tolist():
            start, stop = a.bounds[at : at + 2]
            own = start + np.flatnonzero(self.places[start:stop] >= 0)
            shifts = self.places[own] - own
            middle = np.sort(shifts)[len(shifts) // 2]
            steady = np.abs(shifts - middle) <= 3 * _REACH
            shifts, reached = shifts[steady], self.places[own[steady]]
            windows[at, 0] = min(self._snapped(start + shifts[0]), reached.min())
            windows[at, 1] = max(self._snapped(stop + shifts[-1]), reached.max() + 1)
        return windows

    def _snapped(self, place: int) -> int:
        """The place in `b`, or the start of a sentence if one is near."""
        openings = self.b.openings
        after = np.searchsorted(openings, place)
        near = min(openings[max(after - 1, 0) : after + 1].tolist(), key=lambda at: abs(at - place))
        return near if abs(near - place) <= _REACH else min(max(place, 0), self.b.size)

    def verdict(self, lenient: bool) -> Verdict | None:
        if self._is_copy() and not self.conflict():
            return self._described()
        return ALIKE if lenient and self._is_alike() else None

    def _is_alike(self) -> bool:
        """Two rewrites of one source may differ in ways that neither does from the source."""
        if unit(self.a.sums.sum(axis=0)) @ unit(self.b.sums.sum(axis=0)) < _RELATED:
            return False
        return (self._rewritten and self.a.form == self.b.form) or not self.conflict()

    def _is_copy(self) -> bool:
        a = self.a
        if a.size <= EXCERPT:
            content = int((self.words.roles[a.part] != STOP).sum())
            return (
                self.literal >= 0.6
                and bool(self.matched.all())
                and a.size >= FEWEST_WORDS
                and content >= _FEWEST_CONTENT
            )
        if self.literal < _VERBATIM and not self._is_rewrite():
            return self._is_parallel
        return not self._only_boilerplate()

    def _is_rewrite(self) -> bool:
        """Quotations are left out, since independent reports of one event share them."""
        if self.literal < _BORROWED:
            return False
        weights = np.add.reduceat(self.a.unquoted, self.a.bounds[:-1], dtype=np.int64)
        total = max(weights.sum(), 1)
        literal = (self.a.unquoted & (self.places >= 0)).sum() / total
        mean = weights @ np.maximum(self.copied, self._nearest[1]) / total
        return bool(
            literal >= _BORROWED
            and literal + mean >= _CLOSE
            and weights @ self.matched >= _MATCHED * total
        )

    def _only_boilerplate(self) -> bool:
        """Is all that they share a header or footer, around bodies that say other things?"""
        a, b = self.a, self.b
        changed = np.flatnonzero(self.copied < _VERBATIM)
        if not len(changed):
            return False
        body = slice(changed[0], changed[-1] + 1)
        size = self.sizes[body].sum()
        if size == a.size or size < max(
            (_OWN if body.start else _OWN_OPENING) * a.size, _SHORTEST_BODY
        ):
            return False
        if (
            self.sizes[body] @ (self.copied[body] + (self._nearest[1][body] >= _SAME_BODY))
            >= _MATCHED * size
        ):
            return False
        start = self.windows[body.start - 1, 1] if body.start else 0
        stop = self.windows[body.stop, 0] if body.stop < len(self.sizes) else b.size
        if 0 <= stop - start < _SHORTEST_BODY:
            return False
        # A passage that is borrowed is on the same subject as the rest of both texts.
        ours = a.sums[body].sum(axis=0)
        shared = a.sums.sum(axis=0) - ours
        bodies = np.stack([ours, b.sums.sum(axis=0) - shared])
        return bool((unit(bodies) @ unit(shared)).min() < _ONE_SUBJECT)

    @lazy
    def _taken_words(self) -> np.ndarray:
        """The words of `b` that answer to some of `a`."""
        starts, stops = self.windows[self.matched].T
        edges = np.bincount(starts, minlength=self.b.size + 1) - np.bincount(
            stops, minlength=self.b.size + 1
        )
        return np.cumsum(edges[:-1]) > 0

    def conflict(self) -> str | None:
        if self.literal < _BORROWED:
            return NUMBERS if self._other_figures() else None
        if not self._rewritten and self._negated_from_outside():
            return NEGATION
        return self._sentence_conflict()

    def _sentence_conflict(self) -> str | None:
        """Compare word by word the sentences that are nearly, but not quite, the same."""
        a, b, words = self.a, self.b, self.words
        ours = np.column_stack([a.bounds[:-1], a.bounds[1:]])
        rising = np.add.reduceat(
            np.diff(self.places, append=-1) == 1, a.bounds[:-1], dtype=np.int64
        )
        same = (
            (self.copied == 1)
            & (np.diff(self.windows)[:, 0] == self.sizes)
            & (rising >= self.sizes - 1)
        )
        doubtful = self.matched & ~(same & (a.script == b.script))
        if not doubtful.any():
            return None
        sides = align(words, a.lexicon, a.first + ours[doubtful], b.first + self.windows[doubtful])
        rewritten = self._rewritten
        for pair in range(doubtful.sum()):
            here, there = (side.of(pair) for side in sides)
            own = [~side.literal & (side.heard < 0.4) for side in (here, there)]
            if a.size <= EXCERPT and (own[0] & (words.roles[here.words] != STOP)).any():
                return "words"
            changed = (max if rewritten else min)(own[0].sum(), own[1].sum())
            if changed > max(2, len(own[0]) * (0.15 if rewritten else 0.35)):
                continue
            found = Conflicts(words, a.lexicon, here, there).found(whole=False)
            reworded = rewritten or (found == NAMES and max(own[0].sum(), own[1].sum()) > 3)
            if found and (
                not reworded or self._is_plain(found, here.words[own[0]], there.words[own[1]])
            ):
                return found
        return None

    def _is_plain(self, conflict: str, ours: np.ndarray, theirs: np.ndarray) -> bool:
        """Rewriting changes many words. Do these few, which alone differ, surely conflict?"""
        if conflict != NAMES:
            return conflict == NUMBERS or (conflict != ROLES and max(len(ours), len(theirs)) <= 1)
        codes, named = self.words.codes, self.words.named
        return all(
            len(own) <= 3 and ((named[own] > 0.6) & ~np.isin(codes[own], other.codes(False))).any()
            for own, other in ((ours, self.b), (theirs, self.a))
        )

    def _negated_from_outside(self) -> bool:
        """Does `b` put a negator just beside a sentence that it copies, and within its own?"""
        denying, opens = self.words.denying[self.b.part], self.words.opens[self.b.part]
        for at in np.flatnonzero(self.copied >= 0.5).tolist():
            start, stop = self.windows[at].tolist()
            before = range(start - 1, max(start - _REACH, 0) - 1, -1)
            for places, edge in ((before, 1), (range(stop, min(stop + 2, self.b.size)), 0)):
                for place in places:
                    if opens[place + edge]:
                        break
                    if denying[place] and not self._taken_words[place]:
                        return True
        return False

    def _other_figures(self) -> bool:
        """Do matching sentences have as many figures, and each one that the other text lacks?"""
        a, b, words = self.a, self.b, self.words
        known = [_digits(words.numbers(text.first, text.first + text.size)) for text in (a, b)]
        if known[0] <= known[1] or known[1] <= known[0]:
            return False
        for at in np.flatnonzero(self.matched).tolist():
            ours, theirs = (
                [number for number in words.numbers(*ends) if number[1] not in number_words()]
                for ends in (a.first + a.bounds[at : at + 2], b.first + self.windows[at])
            )
            if len(ours) == len(theirs) and _digits(ours) - known[1] and _digits(theirs) - known[0]:
                return True
        return False

    def _described(self) -> Verdict:
        a, b = self.a, self.b
        share_a = self._share(self.matched)
        share_b = float(self._taken_words.mean())
        closeness = self._share(np.maximum(self.copied, self._nearest[1]))
        if a.form != b.form and (a.script != b.script or self.literal < _BORROWED):
            sounded = LANGUAGES[a.form] == LANGUAGES[b.form] or self.literal >= 0.5
            kind = OTHER_SCRIPT if sounded else TRANSLATED
            contained = share_b < 0.5
        else:
            kind = EDITED if self.literal >= _VERBATIM else REWORDED
            contained = b.size >= _MUCH_LONGER * a.size and (kind == EDITED or share_b < 0.5)
        if contained or a.size <= EXCERPT:
            kind = CONTAINED
        elif kind == EDITED:
            closeness = 2 * self.literal * a.size / (a.size + b.size)
        return Verdict(kind, round(min(closeness, 1), 4), share_a, share_b, self._passages())

    def _passages(self) -> tuple[Passage, ...]:
        """Matched sentences, joined where they follow each other in both texts."""
        joined: list[list[int]] = []
        for at in np.flatnonzero(self.matched).tolist():
            (start, stop), (other_start, other_stop) = self.a.bounds[at : at + 2], self.windows[at]
            if joined and joined[-1][1] == start and joined[-1][2] <= other_start <= joined[-1][3]:
                joined[-1][1], joined[-1][3] = stop, max(other_stop, joined[-1][3])
            else:
                joined.append([start, stop, other_start, other_stop])
        return tuple(
            Passage(*self.a.characters(*ends[:2]), *self.b.characters(*ends[2:])) for ends in joined
        )


def _digits(numbers: list[tuple[int, str]]) -> set[str]:
    """The significant digits of plain quantities, which 1.5 million and 15 lakh have in common."""
    values = [*quantities(numbers), *(value(key) for _, key in numbers)]
    return {
        f"{worth:f}".replace(".", "").strip("-0") for worth in values if isinstance(worth, float)
    }

"""How much of one long text stands in another, by shared runs of words and matching sentences."""

import numpy as np

from tatparya.tasks.duplicates.documents import Document, copied_words, in_order, nearest_sentences
from tatparya.tasks.duplicates.result import (
    Passage,
)
from tatparya.text.lazy import lazy

EXCERPT = 40  # A text of up to this many words counts only where it is copied whole.
REACH = 4  # words
# Shares of the shorter text's words.
VERBATIM, BORROWED, _PARALLEL = 0.8, 0.15, 0.7
# Cosines of sentences.
_MATCH, _FAINT_MATCH = 0.48, 0.38
_MEAN_ONE_FORM, _MEAN_TWO_FORMS = 0.58, 0.44


class Overlap:
    """`a` has no more words than `b`."""

    def __init__(self, a: Document, b: Document) -> None:
        self.a, self.b, self.words = a, b, a.words
        self.places = copied_words(a, b)
        self.sizes = np.diff(a.bounds)
        self.copied = np.add.reduceat(self.places >= 0, a.bounds[:-1], dtype=np.int64) / self.sizes
        self.literal = self.share(self.copied)
        self.rewritten = self.literal < VERBATIM and a.size > EXCERPT

    def share(self, chosen: np.ndarray) -> float:
        """The mean of a value for each sentence of `a`, by their words."""
        return float(self.sizes @ chosen) / self.a.size

    @lazy
    def nearest(self) -> tuple[np.ndarray, np.ndarray]:
        if self.a.size <= EXCERPT or self.copied.min() >= 0.5:
            return np.zeros(len(self.sizes), np.int64), np.zeros(len(self.sizes))
        return nearest_sentences(self.a, self.b)

    @lazy
    def _parallel(self) -> np.ndarray:
        """The sentences that have a counterpart in the same order, as in a translation."""
        partners, cosines = self.nearest
        return in_order(partners, cosines >= _FAINT_MATCH)

    @lazy
    def is_parallel(self) -> bool:
        partners, cosines = self.nearest
        # Few sentences are weak evidence, so they must match more closely.
        least = _MEAN_ONE_FORM if self.a.form == self.b.form else _MEAN_TWO_FORMS
        least += 0.3 / len(self.sizes)
        if self.literal >= VERBATIM or self.share(cosines) < least:
            return False
        reached = np.diff(self.b.bounds)[np.unique(partners[self._parallel])].sum()
        return self.share(self._parallel) >= _PARALLEL and reached >= 0.5 * self.a.size

    @lazy
    def matched(self) -> np.ndarray:
        close = (self.copied >= 0.5) | (self.nearest[1] >= _MATCH)
        return close | self._parallel if self.is_parallel else close

    @lazy
    def windows(self) -> np.ndarray:
        """For each sentence of `a`, the words of `b` that answer to it."""
        a, b = self.a, self.b
        partners = self.nearest[0]
        windows = np.column_stack([b.bounds[partners], b.bounds[partners + 1]])
        for at in np.flatnonzero(self.copied >= 0.5).tolist():
            start, stop = a.bounds[at : at + 2]
            own = start + np.flatnonzero(self.places[start:stop] >= 0)
            shifts = self.places[own] - own
            middle = np.sort(shifts)[len(shifts) // 2]
            steady = np.abs(shifts - middle) <= 3 * REACH
            shifts, reached = shifts[steady], self.places[own[steady]]
            windows[at, 0] = min(self._snapped(start + shifts[0]), reached.min())
            windows[at, 1] = max(self._snapped(stop + shifts[-1]), reached.max() + 1)
        return windows

    def _snapped(self, place: int) -> int:
        """The place in `b`, or the start of a sentence if one is near."""
        openings = self.b.openings
        after = np.searchsorted(openings, place)
        near = min(openings[max(after - 1, 0) : after + 1].tolist(), key=lambda at: abs(at - place))
        return near if abs(near - place) <= REACH else min(max(place, 0), self.b.size)

    @lazy
    def taken(self) -> np.ndarray:
        """The words of `b` that answer to some of `a`."""
        starts, stops = self.windows[self.matched].T
        opened, closed = (np.bincount(ends, minlength=self.b.size + 1) for ends in (starts, stops))
        return np.cumsum(opened - closed)[:-1] > 0

    def passages(self) -> tuple[Passage, ...]:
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

"""How much of one long text stands in another, by shared runs of words and matching sentences."""

from bisect import bisect

import numpy as np

from tatparya.models.algebra import unit
from tatparya.models.runs import sums
from tatparya.tasks import language
from tatparya.tasks.duplicates.compared_words import ComparedWords
from tatparya.tasks.duplicates.lexicon import Lexicon
from tatparya.tasks.duplicates.nearest import cosines, nearest
from tatparya.tasks.duplicates.result import (
    Passage,
)
from tatparya.tasks.duplicates.sketches import VECTOR_LENGTH, grams
from tatparya.text.lazy import lazy
from tatparya.text.tokens import Batch

_SHORTEST, _LONGEST = 4, 48  # words in a sentence, as compared
_LONGEST_QUOTATION = 80
_EXHAUSTIVE = 4_000_000
EXCERPT = 40  # A text of up to this many words counts only where it is copied whole.
REACH = 4  # words
# Shares of the shorter text's words.
VERBATIM, BORROWED, _PARALLEL = 0.8, 0.15, 0.7
# Cosines of sentences.
_MATCH, _FAINT_MATCH = 0.48, 0.38
_MEAN_ONE_FORM, _MEAN_TWO_FORMS = 0.58, 0.44


def _quotation_marks(batch: Batch) -> np.ndarray:
    return batch.among(frozenset('"“”'))


class Document:
    """One text. Its sentences are `bounds[i]:bounds[i + 1]`, counted in its own words."""

    def __init__(self, words: ComparedWords, lexicon: Lexicon, row: int) -> None:
        self.words, self.lexicon, self._row = words, lexicon, row
        self.first, stop = words.starts[row : row + 2].tolist()
        self.part, self.size = slice(self.first, stop), stop - self.first
        self.form = int(words.forms[row])
        self.script = int(words.batch.shared(language.main_scripts)[row])
        self._runs: dict[tuple[int, bool], tuple[np.ndarray, np.ndarray]] = {}

    @lazy
    def openings(self) -> np.ndarray:
        """Where the sentences begin as written, and where the last ends."""
        return np.append(np.flatnonzero(self.words.opens[self.part]), self.size)

    @lazy
    def bounds(self) -> np.ndarray:
        """A very short sentence joins the next, and a very long one is cut."""
        bounds = [0]
        for end in self.openings[1:].tolist():
            start, size = bounds[-1], end - bounds[-1]
            if end == self.size or (size >= _SHORTEST and self.size - end >= _SHORTEST):
                parts = -(-size // _LONGEST)
                bounds += [start + size * (at + 1) // parts for at in range(parts)]
        return np.array(bounds)

    @lazy
    def sums(self) -> np.ndarray:
        """The sum of each sentence's word vectors."""
        lexicon, part = self.lexicon, self.part
        return sums(lexicon.keys[part], self.bounds, lexicon.vectors, lexicon.weights[part])

    @lazy
    def vectors(self) -> np.ndarray:
        return np.rint(unit(self.sums) * VECTOR_LENGTH)

    @lazy
    def unquoted(self) -> np.ndarray:
        """Is each word outside quotation marks?"""
        batch, tokens = self.words.batch, self.words.tokens[self.part]
        start, stop = batch.starts[self._row : self._row + 2]
        marks = start + np.flatnonzero(batch.shared(_quotation_marks)[batch.ids[start:stop]])
        outside = np.ones(self.size, bool)
        for first, last in np.searchsorted(tokens, marks[: len(marks) // 2 * 2]).reshape(-1, 2):
            outside[first:last] = last - first > _LONGEST_QUOTATION
        return outside

    def codes(self, by_sound: bool) -> np.ndarray:
        return (self.words.sounds if by_sound else self.words.codes)[self.part]

    def runs(self, size: int, by_sound: bool) -> tuple[np.ndarray, np.ndarray]:
        """The sorted hashes of its runs of words, and codes of each one's rank and place."""
        if (size, by_sound) not in self._runs:
            found = grams(self.codes(by_sound), size)
            order = np.argsort(found, kind="stable")
            ordered = found[order]
            self._runs[size, by_sound] = ordered, np.searchsorted(ordered, ordered) << 32 | order
        return self._runs[size, by_sound]

    def characters(self, start: int, stop: int) -> tuple[int, int]:
        return self.words.characters(self.first + start, self.first + stop)


def copied_words(a: Document, b: Document) -> np.ndarray:
    """For each word of `a` that stands in a run shared with `b`, its place there; else -1."""
    # The longer a text, the more short runs it shares by chance.
    size = 3 + (b.size > 2_000) + (b.size > 20_000)
    by_sound = a.script != b.script
    size += by_sound
    ours, (theirs, ranked) = grams(a.codes(by_sound), size), b.runs(size, by_sound)
    low, high = np.searchsorted(theirs, ours), np.searchsorted(theirs, ours, "right")
    shared = np.flatnonzero(high > low)
    places = np.full(a.size, -1)
    if not len(shared):
        return places
    low, high = low[shared], high[shared]
    # A run that `b` repeats is taken where the last unrepeated run leads one to expect it.
    shifts = (ranked[low] & 0xFFFFFFFF) - shared
    sure = np.maximum.accumulate(np.arange(len(shared)) * (high - low == 1))
    expected = (shared + shifts[sure]).clip(0)
    after = np.searchsorted(ranked, low << 32 | expected)
    near = [ranked[np.clip(at, low, high - 1)] & 0xFFFFFFFF for at in (after - 1, after)]
    found = np.where(np.abs(near[0] - expected) < np.abs(near[1] - expected), *near)
    for step in reversed(range(size)):
        places[shared + step] = found + step
    return places


def nearest_sentences(a: Document, b: Document) -> tuple[np.ndarray, np.ndarray]:
    """For each sentence of `a`, the one of `b` that is nearest in meaning, and their cosine."""
    if len(a.vectors) * len(b.vectors) <= _EXHAUSTIVE:
        products = a.vectors @ b.vectors.T / VECTOR_LENGTH**2
        partners, rows = products.argmax(axis=1), np.arange(len(products))
        best = products[rows, partners]
        # A translator may split a sentence in two, or join two.
        for step in (-1, 1) if a.form != b.form else ():
            ours = a.sums + a.sums.take(rows + step, axis=0, mode="clip")
            theirs = b.sums[partners] + b.sums.take(partners + step, axis=0, mode="clip")
            joined = np.vecdot(unit(ours), unit(b.sums[partners])) * (
                partners.take(rows + step, mode="clip") == partners
            )
            best = np.maximum.reduce([best, joined, np.vecdot(unit(a.sums), unit(theirs))])
        return partners, best
    ours, theirs = nearest(a.vectors, b.vectors, 1, 0.3)
    scores = cosines(a.vectors, ours, b.vectors, theirs)
    order = np.argsort(scores, kind="stable")
    partners, best = np.zeros(len(a.vectors), np.int64), np.zeros(len(a.vectors), np.float32)
    partners[ours[order]], best[ours[order]] = theirs[order], scores[order]
    return partners, best


def in_order(partners: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """The most of the chosen sentences whose partners never go backwards."""
    ends: list[int] = []
    tails: list[int] = []
    before = {}
    for at, partner in zip(np.flatnonzero(chosen).tolist(), partners[chosen].tolist(), strict=True):
        length = bisect(ends, partner)
        before[at] = tails[length - 1] if length else -1
        ends[length : length + 1], tails[length : length + 1] = [partner], [at]
    kept, at = np.zeros(len(partners), bool), tails[-1] if tails else -1
    while at >= 0:
        kept[at], at = True, before[at]
    return kept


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

"""A long text as sentences and runs of words, and where another text has the same."""

from bisect import bisect

import numpy as np

from tatparya.models.algebra import unit
from tatparya.models.runs import weighted_sums
from tatparya.tasks import language
from tatparya.tasks.duplicates.lexicon import Lexicon
from tatparya.tasks.duplicates.nearest import cosines, nearest
from tatparya.tasks.duplicates.sketches import VECTOR_LENGTH, grams
from tatparya.tasks.duplicates.words import Words
from tatparya.text.lazy import lazy
from tatparya.text.tokens import Batch

_SHORTEST, _LONGEST = 4, 48  # words in a sentence, as compared
_LONGEST_QUOTATION = 80
_EXHAUSTIVE = 4_000_000


def _quotation_marks(batch: Batch) -> np.ndarray:
    return batch.among(frozenset('"“”'))


class Document:
    """One text. Its sentences are `bounds[i]:bounds[i + 1]`, counted in its own words."""

    def __init__(self, words: Words, lexicon: Lexicon, row: int) -> None:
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
        return weighted_sums(
            lexicon.keys[part], self.bounds, lexicon.vectors, lexicon.weights[part]
        )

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

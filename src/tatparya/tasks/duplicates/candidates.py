"""The few pairs of texts that are worth reading, found from their sketches alone.

These searches add up: by meaning, by shared words and by shared runs of words.
"""

from collections.abc import Iterator

import numpy as np

from tatparya.models.hashes import mix
from tatparya.tasks.duplicates.compared_words import OTHER_FORM, SHORT
from tatparya.tasks.duplicates.nearest import cosines, nearest
from tatparya.tasks.duplicates.sketches import HASHES, Sketches

Pairs = tuple[np.ndarray, np.ndarray]

_FEW, _MANY = 1_000, 100_000
# The least cosine within one form and across two, among few texts and many. Accurate lowers both.
_ONE_FORM, _TWO_FORMS, _LOWER = (0.48, 0.76), (0.42, 0.6), 0.08
_DOCUMENTS, _TRANSLATED_DOCUMENTS = 0.75, 0.45
_LONG = 40  # words
_MISTYPED, _CLOSE = 0.1, 0.8
_BAND = 3
_LEAST_AGREEMENT = 0.5
# The share of its marks that a short text, and a long one, must have in common with a longer.
_SHORT_MARKS, _LONG_MARKS = 0.6, 0.03
_MOST = 4


def crowding(count: int) -> float:
    """From 0 to 1. The more texts there are, the more alike some are by chance."""
    return float(np.interp(np.log1p(count), np.log([_FEW, _MANY]), (0, 1)))


def candidates(sketches: Sketches, new: np.ndarray | None, accurate: bool) -> Pairs:
    """Distinct pairs `a < b` of rows, which are in order of length.

    With `new`, a flag for each row, only pairs of a new row and an old one.
    """
    count = len(sketches.words)
    same, other = (
        np.interp(crowding(count), (0, 1), floors) - _LOWER * accurate
        for floors in (_ONE_FORM, _TWO_FORMS)
    )
    found = [
        _by_meaning(sketches, new, same, other),
        _translations(sketches, new),
        _by_words(sketches, new, same - _MISTYPED),
        _by_marks(sketches, new),
    ]
    a, b = _joined(found)
    return np.divmod(np.unique(np.minimum(a, b) * count + np.maximum(a, b)), max(count, 1))


def _by_meaning(sketches: Sketches, new: np.ndarray | None, same: float, other: float) -> Pairs:
    vectors, form, words = sketches.vector, sketches.form, sketches.words
    a, b = _nearest(vectors, *_sides(new, np.ones(len(vectors), bool)), other)
    scores = cosines(vectors, a, vectors, b)
    floors = np.where(words[np.minimum(a, b)] > SHORT, _DOCUMENTS, same)
    floors[(form[a] != form[b]) | (sketches.reference[a] & sketches.reference[b])] = other
    # Texts of very unlike length can only be an excerpt and its source, which marks find.
    even = words[np.maximum(a, b)] <= np.where(form[a] == form[b], 2, 3) * words[np.minimum(a, b)]
    # A close pair may yet prove to have its negator in another spelling.
    even &= (
        (sketches.negated[a] == sketches.negated[b])
        | (scores >= _CLOSE)
        | (words[np.minimum(a, b)] > _LONG)
    )
    return _few(a, b, scores, (scores >= floors) & even & _may_agree(sketches, a, b))


def _translations(sketches: Sketches, new: np.ndarray | None) -> Pairs:
    """Long texts are sought form by form, lest others on their subject hide their translations."""
    vectors, long = sketches.vector, sketches.words > _LONG
    asking, held = _sides(new, long)
    found = [(np.zeros(0, np.int64),) * 2]
    for form in np.unique(sketches.form[held]).tolist():
        inside = sketches.form == form
        a, b = _nearest(vectors, asking & ~inside, held & inside, _TRANSLATED_DOCUMENTS)
        found.append(_few(a, b, cosines(vectors, a, vectors, b), most=2))
    return _joined(found)


def _sides(new: np.ndarray | None, among: np.ndarray) -> Pairs:
    return (among, among) if new is None else (among & new, among & ~new)


def _nearest(vectors: np.ndarray, asking: np.ndarray, held: np.ndarray, floor: float) -> Pairs:
    if asking.all() and held.all():
        return nearest(vectors, vectors, _MOST, floor)
    a, b = nearest(vectors[asking], vectors[held], _MOST, floor)
    return np.flatnonzero(asking)[a], np.flatnonzero(held)[b]


def _joined(found: list[Pairs]) -> Pairs:
    a, b = map(np.concatenate, zip(*found, strict=True))
    return a, b


def _by_words(sketches: Sketches, new: np.ndarray | None, floor: float) -> Pairs:
    least, found = sketches.least, []
    figures = (mix(sketches.figures) << 10).astype(np.uint16)
    for start in range(0, HASHES, _BAND):
        # The figures and one hash more sort the likeliest pairs of a bucket side by side.
        keys = np.ascontiguousarray(least[:, np.arange(start + _BAND, start - 1, -1) % HASHES])
        keys[:, 0] = keys[:, 0] >> 6 | figures
        order = np.argsort(keys.view("<u8").ravel(), kind="stable")
        for a, b in _neighbours(order, keys.view("<u8").ravel()[order] >> np.uint64(16), new):
            agreed = (least[a] == least[b]).mean(axis=1, dtype=np.float32)
            likely = (agreed >= _LEAST_AGREEMENT) & _may_agree(sketches, a, b)
            found.append((a[likely], b[likely], agreed[likely]))
    a, b, agreed = map(np.concatenate, zip(*found, strict=True))
    a, b = _few(a, b, agreed, most=2)
    # Texts in other languages have no vectors.
    close = (cosines(sketches.vector, a, sketches.vector, b) >= floor) | (
        sketches.form[a] == OTHER_FORM
    )
    return a[close], b[close]


def _by_marks(sketches: Sketches, new: np.ndarray | None) -> Pairs:
    counts = sketches.marks.list.len().to_numpy().astype(np.int64)
    entries = sketches.marks.explode(empty_as_null=False).to_numpy().astype(np.uint64)
    entries <<= np.uint64(32)
    entries |= np.repeat(np.arange(len(counts), dtype=np.uint32), counts)
    entries.sort()
    marks = (entries >> np.uint64(32)).astype(np.uint32)
    shared = (marks == np.roll(marks, 1)) | (marks == np.roll(marks, -1))
    marks, rows = marks[shared], entries[shared].astype(np.uint32).astype(np.int64)
    # Each text that holds a mark is paired with the longest that does, and with those near it.
    if new is None:
        sides = [(slice(None), slice(None))]
    else:
        sides = [(new[rows], ~new[rows]), (~new[rows], new[rows])]
    codes = []
    for ours, theirs in sides:
        codes += _with_longer(marks[ours], rows[ours], marks[theirs], rows[theirs], len(counts))
    pairs, votes = np.unique(np.concatenate(codes), return_counts=True)
    a, b = np.divmod(pairs, max(len(counts), 1))
    shares = votes / counts[a]
    enough = np.where(
        sketches.words[a] > SHORT, (shares >= _LONG_MARKS) & (votes > 2), shares >= _SHORT_MARKS
    )
    return _few(a, b, shares, enough & _may_agree(sketches, a, b, whole=False))


def _with_longer(
    marks: np.ndarray, rows: np.ndarray, other_marks: np.ndarray, others: np.ndarray, count: int
) -> list[np.ndarray]:
    """Codes that pair a row with the next longer other that has its mark, and the longest."""
    ends = np.searchsorted(other_marks, marks, "right")
    held = other_marks.astype(np.uint64) << np.uint64(32) | others.astype(np.uint64)
    after = np.searchsorted(
        held, marks.astype(np.uint64) << np.uint64(32) | rows.astype(np.uint64), "right"
    )
    some, more = after < ends, after < ends - 1
    return [rows[some] * count + others[after[some]], rows[more] * count + others[ends[more] - 1]]


def _neighbours(order: np.ndarray, buckets: np.ndarray, new: np.ndarray | None) -> Iterator[Pairs]:
    """Rows that stand near each other in one bucket, however full it is."""
    if new is None:
        places = np.arange(len(order))
        near = [(places[step:], places[:-step]) for step in (1, 2)]
    else:
        ours, theirs = np.flatnonzero(new[order]), np.flatnonzero(~new[order])
        after = np.searchsorted(theirs, ours)
        near = [(ours, theirs.take(after + step, mode="clip")) for step in range(-2, 2)]
    for first, second in near:
        same = buckets[first] == buckets[second]
        yield order[first[same]], order[second[same]]


def _may_agree(sketches: Sketches, a: np.ndarray, b: np.ndarray, whole: bool = True) -> np.ndarray:
    """A short text with a figure that the other lacks needs no reading. Nor, if the two are to
    match `whole`, does one that lacks a figure of the other's."""
    a, b = np.minimum(a, b), np.maximum(a, b)
    spare = sketches.figures[a] & ~sketches.numbers[b]
    if whole:
        spare |= sketches.figures[b] & ~sketches.numbers[a]
    return (
        (spare == 0) | (sketches.words[a] > _LONG) | (sketches.reference[a] & sketches.reference[b])
    )


def _few(
    a: np.ndarray,
    b: np.ndarray,
    scores: np.ndarray,
    kept: np.ndarray | None = None,
    most: int = _MOST,
) -> Pairs:
    """For each of `a`, its few best partners."""
    if kept is not None:
        a, b, scores = a[kept], b[kept], scores[kept]
    order = np.lexsort((b, -scores, a))
    a, b = a[order], b[order]
    fresh = (np.diff(a, prepend=-1) != 0) | (np.diff(b, prepend=-1) != 0)
    a, b = a[fresh], b[fresh]
    best = np.arange(len(a)) - np.searchsorted(a, a) < most
    return a[best], b[best]

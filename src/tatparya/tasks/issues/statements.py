"""The stretches of a text that state a problem, a praise or a request."""

from bisect import bisect
from itertools import pairwise

import numpy as np
import polars as pl

from tatparya.errors import TatparyaError
from tatparya.lang import ENGLISH, word_list
from tatparya.models import static
from tatparya.models.algebra import sigmoid, softmax, unit
from tatparya.models.folder import quantise
from tatparya.models.reading import NAME_KINDS, NOUN, POSITIVE, SIDES, Reading
from tatparya.models.runs import lists, positions, sums
from tatparya.tasks import issue_model, language, status
from tatparya.tasks.content_words import has_content, is_content
from tatparya.tasks.reading import read
from tatparya.tasks.sampling import checksums
from tatparya.tasks.sentiment.default import verdicts
from tatparya.text import patterns
from tatparya.text.characters import bounds_of
from tatparya.text.sentences import boundaries
from tatparya.text.tokens import Batch

COLUMNS = ["issue_checksum", "tone", "stretches", "stretch_words"]
_SIZES, _LONGEST_QUOTED = (5, 9), 12  # in words
_PAUSES = frozenset([",", ";", ":", "..", "...", "...."])
_LEAST, _MARKED = 0.2, 0.5
_OVERLAP = 0.6  # the share of a statement's words that better ones may have taken
_AN_END, _SURE = 0.05, 0.8
_READERS_SAY, _READERS_USUAL = 3, 0.3

# `stated` is the probability of its side, and `lean` the reader's share in that. `gist` is the
# static vector of its content words. `as_name` says how well it would name an issue.
Statement = np.dtype(
    [
        *((name, "<i4") for name in ("start", "end", "side")),
        *((name, "<f4") for name in ("stated", "lean", "as_name")),
        ("vector", "i1", issue_model.WIDTH),
        ("gist", "i1", static.WIDTH),
    ]
)


def windows(batch: Batch) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The tokens that are words or numbers, rising spans of them, and each span's whole clause.

    People run clauses together, so a longer one is also read in overlapping parts.
    """
    stops = batch.shared(boundaries).stops | batch.among(_PAUSES | word_list("contrast"))[batch.ids]
    worded = np.fromiter((key[0].isalnum() for key in batch.key_list), bool, len(batch.key_list))
    tokens = np.flatnonzero(worded[batch.ids] & ~stops)
    clauses = (stops.cumsum() + batch.rows)[tokens]
    links = np.flatnonzero(batch.among(word_list("links"))[batch.ids[tokens]]).tolist()
    spans = set()
    for first, past in pairwise(np.flatnonzero(np.diff(clauses, prepend=-1, append=-1)).tolist()):
        cuts = [first - 1, *links[bisect(links, first) : bisect(links, past - 2)], past]
        for start, end in [(first, past), *((a + 1, b) for a, b in pairwise(cuts) if b - a > 2)]:
            if end - start <= _SIZES[-1]:
                spans.add((start, end, first, past))
        for size in _SIZES:
            if past - first > size:
                starts = [*range(first, past - size, size // 2), past - size]
                spans.update((start, start + size, first, past) for start in starts)
    found = np.array(sorted(spans), np.int64).reshape(-1, 4)
    return tokens, found[:, :2], found[:, 2:]


def gists(batch: Batch, tokens: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """For each span of `tokens`, the unit static vector of its content words."""
    ids = batch.ids[tokens[positions(spans[:, 0], sizes := spans[:, 1] - spans[:, 0])]]
    weights = batch.shared(is_content)[ids].astype(np.float32)
    return unit(sums(ids, bounds_of(sizes), batch.shared(static.vectors().words), weights))


def traits(batch: Batch, accurate: bool) -> dict[str, pl.Series]:
    """`COLUMNS`: a text's sentiment by the shipped model, and its `Statement`s and their words."""
    found, rows = _statements(batch, accurate)
    bounds = rows.searchsorted(np.arange(len(batch) + 1)).tolist()
    places = zip(rows.tolist(), found["start"].tolist(), found["end"].tolist(), strict=True)
    words = patterns.column([" ".join(batch.tokens.excerpt(*place).split()) for place in places])
    columns = (
        checksums(batch, np.diff(bounds) > 0),
        pl.Series(verdicts(batch, None, accurate).labels, dtype=pl.String),
        pl.Series([found[a:b].tobytes() for a, b in pairwise(bounds)], dtype=pl.Binary),
        lists(words, rows, len(batch)),
    )
    return dict(zip(COLUMNS, columns, strict=True))


def unpacked(rows: pl.DataFrame) -> tuple[np.ndarray, np.ndarray, pl.Series]:
    """The `Statement`s of some `traits`, with each one's row and words."""
    counts = rows["stretch_words"].list.len().to_numpy()
    words = rows["stretch_words"].explode(empty_as_null=False)
    return (
        np.frombuffer(b"".join(rows["stretches"]), Statement),
        np.arange(len(rows)).repeat(counts),
        words,
    )


def of_examples(texts: list[str], accurate: bool) -> np.ndarray:
    """Each text whole, as a `Statement`. One on no clear side is a complaint, unless positive."""
    found, batch = np.zeros(len(texts), Statement), Batch(texts)
    if unfit := [text for text, fit in zip(texts, has_content(batch), strict=True) if not fit]:
        raise TatparyaError(f"{unfit[0]!r} is no issue's name, and too general for an example")
    if texts:
        tokens = windows(batch)[0]
        bounds = tokens.searchsorted(batch.starts)
        spans = np.column_stack([bounds[:-1], bounds[1:]])
        vectors, of_sides = issue_model.shipped(accurate).read(batch, tokens, spans)
        is_praise = read(batch, accurate).sentiment.argmax(axis=1) == POSITIVE
        found["side"] = np.where(of_sides.max(axis=1) > 0.5, of_sides.argmax(axis=1), is_praise)
        found["vector"] = quantise(vectors)[0]
        found["gist"] = quantise(gists(batch, tokens, spans))[0]
    return found


def _statements(batch: Batch, accurate: bool) -> tuple[np.ndarray, np.ndarray]:
    tokens, spans, clauses = windows(batch)
    if not len(spans):
        return np.zeros(0, Statement), np.zeros(0, np.int64)
    reading = read(batch, accurate)
    content = batch.shared(is_content)[batch.ids] & ~_is_name(reading, "organisation")
    kept = _means(content[tokens], spans) > 0
    kept &= (batch.shared(status.statuses) == status.OK)[batch.rows[tokens[spans[:, 0]]]]
    spans, clauses = spans[kept], clauses[kept]
    known = issue_model.shipped(accurate)
    vectors, of_sides = known.read(batch, tokens, spans)

    marked = softmax(reading.head("phrases")[tokens])[:, 1:].reshape(-1, len(SIDES), 2).sum(axis=2)
    leans = _means(marked, spans)
    each, sides = np.arange(len(spans)), (of_sides + leans / 3).argmax(axis=1)
    lean, alone = leans[each, sides], of_sides[each, sides].clip(1e-4, 1 - 1e-4)
    stated = sigmoid(np.log(alone / (1 - alone)) + _READERS_SAY * (lean - _READERS_USUAL))
    # A span is better if it has natural ends, and no link inside.
    is_link = batch.among(word_list("links"))[batch.ids[tokens]]
    ends = (spans == clauses) | is_link.take(spans - [1, 0], mode="clip")
    form = _AN_END * (ends.sum(axis=1) - (_means(is_link, spans) > 0))
    likely = np.flatnonzero((stated > _LEAST) | (lean > _MARKED))
    issues, shares = known.likeliest(vectors[likely])
    merits, claims = stated[likely] * shares + form[likely], clauses[likely, 0] * 2**16 + issues
    chosen = likely[_apart(spans[likely], merits, claims)]

    found = np.empty(len(chosen), Statement)
    found["side"], found["stated"], found["lean"] = sides[chosen], stated[chosen], lean[chosen]
    found["vector"] = quantise(vectors[chosen])[0]
    found["gist"] = quantise(gists(batch, tokens, spans[chosen]))[0]
    loose = batch.among(word_list("loose_ends"))[batch.ids[tokens]]
    spans, whole = _quoted(spans[chosen], clauses[chosen], loose)
    (starts, ends), rows = batch.tokens.offsets(), batch.rows[tokens[spans[:, 0]]]
    found["start"], found["end"] = starts[tokens[spans[:, 0]]], ends[tokens[spans[:, 1] - 1]]
    english = batch.shared(language.identify)[rows] == ENGLISH.code
    private = _is_name(reading, "person") | ~batch.is_word[batch.ids]
    things = content & (reading.head("classes").argmax(axis=1) == NOUN)
    kinds = np.column_stack([private, things, content])[tokens]
    found["as_name"] = (1 + english) * (2 + whole) * _as_name(kinds, spans)
    return found, rows


def _as_name(kinds: np.ndarray, spans: np.ndarray) -> np.ndarray:
    """A name holds a thing and nothing private. The best are short, with two content words."""
    sizes = spans[:, 1] - spans[:, 0]
    private, things, content = (_means(kinds, spans).T * sizes).round()
    return (private == 0) * (things > 0) * (2 + 2 * (content > 1) - (sizes > _SIZES[-1]))


def _quoted(
    spans: np.ndarray, clauses: np.ndarray, loose: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The spans as they are shown, and which are whole clauses.

    A short clause that states one thing is shown whole. No span has a `loose` word at an end.
    """
    _, places, counts = np.unique(clauses[:, 0], return_inverse=True, return_counts=True)
    alone = (counts[places] == 1) & (clauses[:, 1] - clauses[:, 0] <= _LONGEST_QUOTED)
    spans = np.where(alone[:, None], clauses, spans)
    firm = np.flatnonzero(~loose)
    first, past = firm.searchsorted(spans.T)
    return np.column_stack([firm[first], firm[past - 1] + 1]), (spans == clauses).all(axis=1)


def _is_name(reading: Reading, kind: str) -> np.ndarray:
    """For each token."""
    return (reading.head("names").argmax(axis=1) - 1) // 2 == NAME_KINDS.index(kind)


def _means(values: np.ndarray, spans: np.ndarray) -> np.ndarray:
    totals = np.insert(values.cumsum(axis=0, dtype=np.float64), 0, 0, axis=0)
    return ((totals[spans[:, 1]] - totals[spans[:, 0]]).T / (spans[:, 1] - spans[:, 0])).T


def _apart(spans: np.ndarray, merits: np.ndarray, claims: np.ndarray) -> np.ndarray:
    """The rising positions of the best span for each of the `claims`: an issue in a clause.

    A span that lies mostly inside better ones must be sure.
    """
    order = np.argsort(-merits.round(4), kind="stable")
    taken, chosen = bytearray(spans.max(initial=0)), dict[int, int]()
    ranked = zip(*(each[order].tolist() for each in (spans, merits, claims)), strict=True)
    for at, ((first, past), merit, claim) in zip(order.tolist(), ranked, strict=True):
        is_free = taken.count(1, first, past) <= _OVERLAP * (past - first)
        if claim not in chosen and (is_free or merit > _SURE):
            taken[first:past] = b"\1" * (past - first)
            chosen[claim] = at
    return np.array(sorted(chosen.values()), np.int64)

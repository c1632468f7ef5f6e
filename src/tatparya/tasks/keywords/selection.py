"""Each text's keywords, as objects or as a column."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tatparya.models import runs
from tatparya.records import Record, plain
from tatparya.tasks import legibility
from tatparya.tasks.keywords.candidates import Candidates, candidates
from tatparya.tasks.keywords.distinct import best
from tatparya.tasks.keywords.lexicon import INFLECTED, POSSESSIVE, lexicon
from tatparya.tasks.keywords.ranking import Ranker
from tatparya.tasks.keywords.units import Tokens, after
from tatparya.text import patterns
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    import polars as pl


@dataclass(slots=True)
class Keyword(Record):
    """A phrase in its shortest spelling, and each (start, end) at which any form of it stands.

    `base` is `text` without the case or plural ending of its last word.
    """

    text: str
    score: float
    spans: list[tuple[int, int]]
    base: str


class Phrase(NamedTuple):
    """A phrase in its commonest spelling, and the rows whose keywords hold it."""

    text: str
    rows: list[int]

    def to_dict(self) -> dict[str, Any]:
        return plain(self)


@dataclass
class Selection:
    """Keywords by row and rank. Keyword `i` stands at `sizes[i]` places, which follow in order."""

    batch: Batch
    rows: np.ndarray
    scores: np.ndarray
    sizes: np.ndarray
    starts: np.ndarray  # for each place, in characters of the text as shown
    ends: np.ndarray
    last: np.ndarray  # for each place, a token

    @classmethod
    def empty(cls, batch: Batch) -> Selection:
        return cls(batch, *np.zeros((6, 0), np.int64))

    def _spellings(self) -> tuple[list[str], list[str]]:
        """Each keyword's text and base."""
        if not len(self.rows):
            return [], []
        batch, texts = self.batch, self.batch.shown
        by_length = (self.ends - self.starts << 32) + np.arange(len(self.starts))
        at = np.minimum.reduceat(by_length, self.sizes.cumsum() - self.sizes) & 2**32 - 1
        places = zip(
            self.rows.tolist(), self.starts[at].tolist(), self.ends[at].tolist(), strict=True
        )
        typed = [texts[row][start:end] for row, start, end in places]
        bases, last = typed.copy(), self.last[at]
        inflected = (batch.shared(Tokens).flags[last] & INFLECTED).nonzero()[0]
        if len(inflected):
            tokens, bare = last[inflected], lexicon().bare
            cuts = batch.tokens.shown_offsets[0][tokens] - self.starts[at[inflected]]
            keys = batch.ids[tokens].tolist()
            for n, cut, key in zip(inflected.tolist(), cuts.tolist(), keys, strict=True):
                bases[n] = typed[n][:cut] + bare(typed[n][cut:], batch.key_list[key])
        return typed, bases

    def results(self) -> list[list[Keyword]]:
        typed, bases = self._spellings()
        starts, ends = self.batch.tokens.to_source(
            self.rows.repeat(self.sizes), self.starts, self.ends
        )
        spans = list(zip(starts.tolist(), ends.tolist(), strict=True))
        each = [spans[a:b] for a, b in pairwise([0, *self.sizes.cumsum().tolist()])]
        flat = list(map(Keyword, typed, self.scores.tolist(), each, bases))
        bounds = self.rows.searchsorted(np.arange(len(self.batch) + 1)).tolist()
        return [flat[a:b] for a, b in pairwise(bounds)]

    def column(self) -> pl.Series:
        """The bases of each row's keywords."""
        return runs.lists(patterns.column(self._spellings()[1]), self.rows, len(self.batch))


def select(batch: Batch, ranker: Ranker, top: int) -> Selection:
    if not batch.is_word.any() or not len(found := candidates(batch)):
        return Selection.empty(batch)
    scores = ranker.scores(batch, found)
    chosen = best(batch, found, scores, top)
    if unreadable := batch.shared(legibility.faults):
        chosen = chosen[~np.isin(found.rows[chosen], list(unreadable))]
    return placed(batch, found, scores, chosen)


def placed(batch: Batch, found: Candidates, scores: np.ndarray, chosen: np.ndarray) -> Selection:
    """The `chosen` phrases, which are in order, with all their places."""
    units, sizes = found.units, found.times[chosen]
    places = runs.positions(found.bounds[chosen], sizes)
    tails = found.last[places]
    first, last = units.first[found.first[places]], units.last[tails]
    begins, stops = batch.tokens.shown_offsets
    # "Atlanta's airport" gives "Atlanta", while "at McDonald's" keeps its ending.
    owns = (units.flags[tails] & POSSESSIVE > 0) & after(units.joins)[tails]
    return Selection(
        batch,
        found.rows[chosen],
        scores[chosen],
        sizes,
        begins[first],
        stops[last] - 2 * owns,
        last,
    )

"""Each text's best phrases, with none that nearly repeats a better one, as objects or a column."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tatparya.models import runs
from tatparya.records import Record, plain
from tatparya.tasks import legibility
from tatparya.tasks.keywords.phrases import Candidates, candidates
from tatparya.tasks.keywords.ranking import Ranker
from tatparya.tasks.keywords.units import after
from tatparya.tasks.keywords.word_facts import facts_at, token_facts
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
        owners = np.arange(len(self.sizes)).repeat(self.sizes)
        shortest_first = np.lexsort((self.ends - self.starts, owners))
        at = shortest_first[self.sizes.cumsum() - self.sizes]
        places = zip(
            self.rows.tolist(), self.starts[at].tolist(), self.ends[at].tolist(), strict=True
        )
        typed = [texts[row][start:end] for row, start, end in places]
        bases, last = typed.copy(), self.last[at]
        inflected = batch.shared(token_facts)["inflected"][last].nonzero()[0]
        if len(inflected):
            tokens = last[inflected]
            cuts = batch.tokens.shown_offsets[0][tokens] - self.starts[at[inflected]]
            for n, cut, at in zip(inflected.tolist(), cuts.tolist(), tokens.tolist(), strict=True):
                key = batch.key_list[batch.ids[at]]
                bases[n] = typed[n][:cut] + facts_at(batch, at).bare(typed[n][cut:], key)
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


def ranked(found: Candidates, scores: np.ndarray) -> np.ndarray:
    """Phrases by row and falling score; of two equals the earlier, and then the longer."""
    return np.lexsort((-found.words[-1], found.words[0], -scores, found.rows))


def best(batch: Batch, found: Candidates, scores: np.ndarray, top: int) -> np.ndarray:
    """Up to `top` phrases for each row, by row and then by falling score.

    Phrases are taken from the best down, skipping any that holds or is held by one that is taken,
    or whose only place overlaps one. A phrase is known by the sum of its stems.
    """
    units, token_stems = found.units, batch.shared(token_facts)["stem"]
    stems, bounds = units.stems.tolist(), found.bounds.tolist()
    first, last = found.first.tolist(), found.last.tolist()
    # A compound also holds its first and last words.
    compounds = (units.first != units.last).nonzero()[0]
    ends = token_stems.take([units.first[compounds], units.last[compounds]])
    halves = dict(zip(compounds.tolist(), ends.T.tolist(), strict=True))
    order, chosen = ranked(found, scores).tolist(), []
    for start, stop in pairwise(found.rows.searchsorted(np.arange(len(batch) + 1)).tolist()):
        taken: set[int] = set()
        held: set[int] = set()
        covered: set[int] = set()
        for phrase in order[start:stop]:
            place, past = bounds[phrase], bounds[phrase + 1]
            words = range(first[place], last[place] + 1)
            whole = sum(stems[words.start : words.stop])
            if whole in held or (past == place + 1 and not covered.isdisjoint(words)):
                continue
            parts = _parts(words, stems, halves)
            if taken.isdisjoint(parts):
                chosen.append(phrase)
                taken.add(whole)
                if len(taken) == top:
                    break
                held.update(parts)
                for at in range(place, past):
                    covered.update(range(first[at], last[at] + 1))
    return np.array(chosen, np.int64)


def _parts(words: range, stems: list[int], halves: dict[int, list[int]]) -> list[int]:
    """The sum of the stems of each choice among a phrase's words."""
    sums, of_compounds = [0], list[int]()
    for word in words:
        sums += [total + stems[word] for total in sums]
        of_compounds += halves.get(word, ())
    return sums + of_compounds


def placed(batch: Batch, found: Candidates, scores: np.ndarray, chosen: np.ndarray) -> Selection:
    """The `chosen` phrases, which are in order, with all their places."""
    units, sizes = found.units, found.times[chosen]
    places = runs.positions(found.bounds[chosen], sizes)
    tails = found.last[places]
    first, last = units.first[found.first[places]], units.last[tails]
    begins, stops = batch.tokens.shown_offsets
    # "Atlanta's airport" gives "Atlanta", while "at McDonald's" keeps its ending.
    owns = units.possessive[tails] & after(units.joins)[tails]
    return Selection(
        batch,
        found.rows[chosen],
        scores[chosen],
        sizes,
        begins[first],
        stops[last] - 2 * owns,
        last,
    )

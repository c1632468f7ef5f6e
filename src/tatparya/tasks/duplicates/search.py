"""From sketches to groups of similar texts: merge equal ones, and read the likely pairs."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np
import polars as pl

from tatparya.errors import TatparyaError
from tatparya.tasks.duplicates.candidates import candidates, crowding
from tatparya.tasks.duplicates.copies import CopyRule, chunked
from tatparya.tasks.duplicates.groups import Grouping, Link, link
from tatparya.tasks.duplicates.judge import Judge, chunks
from tatparya.tasks.duplicates.result import CONTAINED, EXACT, Duplicates, Match, Pair, Passage
from tatparya.tasks.duplicates.sketches import Sketches
from tatparya.tasks.task import Fetch

_FEW = 4  # So few texts of one block are all read.
_WHOLE = 0.9  # A text with this share of another is as good to keep.


def similar(
    sketches: pl.DataFrame,
    texts: Fetch,
    old_from: int | None = None,
    accurate: bool = False,
    map: Callable = map,
    blocks: np.ndarray | None = None,
) -> Duplicates:
    """The similar texts among those sketched, or between those before and from `old_from`.

    `texts` gives the texts at some rising positions. `map` gives its results in order. With
    `blocks`, a number for each text, only texts that share a number are compared.
    """
    if sketches.is_empty():
        return Duplicates([], [])
    if not set(Sketches._fields) <= set(sketches.columns):
        raise TatparyaError("these sketches are of another version: sketch the texts again")
    search = _Search(sketches, texts, accurate, map, blocks)
    return search.within() if old_from is None else search.across(old_from)


@lru_cache(maxsize=1024)
def _whole(a: int, b: int) -> tuple[Passage]:
    return (Passage(0, a, 0, b),)


class _Search:
    """A position counts all texts. A row counts the distinct ones with words, shortest first."""

    def __init__(
        self,
        sketches: pl.DataFrame,
        texts: Fetch,
        accurate: bool,
        map: Callable,
        blocks: np.ndarray | None,
    ) -> None:
        self.sketches, self.texts, self.accurate, self.map = sketches, texts, accurate, map
        self.identities, self.words, self.characters = (
            sketches[name].to_numpy() for name in ("identity", "words", "characters")
        )
        self.blocks = np.zeros(len(sketches), np.uint64) if blocks is None else blocks
        self.identities = (self.identities + self.blocks.astype(np.uint64)) * (self.identities > 0)
        self.positions = np.zeros(0, np.int64)

    def _originals(self, start: int, stop: int) -> tuple[np.ndarray, np.ndarray]:
        """The positions of the texts that are not empty, and of each one's first exact copy."""
        filled = start + np.flatnonzero(self.identities[start:stop])
        _, first, which = np.unique(self.identities[filled], return_index=True, return_inverse=True)
        return filled, filled[first][which]

    def _likely(self, distinct: np.ndarray, old_from: int | None = None) -> list[Link]:
        """Number the rows, in an order that positions do not affect, and pair them."""
        distinct = distinct[self.words[distinct] > 0]
        self.positions = distinct[np.lexsort((self.identities[distinct], self.words[distinct]))]
        blocks = self.blocks[self.positions]
        order = np.argsort(blocks, kind="stable")
        links: list[Link] = []
        for rows in np.split(order, np.flatnonzero(np.diff(blocks[order])) + 1):
            new = None if old_from is None else self.positions[rows] < old_from
            if len(rows) < 2 or (new is not None and (new.all() or not new.any())):
                continue
            if len(rows) <= _FEW < len(order):
                a, b = np.triu_indices(len(rows), 1)
                a, b = (a, b) if new is None else (a[new[a] != new[b]], b[new[a] != new[b]])
            else:
                sketches = Sketches.of(self.sketches[self.positions[rows]])
                a, b = candidates(sketches, new, self.accurate)
            links += zip(rows[a].tolist(), rows[b].tolist(), strict=True)
        return links

    def _read(self, links: list[Link], lenient: bool) -> list[Match | None]:
        found: list[Match | None] = [None] * len(links)
        if links:
            order = np.lexsort(np.array(links).T)
            parts = list(chunks(self.positions[np.array(links)[order]], self.characters))
            judged = self.map(
                Judge(self.texts, self.accurate, crowding(len(self.positions)), lenient), parts
            )
            verdicts = (verdict for part in judged for verdict in part)
            for at, verdict in zip(order.tolist(), verdicts, strict=True):
                found[at] = verdict
        return found

    def _exact(self, a: np.ndarray, b: np.ndarray, shift: int = 0) -> Iterator[Pair]:
        columns = a, b - shift, self.characters[a], self.characters[b]
        for first, second, *sizes in zip(*(column.tolist() for column in columns), strict=True):
            yield Pair(first, second, 1.0, EXACT, _whole(*sizes))

    def within(self) -> Duplicates:
        filled, originals = self._originals(0, len(self.words))
        repeated = filled != originals
        pairs = list(self._exact(originals[repeated], filled[repeated]))
        grouping = Grouping(self._read, self._likely(filled[~repeated]))
        keepers = np.arange(len(self.words))
        for centre, members in grouping.groups().items():
            as_full = [centre]
            for row in members:
                a, b = link(centre, row)
                verdict = grouping.verdicts[a, b]
                assert verdict
                first, second = self.positions[[a, b]].tolist()
                pairs.append(_pair(min(first, second), max(first, second), verdict, first > second))
                held = verdict.share_a if centre == a else verdict.share_b
                if held >= _WHOLE and verdict.kind != CONTAINED:
                    as_full.append(row)
            keepers[self.positions[[centre, *members]]] = self.positions[as_full].min()
        keepers = keepers[originals]
        grouped = np.bincount(keepers, minlength=len(self.words))[keepers] > 1
        groups = defaultdict(list)
        for position, keeper in zip(
            filled[grouped].tolist(), keepers[grouped].tolist(), strict=True
        ):
            groups[keeper].append(position)
        return Duplicates([*groups.values()], sorted(pairs), [*groups])

    def across(self, old_from: int) -> Duplicates:
        """Each new text's best copy among the old."""
        filled, originals = self._originals(0, old_from)
        old = np.unique(self._originals(old_from, len(self.words))[1])
        old = old[np.argsort(self.identities[old])]
        known = np.isin(self.identities[filled], self.identities[old])
        twins = old[np.searchsorted(self.identities[old], self.identities[filled[known]])]
        pairs = list(self._exact(filled[known], twins, old_from))
        best = self._best_old(
            self._likely(np.append(old, np.unique(originals[~known])), old_from), old_from
        )
        fuller = set()
        for position, original in zip(filled.tolist(), originals.tolist(), strict=True):
            if original in best:
                other, verdict, is_longer = best[original]
                pairs.append(_pair(position, other - old_from, verdict, is_longer))
                if is_longer and verdict.kind == CONTAINED:
                    fuller.add(position)
        pairs.sort()
        copies = defaultdict(list)
        for pair in pairs:
            copies[pair.b + old_from].append(pair.a)
        groups, keep = [], []
        for other, new in copies.items():
            # Texts that merely contain the same old one are not copies of each other.
            members = [position for position in new if position not in fuller] or new[:1]
            groups.append([*members, other])
            keep.append(members[0] if members[0] in fuller else other)
        groups, keep = [
            [*column] for column in zip(*sorted(zip(groups, keep, strict=True)), strict=True)
        ] or ([], [])
        return Duplicates(groups, pairs, keep)

    def _best_old(self, links: list[Link], old_from: int) -> dict[int, tuple[int, Match, bool]]:
        """By new position: the old one, the verdict, and whether the new text is the longer."""
        ranked = []
        for rows, verdict in zip(links, self._read(links, False), strict=True):
            if verdict:
                a, b = self.positions[[*rows]].tolist()
                held = verdict.share_a if a < old_from else verdict.share_b
                ranked.append(
                    (held * verdict.score, rows, min(a, b), (max(a, b), verdict, b < old_from))
                )
        matches = defaultdict(list)
        for *_, new, match in sorted(ranked, reverse=True):
            matches[new].append(match)
        best = {new: own[0] for new, own in matches.items()}
        # Form letters score alike, so one that accounts for the new text comes first.
        contested = [new for new, own in matches.items() if len(own) > 1]
        for some in chunked(contested, lambda new: len(matches[new])):
            positions = sorted({*some, *(match[0] for new in some for match in matches[new])})
            reading = CopyRule(positions, self.texts(positions))
            for new in some:
                originals = (match for match in matches[new] if reading.link(new, match[0]))
                best[new] = next(originals, best[new])
        return best


def _pair(a: int, b: int, verdict: Match, turned: bool) -> Pair:
    passages = (
        sorted(passage.reversed() for passage in verdict.passages) if turned else verdict.passages
    )
    return Pair(a, b, verdict.score, verdict.kind or "", passages)

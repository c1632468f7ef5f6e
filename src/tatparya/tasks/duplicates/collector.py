"""Gathering texts batch by batch, then grouping their copies."""

from bisect import bisect
from collections import defaultdict
from functools import lru_cache

import numpy as np
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from tatparya.tasks.duplicates.compare import similarity
from tatparya.tasks.duplicates.neighbours import neighbours, signatures
from tatparya.tasks.duplicates.result import Duplicates, Pair
from tatparya.tasks.duplicates.wording import Wording, Wordings, wordings
from tatparya.text.tokens import Batch

# A newcomer to a group must be a copy of one member, and like each of its first few members.
_COPY, _LIKE = 0.8, 0.7
_WITNESSES = 8


class Collector:
    """`add` each batch in turn, then ask for the `result`."""

    def __init__(self) -> None:
        self._batches: list[Wordings] = []
        self._signatures: list[tuple[np.ndarray, np.ndarray]] = []
        self._starts = [0]

    def __len__(self) -> int:
        return self._starts[-1]

    def add(self, batch: Batch) -> None:
        self._batches.append(wordings(batch))
        self._signatures.append(signatures(self._batches[-1]))
        self._starts.append(len(self) + len(batch))

    def result(self, old_from: int | None = None) -> Duplicates:
        """Copies among all texts, or between those before and those from position `old_from`."""
        if not self._batches:
            return Duplicates([], [])
        search = _Search(self._batches, self._signatures, self._starts)
        pairs = search.within() if old_from is None else search.across(old_from)
        groups = _linked(pairs)
        if old_from is not None:
            pairs = [pair._replace(b=pair.b - old_from) for pair in pairs]
        return Duplicates(groups, sorted(pairs))


class _Search:
    def __init__(
        self,
        batches: list[Wordings],
        signed: list[tuple[np.ndarray, np.ndarray]],
        starts: list[int],
    ) -> None:
        self.batches, self.starts = batches, starts
        self.identities = np.concatenate([batch.identities for batch in self.batches])
        self.least, self.sizes = map(np.concatenate, zip(*signed, strict=True))
        self.wording = lru_cache(maxsize=4096)(self._wording)

    def _wording(self, position: int) -> Wording:
        at = bisect(self.starts, position) - 1
        return self.batches[at][position - self.starts[at]]

    def _score(self, a: int, b: int, least: float) -> float:
        return similarity(self.wording(a), self.wording(b), least)

    def _originals(self, start: int, stop: int) -> tuple[np.ndarray, np.ndarray]:
        """The positions of the texts that are not empty, and of each one's first exact copy."""
        filled = start + np.flatnonzero(self.identities[start:stop])
        _, first, which = np.unique(self.identities[filled], return_index=True, return_inverse=True)
        return filled, filled[first][which]

    def _distinct(self, originals: np.ndarray) -> np.ndarray:
        """Those with words, shortest first, in an order that their positions do not affect."""
        distinct = np.unique(originals[self.sizes[originals] > 0])
        return distinct[np.lexsort((self.identities[distinct], self.sizes[distinct]))]

    def within(self) -> list[Pair]:
        filled, originals = self._originals(0, len(self.sizes))
        repeats = zip(originals.tolist(), filled.tolist(), strict=True)
        pairs = [Pair(a, b, 1.0, "exact") for a, b in repeats if a != b]
        distinct = self._distinct(originals)
        positions = distinct.tolist()
        witnesses: dict[int, list[int]] = {}
        for later, earlier in neighbours(self.least[distinct]):
            text, other = positions[later], positions[earlier]
            if text in witnesses or not (score := self._score(other, text, _COPY)):
                continue
            group = witnesses.setdefault(other, [other])
            if all(w == other or self._score(w, text, _LIKE) for w in group):
                witnesses[text] = group
                if len(group) < _WITNESSES:
                    group.append(text)
                pairs.append(Pair(min(text, other), max(text, other), score, "edited"))
        return pairs

    def across(self, old_from: int) -> list[Pair]:
        """Each new text's best copy among the old."""
        filled, originals = self._originals(0, old_from)
        old = np.unique(self._originals(old_from, len(self.sizes))[1])
        known = dict(zip(self.identities[old].tolist(), old.tolist(), strict=True))
        new = np.unique(originals)
        best = {
            text: (1.0, known[identity], "exact")
            for text, identity in zip(new.tolist(), self.identities[new].tolist(), strict=True)
            if identity in known
        }
        distinct = np.append(self._distinct(old), self._distinct(new))
        positions = distinct.tolist()
        for later, earlier in neighbours(self.least[distinct], distinct < old_from):
            text, other = positions[later], positions[earlier]
            score = self._score(other, text, _COPY)
            if score > best.get(text, (0,))[0]:
                best[text] = score, other, "edited"
        return [
            Pair(text, match[1], match[0], match[2])
            for text, original in zip(filled.tolist(), originals.tolist(), strict=True)
            if (match := best.get(original))
        ]


def _linked(pairs: list[Pair]) -> list[list[int]]:
    """The sets of positions that the pairs join."""
    if not pairs:
        return []
    a, b = np.array([pair[:2] for pair in pairs]).T
    size = max(a.max(), b.max()) + 1
    _, labels = connected_components(coo_array((np.ones(len(a)), (a, b)), (size, size)), False)
    groups = defaultdict(list)
    members = np.union1d(a, b)
    for position, label in zip(members.tolist(), labels[members].tolist(), strict=True):
        groups[label].append(position)
    return list(groups.values())

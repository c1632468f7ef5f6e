"""The search for copies among new texts, and between them and a store."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

import numpy as np
import polars as pl

from tatparya.parallel import Map, ordered
from tatparya.pipeline.dedupe.store import Store
from tatparya.tasks import duplicates, legibility
from tatparya.tasks.duplicates import Duplicates
from tatparya.tasks.duplicates.copies import marked
from tatparya.tasks.duplicates.search import similar
from tatparya.tasks.task import Fetch
from tatparya.text.tokens import Batch, chunks

_BATCH = 2_000_000


class Search:
    """Texts that are sketched once for several searches. `faults` are those that are unreadable.

    Texts whose letters are lost look alike without being copies, so they count as empty. With
    `scope`, a detail's name and each text's value of it, only texts that share one are compared.
    """

    def __init__(
        self,
        texts: Sequence[str],
        method: str | None,
        accurate: bool,
        scope: tuple[str, list[str]] | None = None,
    ) -> None:
        self.scope = scope
        self.method, self.accurate = duplicates.TASK.check(method), accurate
        self._each: Map = map if accurate else ordered
        self.texts: list[str] = []
        self.faults: dict[int, str] = {}
        self._blocks = []
        for legible, faults, block in self._each(self._sketched, chunks(texts, _BATCH, _BATCH)):
            self.faults |= {len(self.texts) + row: fault for row, fault in faults.items()}
            self.texts += legible
            self._blocks.append(block)

    def _sketched(self, texts: list[str]) -> tuple[Sequence[str], dict[int, str], pl.DataFrame]:
        given = Batch(texts)
        batch = legibility.without_faults(given)
        block = pl.DataFrame() if self.method else duplicates.sketch(batch)
        return batch.texts, given.shared(legibility.faults), block

    @cached_property
    def _sketches(self) -> pl.DataFrame:
        return pl.concat(self._blocks)

    def within(self) -> Duplicates:
        """The similar texts, with no copies marked."""
        if self.method or not self.texts:
            return duplicates.find(self.texts, None, self.method, self.accurate)
        blocks = _numbered(self.scope[1]) if self.scope else None
        return similar(self._sketches, self._texts(), None, self.accurate, self._each, blocks)

    def across(self, store: Store, old: Sequence[int]) -> Duplicates:
        """The same, against the stored texts at the rising positions `old`."""
        if not ((count := len(self.texts)) and len(old)):
            return Duplicates([], [])
        if self.method:
            return duplicates.find(self.texts, store.texts(old), self.method, self.accurate)
        every = pl.concat([self._sketches, pl.concat(store.sketches())[old]])
        blocks = None
        if self.scope:
            blocks = _numbered(self.scope[1] + store.details(self.scope[0], old))
        return similar(every, self._texts(store, old), count, self.accurate, self._each, blocks)

    def check(self, store: Store) -> Duplicates:
        """What `tp.duplicates` gives against all the stored texts."""
        old = range(len(store))
        return marked(self.across(store, old), self._texts(store, old), len(self.texts))

    def _texts(self, store: Store | None = None, old: Sequence[int] = ()) -> Fetch:
        def fetch(rows: list[int]) -> list[str]:
            new = bisect_left(rows, len(self.texts))
            stored = [old[row - len(self.texts)] for row in rows[new:]]
            return [self.texts[row] for row in rows[:new]] + (
                [] if store is None else store.texts(stored)
            )

        return fetch


def _numbered(values: list[str]) -> np.ndarray:
    """A number for each distinct value. A blank is shared with no other."""
    numbers: dict[str | int, int] = {}
    return np.array([numbers.setdefault(value or at, at) for at, value in enumerate(values)])

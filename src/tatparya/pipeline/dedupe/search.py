"""The search for copies among new texts, and between them and a store."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property

import polars as pl

from tatparya.parallel import Map, ordered
from tatparya.pipeline.dedupe.store import Store
from tatparya.pipeline.tasks import TASKS
from tatparya.tasks import duplicates, legibility
from tatparya.tasks.duplicates import Duplicates
from tatparya.text.tokens import Batch, chunks

_BATCH = 2_000_000


class Search:
    """Texts that are sketched once for several searches. `faults` are those that are unreadable.

    Texts whose letters are lost look alike without being copies, so they count as empty.
    """

    def __init__(self, texts: Sequence[str], method: str | None, accurate: bool) -> None:
        self.method, self.accurate = TASKS["duplicates"].check(method), accurate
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
        if self.method or not self.texts:
            return duplicates.find(self.texts, None, self.method, self.accurate)
        return duplicates.resolve(self._sketches, self._texts, None, self.accurate, self._each)

    def across(self, store: Store, old: Sequence[int]) -> Duplicates:
        """As `tp.duplicates` gives them, against the stored texts at the rising positions `old`."""
        if not ((count := len(self.texts)) and len(old)):
            return Duplicates([], [])

        def texts(rows: list[int]) -> list[str]:
            new = rows[: bisect_left(rows, count)]
            return self._texts(new) + store.texts([old[row - count] for row in rows[len(new) :]])

        if self.method:
            return duplicates.find(self.texts, store.texts(old), self.method, self.accurate)
        every = pl.concat([self._sketches, pl.concat(store.sketches())[old]])
        return duplicates.resolve(every, texts, count, self.accurate, self._each)

    def _texts(self, rows: list[int]) -> list[str]:
        return [self.texts[row] for row in rows]

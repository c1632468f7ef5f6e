"""Exact and lightly edited copies in a collection."""

from collections.abc import Iterable

from tatparya.tasks.duplicates.collector import Collector, Duplicates, Pair
from tatparya.text.tokens import batches

__all__ = ["Collector", "Duplicates", "Pair", "find"]


def find(texts: Iterable[object], against: Iterable[object] | None = None) -> Duplicates:
    collector = Collector()
    for batch in batches(texts):
        collector.add(batch)
    if against is None:
        return collector.result()
    old_from = len(collector)
    for batch in batches(against):
        collector.add(batch)
    return collector.result(old_from)

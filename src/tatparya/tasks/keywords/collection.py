"""The phrases that run through a whole collection."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import combinations
from math import fsum
from typing import NamedTuple

from tatparya.tasks.keywords.selection import Keyword

Stems = tuple[str, ...]

# A phrase gives way to a longer one that stands in this share of its rows.
_MOSTLY = 0.6


class Phrase(NamedTuple):
    """A phrase in its commonest spelling, and the rows whose keywords hold it."""

    text: str
    rows: list[int]


def _parts(stems: Stems) -> list[Stems]:
    return [stems[start:end] for start, end in combinations(range(len(stems) + 1), 2)]


def top_phrases(
    results: Sequence[list[Keyword]], top: int = 10, rows: Iterable[int] | None = None
) -> list[Phrase]:
    """The leading phrases of all rows, or of those given; the one in most rows comes first."""
    uses: dict[Stems, list[Keyword]] = defaultdict(list)
    own_rows: dict[Stems, list[int]] = defaultdict(list)
    for row in range(len(results)) if rows is None else rows:
        for keyword in results[row]:
            uses[keyword.stems].append(keyword)
            own_rows[keyword.stems].append(row)
    holders: dict[Stems, set[int]] = defaultdict(set)
    for stems, held in own_rows.items():
        for part in filter(uses.__contains__, _parts(stems)):
            holders[part].update(held)
    outdone = {
        part
        for stems in uses
        for part in filter(uses.__contains__, _parts(stems))
        if part != stems and len(holders[stems]) >= _MOSTLY * len(holders[part])
    }

    def weight(stems: Stems) -> tuple[bool, float, Stems]:
        count, scores = len(holders[stems]), [keyword.score for keyword in uses[stems]]
        return count == 1, -count * fsum(scores) / len(scores), stems

    phrases = [
        Phrase(Counter(k.text for k in uses[stems]).most_common(1)[0][0], sorted(holders[stems]))
        for stems in sorted(holders.keys() - outdone, key=weight)[:top]
    ]
    return sorted(phrases, key=lambda phrase: -len(phrase.rows))

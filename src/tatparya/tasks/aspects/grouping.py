"""One aspect across a collection, whatever its language, script or inflection."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from tatparya.models import static
from tatparya.tasks.aspects.names import name_of, spellings
from tatparya.tasks.aspects.result import POLARITIES, Aspect
from tatparya.text.tokens import Batch

SAME_ABOVE = 0.72  # the cosine at which two terms are taken for translations
_MOST_COMPARED = 3000  # rarer groups can join these, but not each other


class Group(NamedTuple):
    """`terms` are the spellings met, commonest first. `rows` has the positions for each polarity."""

    name: str
    terms: list[str]
    rows: dict[str, list[int]]

    @property
    def mentions(self) -> int:
        return sum(map(len, self.rows.values()))


def group(results: Iterable[Sequence[Aspect] | None]) -> list[Group]:
    """The aspects of a collection's results, most mentioned first."""
    mentions = [
        (row, " ".join(aspect.term.lower().split()), aspect.polarity)
        for row, aspects in enumerate(results)
        for aspect in aspects or ()
        if aspect.polarity
    ]
    terms = [term for term, _ in Counter(term for _, term, _ in mentions).most_common()]
    names = dict(zip(terms, _names(terms), strict=True))
    groups: dict[str, Group] = {}
    for term, name in names.items():
        groups.setdefault(name, Group(name, [], {p: [] for p in POLARITIES})).terms.append(term)
    for row, term, polarity in mentions:
        if (rows := groups[names[term]].rows[polarity])[-1:] != [row]:
            rows.append(row)
    return sorted(groups.values(), key=lambda found: (-found.mentions, found.name))


def _names(terms: list[str]) -> list[str]:
    """The name of each term's group: a listed aspect's, or else that of its commonest term."""
    by_stem: dict[str, str] = {}
    ways = spellings(terms)
    listed = [name_of(way) for way in ways]
    names = [
        name or by_stem.setdefault(way[1], term)
        for term, way, name in zip(terms, ways, listed, strict=True)
    ]
    distinct = sorted(dict.fromkeys(names), key=set(listed).__contains__, reverse=True)
    leaders = _translations(distinct, len(set(listed) - {None}))
    return [leaders[name] for name in names]


def _translations(names: list[str], fixed: int) -> dict[str, str]:
    """For each name, the earlier one that it translates, or itself. The first `fixed` stay apart.

    Only names in different scripts are joined: within a script, nearness is seldom sameness.
    """
    batch = Batch(names)
    vectors = static.vectors().encode(batch)
    scripts = np.array([max(map(ord, name)) >> 9 for name in names])
    heads = vectors[:_MOST_COMPARED]
    is_leader = np.ones(len(heads), bool)
    leaders = dict(zip(names, names, strict=True))
    for at in range(max(fixed, 1), len(names)):
        count = min(at, len(heads))
        nearness = (heads[:count] @ vectors[at]) * is_leader[:count]
        nearness *= scripts[:count] != scripts[at]
        if nearness[best := int(nearness.argmax())] > SAME_ABOVE:
            leaders[names[at]] = names[best]
            is_leader[at : at + 1] = False
    return leaders

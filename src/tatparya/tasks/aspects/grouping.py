"""One aspect across a collection, whatever its language, script or inflection."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from tatparya.models import static
from tatparya.records import plain
from tatparya.tasks.aspects.result import POLARITIES, Aspect
from tatparya.tasks.aspects.translations import name_of, spellings
from tatparya.text.tokens import Batch

# The cosines at which two terms are one. Within a script, nearness is seldom sameness.
_ACROSS_SCRIPTS, _WITHIN_A_SCRIPT = 0.67, 0.92
_MOST_COMPARED = 3000  # rarer groups can join these, but not each other


class Group(NamedTuple):
    """`terms` are its spellings, commonest first. `rows` lists positions for each polarity."""

    name: str
    terms: list[str]
    rows: dict[str, list[int]]

    def to_dict(self) -> dict[str, Any]:
        return plain(self)

    @property
    def mentions(self) -> int:
        return sum(map(len, self.rows.values()))


def group(results: Iterable[Sequence[Aspect] | None]) -> list[Group]:
    """The aspects of a collection's results, most mentioned first."""
    mentions = [
        (row, " ".join(aspect.term.lower().split()), aspect.polarity)
        for row, aspects in enumerate(results)
        for aspect in aspects or ()
        if aspect.polarity in POLARITIES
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
    """The name of each term's group: a listed aspect's, or else one of its terms."""
    by_stem: dict[str, str] = {}
    ways = spellings(terms)
    listed = [name_of(way) for way in ways]
    names = [
        name or by_stem.setdefault(way[1], term)
        for term, way, name in zip(terms, ways, listed, strict=True)
    ]
    fixed = dict.fromkeys(filter(None, listed))
    others = [name for name in dict.fromkeys(names) if name not in fixed]
    # English is the language that both of the others are nearest to.
    others[:_MOST_COMPARED] = sorted(others[:_MOST_COMPARED], key=lambda name: not name.isascii())
    leaders = _translations([*fixed, *others], len(fixed))
    return [leaders[name] for name in names]


def _translations(names: list[str], fixed: int) -> dict[str, str]:
    """For each name, the earlier one that it translates, or itself. The first `fixed` lead.

    A phrase is near each of its words, so only names of as many words are joined.
    """
    batch = Batch(names)
    vectors = static.vectors().encode(batch)
    scripts = np.array([ord(name[0]) >> 9 for name in names])
    heads = vectors[:_MOST_COMPARED]
    is_leader = np.ones(len(heads), bool)
    leaders = dict(zip(names, names, strict=True))
    for at in range(max(fixed, 1), len(names)):
        count = min(at, len(heads))
        nearness = (heads[:count] @ vectors[at]) * is_leader[:count]
        nearness -= np.where(scripts[:count] == scripts[at], _WITHIN_A_SCRIPT, _ACROSS_SCRIPTS)
        nearness *= batch.lengths[:count] == batch.lengths[at]
        if nearness[best := int(nearness.argmax())] > 0:
            leaders[names[at]] = names[best]
            is_leader[at : at + 1] = False
    return leaders

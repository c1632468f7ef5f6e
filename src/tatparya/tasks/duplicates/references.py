"""Bibliographic references, which cite one work in many styles.

Two are copies if their titles and years agree and their authors overlap. Catalogues abbreviate
and rename venues at will, so a venue counts only when its acronym is plainly another.
"""

import re
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tatparya.tasks.duplicates.alignment import Side
from tatparya.tasks.duplicates.lists import listed
from tatparya.tasks.duplicates.words import NEGATOR, NUMBER, STOP, WORD, Words
from tatparya.text import surface

LONGEST = 112
_YEAR = "^(?:1[5-9]|20)[0-9]{2}$"
_FEWEST_TITLE_WORDS = 2


def are_references(words: Words) -> np.ndarray:
    """Texts of three fields or more, with a year that ends one, and few words of running prose."""
    batch = words.batch
    years = words.of_keys(batch.matches(_YEAR))
    ends = np.append(words.opens[1:], True)
    alone = years & words.opens
    marked = (words.totals(words.of_keys(batch.among(listed("venues")))) > 0) | (
        words.totals(alone & ends) > 0
    )
    capitals = words.totals(words.cases != surface.LOWER) >= 0.35 * words.sizes
    return (
        (words.totals(years & (ends | alone | np.roll(words.roles == NUMBER, -1))) > 0)
        & (words.totals(words.opens) >= 3)
        & (words.totals(words.roles == STOP) < 0.4 * words.sizes)
        & (marked | capitals)
        & (words.sizes <= LONGEST)
    )


class _Reference(NamedTuple):
    """Places of words, without stop words and initials."""

    title: list[int]
    authors: list[int]
    years: set[str]
    acronyms: set[str]


def _parse(words: Words, side: Side) -> _Reference:
    keys = [words.keys[key] for key in words.ids[side.words].tolist()]
    roles, named = words.roles[side.words].tolist(), words.named[side.words]
    is_year = [bool(re.match(_YEAR, key)) for key in keys]
    cuts = [*np.flatnonzero(words.opens[side.words]).tolist(), len(keys)]
    fields = [range(*ends) for ends in pairwise(cuts)]
    fields = [field for field in fields if any(roles[at] != NUMBER for at in field)]
    upper = words.cases[side.words] == surface.UPPER

    def is_venue(field: range) -> bool:
        return any(
            (keys[at] in listed("venues") and len(keys[at]) > 1) or (upper[at] and not upper.all())
            for at in field
        )

    venue_from = len(fields) - (len(fields) > 2 or (len(fields) == 2 and is_venue(fields[1])))
    while venue_from > 2 and is_venue(fields[venue_from - 1]):
        venue_from -= 1
    body, venue = fields[:venue_from], [at for field in fields[venue_from:] for at in field]

    def namelike(field: range) -> float:
        """Names, commas and initials, and no words of prose."""
        marks = np.diff(words.tokens[side.words[field]]) > 1
        prose = sum(roles[at] == STOP and len(keys[at]) > 1 and keys[at] != "and" for at in field)
        return (named[field].sum() + marks.sum() - 2 * prose) / len(field) + 0.3 * (
            field is body[-1]
        )

    authors = max(body, key=namelike) if len(body) > 1 else range(0)
    title = [
        at
        for field in body
        if field is not authors
        for at in field
        if roles[at] != STOP and (len(keys[at]) > 1 or roles[at] == NUMBER)
    ]
    return _Reference(
        [at for at in title if not is_year[at] or at + 1 not in cuts],
        [at for at in authors if roles[at] == WORD and len(keys[at]) > 1],
        {keys[at] for at in np.flatnonzero(is_year).tolist()},
        {keys[at] for at in venue if upper[at] and roles[at] == WORD and not upper.all()}
        - listed("publishers"),
    )


def cite_one_work(words: Words, a: Side, b: Side) -> bool:
    first, second = _parse(words, a), _parse(words, b)
    if not (first.years <= second.years or second.years <= first.years):
        return False
    if (
        first.acronyms
        and second.acronyms
        and not any(x in y or y in x for x in first.acronyms for y in second.acronyms)
    ):
        return False
    both = (a, first), (b, second)
    missed = [
        [at for at in parsed.title if not side.literal[at] and side.best[at] < 0.9]
        for side, parsed in both
    ]
    roles = [words.roles[side.words[own]] for (side, _), own in zip(both, missed, strict=True)]
    if any(NEGATOR in own for own in roles) or (any(NUMBER in own for own in roles)):
        return False
    shared = min(
        len(parsed.title) - len(own) for (_, parsed), own in zip(both, missed, strict=True)
    )
    if all(missed) or shared < _FEWEST_TITLE_WORDS or max(map(len, missed)) > 2 * shared:
        return False
    if not (first.authors and second.authors):
        return shared > 2 * _FEWEST_TITLE_WORDS and not any(missed)
    overlap = max(side.literal[parsed.authors].mean() for side, parsed in both)
    return overlap >= 0.45 and (shared > _FEWEST_TITLE_WORDS or not any(missed))

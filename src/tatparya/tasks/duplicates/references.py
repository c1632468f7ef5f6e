"""Bibliographic references, which cite one work in many styles.

Two are alike if their titles and years agree and their authors overlap. Catalogues abbreviate
and rename venues at will, so a venue counts only when its acronym is plainly another. A copy must
agree in every field.
"""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import pairwise
from string import ascii_lowercase
from typing import NamedTuple

import numpy as np

from tatparya.lang import word_list
from tatparya.tasks.duplicates.alignment import Side
from tatparya.tasks.duplicates.compared_words import NEGATOR, NUMBER, STOP, WORD, ComparedWords
from tatparya.tasks.duplicates.wording import Wording, accounted
from tatparya.text import surface
from tatparya.text.tokens import Batch

LONGEST = 112
_YEAR = "^(?:1[5-9]|20)[0-9]{2}$"
_DATED = re.compile(_YEAR[1:-1])
_FEWEST_TITLE_WORDS = 2
_NUMERAL = re.compile(r"\d|^[ivx]+$")


def are_references(words: ComparedWords) -> np.ndarray:
    """Texts of three fields or more, with a year that ends one, and few words of running prose."""
    batch = words.batch
    years = words.of_keys(batch.matches(_YEAR))
    if not years.any():
        return np.zeros(len(batch), bool)
    ends = np.append(words.opens[1:], True)
    alone = years & words.opens
    marked = (words.totals(words.of_keys(batch.among(word_list("venues")))) > 0) | (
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
    """Places of words, without stop words and initials. `fields` has all places but years'."""

    title: list[int]
    authors: list[int]
    years: set[str]
    acronyms: set[str]
    fields: tuple[list[int], list[int], list[int]]  # the title, the authors and the venue


def _parse(words: ComparedWords, places: np.ndarray) -> _Reference:
    keys = [words.keys[key] for key in words.ids[places].tolist()]
    roles, named = words.roles[places].tolist(), words.named[places]
    is_year = [bool(re.match(_YEAR, key)) for key in keys]
    cuts = [*np.flatnonzero(words.opens[places]).tolist(), len(keys)]
    fields = [range(*ends) for ends in pairwise(cuts)]
    fields = [field for field in fields if any(roles[at] != NUMBER for at in field)]
    upper = words.cases[places] == surface.UPPER

    def is_venue(field: range) -> bool:
        return any(
            (keys[at] in word_list("venues") and len(keys[at]) > 1)
            or (upper[at] and not upper.all())
            for at in field
        )

    venue_from = len(fields) - (len(fields) > 2 or (len(fields) == 2 and is_venue(fields[1])))
    # Each word of an abbreviated venue looks like a field.
    while venue_from > 2 and (is_venue(last := fields[venue_from - 1]) or len(last) == 1):
        venue_from -= 1
    body, venue = fields[:venue_from], [at for field in fields[venue_from:] for at in field]

    def namelike(field: range) -> float:
        """Names, commas and initials, and no words of prose."""
        marks = np.diff(words.tokens[places[field]]) > 1
        prose = sum(roles[at] == STOP and len(keys[at]) > 1 and keys[at] != "and" for at in field)
        return (named[field].sum() + marks.sum() - 2 * prose) / len(field) + 0.3 * (
            field is body[-1]
        )

    authors = max(body, key=namelike) if len(body) > 1 else range(0)
    title = [at for field in body if field is not authors for at in field]
    title = [at for at in title if not is_year[at] or at + 1 not in cuts]
    return _Reference(
        [at for at in title if roles[at] != STOP and (len(keys[at]) > 1 or roles[at] == NUMBER)],
        [at for at in authors if roles[at] == WORD and len(keys[at]) > 1],
        {keys[at] for at in np.flatnonzero(is_year).tolist()},
        {keys[at] for at in venue if upper[at] and roles[at] == WORD and not upper.all()}
        - word_list("publishers"),
        (title, [at for at in authors if not is_year[at]], [at for at in venue if not is_year[at]]),
    )


def cite_one_work(words: ComparedWords, a: Side, b: Side) -> bool:
    first, second = _parse(words, a.words), _parse(words, b.words)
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


class Citation(NamedTuple):
    """A reference's fields. `figures` are those that stand alone: its year, volume or pages."""

    title: Wording
    authors: list[str]
    venue: list[str]
    figures: set[str]


def citations(texts: Sequence[str]) -> list[Citation | None]:
    """The fields of each text that is a reference."""
    dated = [
        text for text in dict.fromkeys(texts) if len(text) < 20 * LONGEST and _DATED.search(text)
    ]
    if not dated:
        return [None] * len(texts)
    words, found = ComparedWords(Batch(dated)), {}
    unnamed = word_list("stop", "en") | word_list("publishers")
    for row in np.flatnonzero(are_references(words)).tolist():
        places = np.arange(*words.starts[row : row + 2])
        fields = _parse(words, places).fields
        title, authors, venue = (places[field].tolist() for field in fields)
        rest = np.setdiff1d(places, title + authors + venue).tolist()
        if title:
            start, stop = words.characters(title[0], title[-1] + 1)
            found[dated[row]] = Citation(
                Wording(dated[row][start:stop]),
                _keys(words, authors),
                [key for key in _keys(words, venue) if key not in unnamed],
                set(_keys(words, rest)),
            )
    return list(map(found.get, texts))


def _keys(words: ComparedWords, places: list[int]) -> list[str]:
    return [words.keys[key] for key in words.ids[places].tolist()]


def same_work(copy: Citation, kept: Citation) -> bool:
    """One title, the same authors however they are written, and no venue or figure of its own."""
    if not accounted(copy.title, kept.title, excerpts=False) or not copy.figures <= kept.figures:
        return False
    ours, theirs = _unpaired(copy.authors, kept.authors, longest=1)
    if not set(ours) <= {"and", *ascii_lowercase} or (
        set(ours) - {"and"} and set(theirs) - {"and"}
    ):
        return False
    return not copy.venue or _same_venue(copy.venue, kept.venue)


def _same_venue(a: list[str], b: list[str]) -> bool:
    """In full, abbreviated or by its acronym."""
    acronyms = {"".join(word[0] for word in venue) for venue in (a, b, a[:-1], b[:-1])}
    a, b = ([word for word in venue if word not in word_list("meetings")] for venue in (a, b))
    if any(len(venue) == 1 and len(venue[0]) > 2 and venue[0] in acronyms for venue in (a, b)):
        return True
    ours, theirs = _unpaired(a, b, longest=LONGEST)
    return all(len(word) > 2 and word in acronyms for word in ours + theirs)


def _unpaired(a: list[str], b: list[str], longest: int) -> tuple[list[str], list[str]]:
    """What is left when equal words are paired, then words and their first `longest` letters."""
    ours, theirs = (
        list((Counter(a) - Counter(b)).elements()),
        list((Counter(b) - Counter(a)).elements()),
    )
    for word in list(ours):
        for other in theirs:
            short, long = sorted((word, other), key=len)
            if len(short) <= longest and long.startswith(short) and not _NUMERAL.search(long):
                ours.remove(word)
                theirs.remove(other)
                break
    return ours, theirs

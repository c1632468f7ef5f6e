"""What is talked about most: themes, aspects and keywords, each with its rows."""

from dataclasses import dataclass, field
from typing import NamedTuple

import polars as pl

from tatparya.report.masking import PRIVATE, masked_phrase
from tatparya.report.quotes import Quote, shortened
from tatparya.report.tallies import Share, Tallies, is_own
from tatparya.report.trend import Change
from tatparya.report.typical import QuotePicker
from tatparya.tasks.gloss import glossed
from tatparya.tasks.keywords import top_phrases
from tatparya.tasks.topics.labels import OTHER
from tatparya.text.rendering import shown

_PLACES, _LONGEST_NAME = 5, 100
_SEARCHED, _CHECKED = 2000, 8
LEADERS = 3  # these are named in the finding, and get a second quote


class Worst(NamedTuple):
    """The branch where an issue is clearly commonest, with its share there and elsewhere."""

    name: str
    share: Share
    elsewhere: Share


@dataclass
class Subject:
    """`name` is `key` as shown. `own` is `count` without copies, and `whole` counts every side."""

    key: str
    name: str
    count: int
    own: int
    whole: int = 0
    places: list[str] = field(default_factory=list)
    quotes: list[Quote] = field(default_factory=list)
    keywords: list[str] = field(default_factory=list)
    # An issue also has these, where the table has dates, branches and ratings.
    course: list[int] = field(default_factory=list)
    change: Change | None = None
    worst: Worst | None = None
    rating: float | None = None
    cost: float | None = None


def shown_name(tallies: Tallies, name: str, rows: pl.Series, in_english: bool = False) -> str:
    """A name that was taken from the texts of `rows`, fit to be shown."""
    given = tallies.rows["text"].gather(rows.head(_SEARCHED))
    texts = pl.Series(map(shown, given), dtype=pl.String)
    holders = texts.filter(texts.str.contains_any([name], ascii_case_insensitive=True))
    safe = masked_phrase(name[:1000], holders.head(_CHECKED))
    return shortened(glossed(safe) if in_english else safe, _LONGEST_NAME)


def named(lines: pl.DataFrame, side: str | None) -> pl.DataFrame:
    """The lines of themes, aspects or issues that name something, on a side or all."""
    lines = lines.filter(pl.col("name") != OTHER)
    return lines.filter(pl.col("side") == side) if side else lines


def tallied(lines: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """Ranked without copies, or one pasted text could lead."""
    counts = lines.group_by(*keys, "name").agg(count=pl.len(), own=is_own.sum())
    return counts.sort("own", "count", "name", descending=[True, True, False])


def leading(
    picker: QuotePicker,
    lines: pl.DataFrame,
    side: str | None,
    most: int,
    task: str,
    quoted: int = 1,
) -> list[Subject]:
    """The `most` commonest, each with `quoted` quotes, or one more if it leads."""
    tallies, subjects = picker.tallies, list[Subject]()
    sided = named(lines, side)
    for name, count, own in tallied(sided).head(most).iter_rows():
        chosen = sided.filter(pl.col("name") == name)
        whole = lines["row"].filter(lines["name"] == name).n_unique()
        places = [tallies.place(row) for row in chosen["row"].head(_PLACES)]
        wanted = quoted + (len(subjects) < LEADERS)
        quotes = picker.choose(chosen, wanted, task) if quoted else []
        shown = shown_name(tallies, name, chosen["row"], task != "issues")
        subjects.append(Subject(name, shown, count, own, whole, places, quotes))
    return subjects


def keywords(tallies: Tallies, rows: pl.Series, most: int) -> list[Subject]:
    """The keywords that most of `rows` have. Where none is shared, each text's best."""
    phrases = top_phrases(tallies.rows["keywords"], 2 * most, rows)
    shared = [phrase for phrase in phrases if len(phrase.rows) > 1]
    # They are counted again as a filter on the table would count them.
    cells = tallies.rows["keywords"].gather(rows).list.join("; ")
    found = []
    for text, own in shared if len(shared) >= LEADERS else phrases:
        count = int(cells.str.contains_any([text], ascii_case_insensitive=True).sum())
        found.append(Subject(text, shown_name(tallies, text, pl.Series(own)), count, count))
    found.sort(key=lambda subject: -subject.count)
    return [subject for subject in found if subject.name != PRIVATE][:most]

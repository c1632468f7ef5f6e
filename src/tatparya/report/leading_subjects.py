"""What is talked about most: themes, aspects and keywords, each with its rows."""

from dataclasses import dataclass, field

import polars as pl

from tatparya.report.masking import PRIVATE, masked_phrase
from tatparya.report.quotes import Quote, shortened
from tatparya.report.tallies import Tallies, is_own
from tatparya.report.typical import QuotePicker
from tatparya.tasks.keywords import top_phrases
from tatparya.tasks.topics.labels import OTHER
from tatparya.text.rendering import shown

_PLACES = 5
_SEARCHED, _CHECKED = 2000, 8
LEADERS = 3  # these are named in the finding, and get a second quote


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


def shown_name(tallies: Tallies, name: str, rows: pl.Series) -> str:
    """A name that was taken from the texts of `rows`, fit to be shown."""
    given = tallies.rows["text"].gather(rows.head(_SEARCHED))
    texts = pl.Series(map(shown, given), dtype=pl.String)
    holders = texts.filter(texts.str.contains_any([name], ascii_case_insensitive=True))
    return shortened(masked_phrase(name[:1000], holders.head(_CHECKED)))


def named(lines: pl.DataFrame, side: str | None) -> pl.DataFrame:
    """The lines of `Tallies.themes` or `Tallies.aspects` that name something, on a side or all."""
    lines = lines.filter(pl.col("name") != OTHER)
    return lines.filter(pl.col("side") == side) if side else lines


def tallied(lines: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """Ranked without copies, or one pasted text could lead."""
    counts = lines.group_by(*keys, "name").agg(count=pl.len(), own=is_own.sum())
    return counts.sort("own", "count", "name", descending=[True, True, False])


def leading(picker: QuotePicker, lines: pl.DataFrame, side: str | None, most: int) -> list[Subject]:
    tallies, subjects = picker.tallies, list[Subject]()
    sided = named(lines, side)
    for name, count, own in tallied(sided).head(most).iter_rows():
        chosen = sided.filter(pl.col("name") == name)
        whole = lines["row"].filter(lines["name"] == name).n_unique()
        places = [tallies.place(row) for row in chosen["row"].head(_PLACES)]
        quotes = picker.choose(
            chosen, 1 + (len(subjects) < LEADERS), "sentiment" if side else "topic"
        )
        shown = shown_name(tallies, name, chosen["row"])
        subjects.append(Subject(name, shown, count, own, whole, places, quotes))
    return subjects


def keywords(tallies: Tallies, rows: pl.Series, most: int) -> list[Subject]:
    """The keywords that most of `rows` have. Where none is shared, each text's best."""
    phrases = top_phrases(tallies.rows["keywords"], 2 * most, rows)
    shared = [phrase for phrase in phrases if len(phrase.rows) > 1]
    found = [
        Subject(text, shown_name(tallies, text, pl.Series(own)), len(own), len(own))
        for text, own in (shared if len(shared) >= LEADERS else phrases)
    ]
    return [subject for subject in found if subject.name != PRIVATE][:most]

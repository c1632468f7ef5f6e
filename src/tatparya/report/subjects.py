"""What is talked about most: themes, aspects and keywords, each with its rows."""

from dataclasses import dataclass, field

import polars as pl

from tatparya.report.masking import PRIVATE, masked_phrase
from tatparya.report.quotes import Quote, shortened
from tatparya.report.survey import Survey, is_own
from tatparya.report.typical import Quoter
from tatparya.tasks.topics.labels import OTHER

_PLACES = 5
_SEARCHED, _CHECKED = 2000, 8
LEADERS = 3  # these are named in the finding, and get a second quote
# A keyword gives way to a longer one that has this share of its rows.
_MOSTLY = 0.6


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


def shown_name(survey: Survey, name: str, rows: pl.Series) -> str:
    """A name that was taken from the texts of `rows`, fit to be shown."""
    texts = survey.rows["text"].gather(rows.head(_SEARCHED))
    holders = texts.filter(texts.str.contains_any([name], ascii_case_insensitive=True))
    return shortened(masked_phrase(name[:1000], holders.head(_CHECKED)))


def named(lines: pl.DataFrame, side: str | None) -> pl.DataFrame:
    """The lines of `Survey.themes` or `Survey.aspects` that name something, on one side or all."""
    lines = lines.filter(pl.col("name") != OTHER)
    return lines.filter(pl.col("side") == side) if side else lines


def tallied(lines: pl.DataFrame, *keys: str) -> pl.DataFrame:
    """Ranked without copies, or one pasted text could lead."""
    counts = lines.group_by(*keys, "name").agg(count=pl.len(), own=is_own.sum())
    return counts.sort("own", "count", "name", descending=[True, True, False])


def leading(quoter: Quoter, lines: pl.DataFrame, side: str | None, most: int) -> list[Subject]:
    survey, subjects = quoter.survey, list[Subject]()
    sided = named(lines, side)
    for name, count, own in tallied(sided).head(most).iter_rows():
        chosen = sided.filter(pl.col("name") == name)
        whole = lines["row"].filter(lines["name"] == name).n_unique()
        places = [survey.place(row) for row in chosen["row"].head(_PLACES)]
        quotes = quoter.choose(
            chosen, 1 + (len(subjects) < LEADERS), "sentiment" if side else "topic"
        )
        shown = shown_name(survey, name, chosen["row"])
        subjects.append(Subject(name, shown, count, own, whole, places, quotes))
    return subjects


def keywords(survey: Survey, rows: pl.Series, most: int) -> list[Subject]:
    """The keywords that most of `rows` have. Where none is shared, each text's best."""
    lists = pl.DataFrame([rows.alias("row"), survey.rows["keywords"].gather(rows)]).lazy()
    lines = lists.with_columns(rank=pl.int_ranges(pl.col("keywords").list.len(), dtype=pl.UInt8))
    counts = (
        lines.explode("keywords", "rank", empty_as_null=False)
        .drop_nulls("keywords")
        .group_by("keywords")
        .agg(pl.col("row").min(), pl.col("rank").min(), count=pl.len())
        .sort("count", "row", "rank", descending=[True, False, False])
        .group_by(key=pl.col("keywords").str.to_lowercase())
        .agg(pl.col("keywords", "row").first(), pl.col("rank").min(), pl.col("count").sum())
        .sort("count", "rank", "row", "key", descending=[True, False, False, False])
        .head(4 * most)
        .collect()
    )
    shared = counts.filter(pl.col("count") > 1)
    found = list((shared if shared.height >= LEADERS else counts).iter_rows(named=True))
    subjects: list[Subject] = []
    for each in found:
        longer = [
            o["count"] for o in found if o is not each and f" {each['key']} " in f" {o['key']} "
        ]
        if len(subjects) < most and max(longer, default=0) < _MOSTLY * each["count"]:
            name = shown_name(survey, each["keywords"], pl.Series([each["row"]]))
            subjects += [Subject(each["key"], name, each["count"], each["count"])] * (
                name != PRIVATE
            )
    return subjects

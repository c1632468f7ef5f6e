"""The report of `analyze`: which sections an input gets, and what stands in them."""

from typing import Any, NamedTuple

import polars as pl

from tatparya.report import leading_subjects, page
from tatparya.report.comparison import comparison, group_names
from tatparya.report.layout import Layout
from tatparya.report.leading_issues import leading_issues
from tatparya.report.leading_subjects import Subject
from tatparya.report.masking import masked, masked_name
from tatparya.report.methods import methods
from tatparya.report.quotes import Quote, differences, quote, shortened
from tatparya.report.ratings import Ratings
from tatparya.report.stories import largest_stories
from tatparya.report.tallies import (
    NEGATIVE,
    NEUTRAL,
    POSITIVE,
    SHARE_COUNTS,
    Share,
    Tallies,
    is_own,
    ranked,
    shares,
)
from tatparya.report.trend import Trend
from tatparya.report.typical import QuotePicker
from tatparya.tasks import language, names, status
from tatparya.tasks.sentiment.default import verdicts
from tatparya.text.tokens import Batch

_SUBJECTS, _TOPICS, _KEYWORDS, _LABELS, _QUOTES = 6, 20, 12, 12, 4
# Median lengths from which texts are articles: in a table, and in a folder.
_LONG, _LONG_FILE = 600, 280
_OPINIONATED = 0.8  # long texts are reviews if this share take a side, and they are not very long
_VERY_LONG = 1500
_FAR_MORE = 2
_SAMPLE, _EACH_OF_NEWS, _NEWS = 400, 0.18, 0.85

Example = tuple[str, str | None, list[Quote]]  # a label, its side, and its quotes
Sides = dict[str, dict[str, list[Subject]]]  # by side, and then by kind: aspects or themes
_GROUPS, _PLACES, _SEARCHED = 5, 6, 200


class Slice(NamedTuple):
    name: str
    share: Share
    side: str | None = None


def render(
    title: str, tallies: Tallies, layout: Layout, column: str | None, story: pl.Series | None
) -> str:
    """Articles, and only those, come with their `story` column."""
    articles = story is not None
    picker, sided = QuotePicker(tallies), tallies.has_sides and not articles
    trend = None if layout.days is None else Trend(tallies.read, layout.days)
    ratings = None if layout.ratings is None or articles else Ratings(tallies, layout.ratings)
    keys = None if layout.by is None else group_names(layout.by)
    issues = None
    if tallies.has("statements") and not articles:
        issues = leading_issues(picker, trend, ratings, keys)
    sections = _counts(tallies) | _subjects(picker, articles, sided, bool(issues))
    shown = {side for side, kinds in sections["sides"].items() if kinds}
    if issues:
        shown = {NEGATIVE} if issues.complaints else set()
        shown |= {POSITIVE} if issues.praise else set()
    sections["examples"] = [] if articles else _examples(picker, shown)
    sections["sarcastic"] = _sarcastic(picker) if tallies.has("sarcasm") and not articles else None
    sections["disagreeing"] = _disagreeing(picker, ratings) if ratings and sided else {}
    picker.fill()
    lines = tallies.themes if tallies.has("topic") else None
    if issues and issues.complaints:
        lines = tallies.issues
    elif sided and next(iter(sections["sides"][NEGATIVE]), None) == "aspects":
        lines = tallies.aspects
    return page.render(
        "analysis.html",
        title=shortened(masked_name(title), 120),
        column=column and shortened(masked_name(column), 120),
        unit=tallies.unit,
        articles=articles,
        sided=sided,
        issues=issues,
        ratings=ratings,
        trend=trend,
        stories=None if story is None else largest_stories(tallies, story),
        story_count=None if story is None else story.max(),
        comparison=None if keys is None else comparison(tallies, keys, lines, sided),
        copy_groups=_largest_groups(tallies) if tallies.has("duplicate_of") else None,
        methods=methods(tallies.job),
        **sections,
    )


def are_articles(tallies: Tallies) -> bool:
    """Long texts that take no side, or short ones that read as news."""
    read = tallies.read
    texts = tallies.rows["text"].gather(read["row"].gather_every(read.height // _SAMPLE + 1))
    length = texts.str.len_chars().quantile(0.5) or 0
    if length <= (_LONG if tallies.unit == "row" else _LONG_FILE):
        return _are_news(Batch(texts.str.head(_LONG).to_list()))
    if tallies.unit == "file" or length > _VERY_LONG:
        return True
    return read["side"].is_in([NEGATIVE, POSITIVE]).sum() < _OPINIONATED * read.height


def _are_news(batch: Batch) -> bool:
    """News is often neutral and full of names. Reviews and petitions are at most one of the two."""
    if not len(batch):
        return False
    neutral = sum(label == NEUTRAL for label in verdicts(batch, None, False).labels) / len(batch)
    naming = sum(map(bool, names.run(batch))) / len(batch)
    return min(neutral, naming) > _EACH_OF_NEWS and neutral + naming > _NEWS


def _counts(tallies: Tallies) -> dict[str, Any]:
    rows, read = tallies.rows, tallies.read
    reasons = ranked(rows.select("status").filter(pl.col("status") != status.OK), "status")
    counts: dict[str, Any] = {
        "total": rows.height,
        "read": read.height,
        "skipped": [(shortened(masked(why), 120), n) for why, n in reasons.head(20).iter_rows()],
        "unsure": read["unsure"].sum() if tallies.has("unsure") else None,
        "negative": shares(read.select(**SHARE_COUNTS).row(0, named=True)),
        "languages": [],
        "sentiment": [],
    }
    if tallies.has("duplicate_of"):
        similar = rows["stock"].filter(rows["similar_to"].is_not_null())
        counts |= {
            "repeated": rows["duplicate_of"].count(),
            "groups": _copied(tallies).height,
            "stock": similar.sum(),
            "similar": (~similar).sum(),
        }
    if tallies.has("language"):
        worded = pl.col("status").is_in([status.OK, status.UNSUPPORTED])
        forms = rows.select("language", "status").filter(worded)
        counts["languages"] = [
            Slice(language.NAMES[form], Share(count, forms.height))
            for form, count in ranked(forms, "language").iter_rows()
        ]
    if tallies.labels:
        found = dict(ranked(read, "sentiment").iter_rows())
        counts["sentiment"] = [
            Slice(shortened(label), Share(found[label], read.height), side)
            for label, side in tallies.labels.items()
            if label in found
        ]
    return counts


def _subjects(picker: QuotePicker, articles: bool, sided: bool, brief: bool) -> dict[str, Any]:
    """Aspects and themes by side where the texts take sides, and else topics.

    Below a list of issues they are `brief`: no quotes, and no keywords.
    """
    tallies = picker.tallies
    kinds = {}
    if tallies.has("aspects") and not articles:
        kinds["aspects"] = tallies.aspects
    if tallies.has("topic") and sided:
        kinds["themes"] = tallies.themes
    sides = {
        side: {
            kind: found
            for kind, lines in kinds.items()
            if (
                found := leading_subjects.leading(
                    picker, lines, side, _SUBJECTS, "sentiment", not brief
                )
            )
        }
        for side in (NEGATIVE, POSITIVE)
    }
    sides = _telling_first(sides)
    topics, topic_count, unthemed = list[Subject](), 0, 0
    if tallies.has("topic"):
        themed = leading_subjects.named(tallies.themes, None)
        topic_count, unthemed = themed["name"].n_unique(), tallies.read.height - themed.height
        if not sided:
            topics = leading_subjects.leading(picker, tallies.themes, None, _TOPICS, "topic")
    keywords = {}
    if tallies.has("keywords") and not (brief and sided):
        own = tallies.read.filter(is_own)
        parts = {side: own.filter(side=side) for side in sides} if sided else {}
        for side, part in ({k: v for k, v in parts.items() if v.height} or {"all": own}).items():
            keywords[side] = leading_subjects.keywords(tallies, part["row"], _KEYWORDS)
        for topic in topics:
            found = leading_subjects.keywords(
                tallies, own.filter(topic=topic.key)["row"], _SUBJECTS
            )
            topic.keywords = [keyword.name for keyword in found]
    return {
        "sides": sides,
        "topics": topics,
        "topic_count": topic_count,
        "unthemed": unthemed,
        "keywords": {side: found for side, found in keywords.items() if found},
    }


def _telling_first(sides: Sides) -> Sides:
    """Aspects name a complaint more exactly, so they lead unless themes cover far more rows."""
    covered = {
        kind: sum(subject.own for subject in found[: leading_subjects.LEADERS])
        for kind, found in sides[NEGATIVE].items()
    }
    if covered.get("themes", 0) <= _FAR_MORE * covered.get("aspects", 0):
        return sides
    return {side: dict(reversed(kinds.items())) for side, kinds in sides.items()}


def _examples(picker: QuotePicker, shown: set[str]) -> list[Example]:
    """Quotes for each label, but for the sides that subjects have already `shown`."""
    read, examples = picker.tallies.read, list[Example]()
    for label, side in picker.tallies.labels.items():
        lines = read.filter(sentiment=label)
        telling = lines.height == read.height if side == NEUTRAL else side not in shown
        if lines.height and telling and len(examples) < _LABELS:
            examples.append((shortened(label), side, picker.choose(lines, _QUOTES)))
    return examples


def _sarcastic(picker: QuotePicker) -> tuple[int, list[Quote]]:
    lines = picker.tallies.read.filter(pl.col("sarcasm").str.to_lowercase() == "sarcastic")
    return lines.height, picker.choose(lines, _QUOTES, "sarcasm")


def _disagreeing(picker: QuotePicker, ratings: Ratings) -> dict[str, tuple[int, list[Quote]]]:
    found = {side: ratings.disagreeing(side) for side in (NEGATIVE, POSITIVE)}
    return {
        side: (lines.height, picker.choose(lines, 2))
        for side, lines in found.items()
        if lines.height
    }


class CopyGroup(NamedTuple):
    """`quotes` are the first text and, if any differs from it, such a copy."""

    size: int
    kind: str
    places: list[str]
    quotes: list[Quote]


def _copied(tallies: Tallies) -> pl.DataFrame:
    return tallies.copy_groups.filter(pl.col("copies").list.len() > 0)


def _largest_groups(tallies: Tallies) -> list[CopyGroup]:
    """Each with its first text beside one that differs."""
    groups = []
    for group in _copied(tallies).head(_GROUPS).iter_rows(named=True):
        first, copies = group["first"], group["copies"][:_SEARCHED]
        [original] = tallies.texts([first])
        differs = tallies.rows["text"].gather(copies) != original
        at = differs.arg_max() or 0
        rows = first, copies[at]
        texts = tallies.texts(rows)
        quotes = [
            quote(tallies.source(row), text, marks)
            for row, text, marks in zip(rows, texts, differences(*texts), strict=True)
        ]
        places = [tallies.place(row) for row in [first, *copies][:_PLACES]]
        kind = group["kinds"][at]
        groups.append(CopyGroup(len(group["copies"]) + 1, kind, places, quotes[: 1 + differs[at]]))
    return groups

"""The report of `analyze`: which sections an input gets, and what stands in them."""

from typing import Any, NamedTuple

import polars as pl

from tatparya.report import copies, page, subjects
from tatparya.report.comparison import comparison
from tatparya.report.masking import masked, masked_name
from tatparya.report.methods import methods
from tatparya.report.quotes import Quote, shortened
from tatparya.report.shares import Share
from tatparya.report.subjects import Subject
from tatparya.report.survey import (
    NEGATIVE,
    NEUTRAL,
    POSITIVE,
    SHARE_COUNTS,
    Survey,
    is_own,
    ranked,
    shares,
)
from tatparya.report.trend import trend
from tatparya.report.typical import Quoter
from tatparya.tasks import language, status

_SUBJECTS, _TOPICS, _KEYWORDS, _LABELS, _QUOTES = 6, 20, 12, 12, 4
# Median lengths from which texts are articles: in a table, and in a folder.
_LONG, _LONG_FILE = 600, 280
_OPINIONATED = 0.8  # long texts are reviews if this share take a side, and they are not very long
_VERY_LONG = 1500
_FAR_MORE = 2

Example = tuple[str, str | None, list[Quote]]  # a label, its side, and its quotes
Sides = dict[str, dict[str, list[Subject]]]  # by side, and then by kind: aspects or themes


class Slice(NamedTuple):
    name: str
    share: Share
    side: str | None = None


def render(
    title: str,
    survey: Survey,
    days: pl.Series | None = None,
    by: pl.Series | None = None,
    column: str | None = None,
) -> str:
    articles, quoter = _are_articles(survey), Quoter(survey)
    sided = survey.has_sides and not articles
    sections = _counts(survey) | _subjects(quoter, articles, sided)
    shown = {side for side, kinds in sections["sides"].items() if kinds}
    sections["examples"] = [] if articles else _examples(quoter, shown)
    sections["sarcastic"] = _sarcastic(quoter) if survey.has("sarcasm") and not articles else None
    quoter.fill()
    lines = survey.themes if survey.has("topic") else None
    if sided and next(iter(sections["sides"][NEGATIVE]), None) == "aspects":
        lines = survey.aspects
    return page.render(
        "analysis.html",
        title=shortened(masked_name(title), 120),
        column=column and shortened(masked_name(column), 120),
        unit=survey.unit,
        articles=articles,
        sided=sided,
        trend=None if days is None else trend(survey, days),
        comparison=None if by is None else comparison(survey, by, lines, sided),
        copy_groups=copies.largest(survey) if survey.has("duplicate_of") else None,
        methods=methods(survey),
        **sections,
    )


def _are_articles(survey: Survey) -> bool:
    read = survey.read
    sample = read["row"].gather_every(read.height // 10_000 + 1)
    length = survey.rows["text"].gather(sample).str.len_chars().quantile(0.5) or 0
    if length <= (_LONG if survey.unit == "row" else _LONG_FILE):
        return False
    if survey.unit == "file" or length > _VERY_LONG:
        return True
    return read["side"].is_in([NEGATIVE, POSITIVE]).sum() < _OPINIONATED * read.height


def _counts(survey: Survey) -> dict[str, Any]:
    rows, read = survey.rows, survey.read
    reasons = ranked(rows.select("status").filter(pl.col("status") != status.OK), "status")
    counts: dict[str, Any] = {
        "total": rows.height,
        "read": read.height,
        "skipped": [(shortened(masked(why), 120), n) for why, n in reasons.head(20).iter_rows()],
        "unsure": read["unsure"].sum() if survey.has("unsure") else None,
        "negative": shares(read.select(**SHARE_COUNTS).row(0, named=True)),
        "languages": [],
        "sentiment": [],
    }
    if survey.has("duplicate_of"):
        similar = rows["stock"].filter(rows["similar_to"].is_not_null())
        counts |= {
            "repeated": rows["duplicate_of"].count(),
            "groups": copies.copied(survey).height,
            "stock": similar.sum(),
            "similar": (~similar).sum(),
        }
    if survey.has("language"):
        worded = pl.col("status").is_in([status.OK, status.UNSUPPORTED])
        forms = rows.select("language", "status").filter(worded)
        counts["languages"] = [
            Slice(language.NAMES[form], Share(count, forms.height))
            for form, count in ranked(forms, "language").iter_rows()
        ]
    if survey.labels:
        found = dict(ranked(read, "sentiment").iter_rows())
        counts["sentiment"] = [
            Slice(shortened(label), Share(found[label], read.height), side)
            for label, side in survey.labels.items()
            if label in found
        ]
    return counts


def _subjects(quoter: Quoter, articles: bool, sided: bool) -> dict[str, Any]:
    """Complaints and praise where the texts take sides, and else topics."""
    survey = quoter.survey
    kinds = {}
    if survey.has("aspects") and not articles:
        kinds["aspects"] = survey.aspects
    if survey.has("topic") and sided:
        kinds["themes"] = survey.themes
    sides = {
        side: {
            kind: found
            for kind, lines in kinds.items()
            if (found := subjects.leading(quoter, lines, side, _SUBJECTS))
        }
        for side in (NEGATIVE, POSITIVE)
    }
    sides = _telling_first(sides)
    topics, topic_count, unthemed = list[Subject](), 0, 0
    if survey.has("topic"):
        themed = subjects.named(survey.themes, None)
        topic_count, unthemed = themed["name"].n_unique(), survey.read.height - themed.height
        if not sided:
            topics = subjects.leading(quoter, survey.themes, None, _TOPICS)
    keywords = {}
    if survey.has("keywords"):
        own = survey.read.filter(is_own)
        parts = {side: own.filter(side=side) for side in sides} if sided else {}
        for side, part in ({k: v for k, v in parts.items() if v.height} or {"all": own}).items():
            keywords[side] = subjects.keywords(survey, part["row"], _KEYWORDS)
        for topic in topics:
            found = subjects.keywords(survey, own.filter(topic=topic.key)["row"], _SUBJECTS)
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
        kind: sum(subject.own for subject in found[: subjects.LEADERS])
        for kind, found in sides[NEGATIVE].items()
    }
    if covered.get("themes", 0) <= _FAR_MORE * covered.get("aspects", 0):
        return sides
    return {side: dict(reversed(kinds.items())) for side, kinds in sides.items()}


def _examples(quoter: Quoter, shown: set[str]) -> list[Example]:
    """Quotes for each label, but for the sides that subjects have already `shown`."""
    read, examples = quoter.survey.read, list[Example]()
    for label, side in quoter.survey.labels.items():
        lines = read.filter(sentiment=label)
        telling = lines.height == read.height if side == NEUTRAL else side not in shown
        if lines.height and telling and len(examples) < _LABELS:
            examples.append((shortened(label), side, quoter.choose(lines, _QUOTES)))
    return examples


def _sarcastic(quoter: Quoter) -> tuple[int, list[Quote]]:
    lines = quoter.survey.read.filter(pl.col("sarcasm").str.to_lowercase() == "sarcastic")
    return lines.height, quoter.choose(lines, _QUOTES, "sarcasm")

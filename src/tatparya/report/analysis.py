"""The report of `analyze`: which sections an input gets, and what stands in them."""

from typing import Any, NamedTuple

import polars as pl

from tatparya.models.folder import SHIPPED, read_card
from tatparya.report import leading_subjects, page
from tatparya.report.comparison import comparison
from tatparya.report.leading_subjects import Subject
from tatparya.report.masking import masked, masked_name
from tatparya.report.quotes import Quote, differences, quote, shortened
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
from tatparya.report.trend import trend
from tatparya.report.typical import QuotePicker
from tatparya.tasks import language, status

_SUBJECTS, _TOPICS, _KEYWORDS, _LABELS, _QUOTES = 6, 20, 12, 12, 4
# Median lengths from which texts are articles: in a table, and in a folder.
_LONG, _LONG_FILE = 600, 280
_OPINIONATED = 0.8  # long texts are reviews if this share take a side, and they are not very long
_VERY_LONG = 1500
_FAR_MORE = 2

Example = tuple[str, str | None, list[Quote]]  # a label, its side, and its quotes
Sides = dict[str, dict[str, list[Subject]]]  # by side, and then by kind: aspects or themes
_GROUPS, _PLACES, _SEARCHED = 5, 6, 200
# For each task: its name on the page, its shipped model, how it works, and its limit.
_TASKS = {
    "language": (
        "Language",
        "language",
        "Letters and spelling patterns",
        "A text of one or two words is often placed wrongly.",
    ),
    "sentiment": (
        "Sentiment",
        "reader",
        "A small network that reads each word in its context",
        "A mixed text gets one label, and a mild complaint may be called neutral.",
    ),
    "sarcasm": (
        "Sarcasm",
        "reader",
        "The same network, which looks for praise beside a bad event",
        "Misses much sarcasm, above all where it rests on what the reader knows.",
    ),
    "aspects": (
        "Aspects",
        "reader",
        "The same network, which marks the things that are judged",
        "Misses what is only implied, so the counts are a floor.",
    ),
    "topic": (
        "Themes",
        "static",
        "Texts grouped by meaning, across languages",
        "A text gets one theme, and a theme's name is only a phrase from its texts.",
    ),
    "keywords": (
        "Keywords",
        "keywords",
        "The leading phrases of each text",
        "Each language and spelling is counted apart.",
    ),
    "duplicates": (
        "Copies",
        "copies",
        "Every word, figure and sign compared",
        "A text with a word of its own is only similar, and counts in full.",
    ),
}
_TEACHER = "teacher", "The LaBSE encoder, fine-tuned"
_OWN_LIMIT = "Knows only the labels and the kind of text that it was given."


class Slice(NamedTuple):
    name: str
    share: Share
    side: str | None = None


def render(
    title: str,
    tallies: Tallies,
    days: pl.Series | None = None,
    by: pl.Series | None = None,
    column: str | None = None,
) -> str:
    articles, picker = _are_articles(tallies), QuotePicker(tallies)
    sided = tallies.has_sides and not articles
    sections = _counts(tallies) | _subjects(picker, articles, sided)
    shown = {side for side, kinds in sections["sides"].items() if kinds}
    sections["examples"] = [] if articles else _examples(picker, shown)
    sections["sarcastic"] = _sarcastic(picker) if tallies.has("sarcasm") and not articles else None
    picker.fill()
    lines = tallies.themes if tallies.has("topic") else None
    if sided and next(iter(sections["sides"][NEGATIVE]), None) == "aspects":
        lines = tallies.aspects
    return page.render(
        "analysis.html",
        title=shortened(masked_name(title), 120),
        column=column and shortened(masked_name(column), 120),
        unit=tallies.unit,
        articles=articles,
        sided=sided,
        trend=None if days is None else trend(tallies, days),
        comparison=None if by is None else comparison(tallies, by, lines, sided),
        copy_groups=_largest_groups(tallies) if tallies.has("duplicate_of") else None,
        methods=_methods(tallies),
        **sections,
    )


def _are_articles(tallies: Tallies) -> bool:
    read = tallies.read
    sample = read["row"].gather_every(read.height // 10_000 + 1)
    length = tallies.rows["text"].gather(sample).str.len_chars().quantile(0.5) or 0
    if length <= (_LONG if tallies.unit == "row" else _LONG_FILE):
        return False
    if tallies.unit == "file" or length > _VERY_LONG:
        return True
    return read["side"].is_in([NEGATIVE, POSITIVE]).sum() < _OPINIONATED * read.height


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


def _subjects(picker: QuotePicker, articles: bool, sided: bool) -> dict[str, Any]:
    """Complaints and praise where the texts take sides, and else topics."""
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
            if (found := leading_subjects.leading(picker, lines, side, _SUBJECTS))
        }
        for side in (NEGATIVE, POSITIVE)
    }
    sides = _telling_first(sides)
    topics, topic_count, unthemed = list[Subject](), 0, 0
    if tallies.has("topic"):
        themed = leading_subjects.named(tallies.themes, None)
        topic_count, unthemed = themed["name"].n_unique(), tallies.read.height - themed.height
        if not sided:
            topics = leading_subjects.leading(picker, tallies.themes, None, _TOPICS)
    keywords = {}
    if tallies.has("keywords"):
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


class Method(NamedTuple):
    task: str
    model: str
    terms: str
    limit: str


def _methods(tallies: Tallies) -> list[Method]:
    """The models behind the report, and what each gets wrong."""
    job, found = tallies.job, []
    for task, (title, folder, how, limit) in _TASKS.items():
        own = job.own.get(task)
        if own and not own.adapted:
            found.append(Method(title, own.description, "", _OWN_LIMIT))
        elif task in job.tasks:
            if job.accurate and folder == "reader":
                folder, how = _TEACHER
            terms = read_card(SHIPPED / folder).terms.partition(". ")[0]
            found.append(Method(title, own.description if own else how, terms, limit))
    return found

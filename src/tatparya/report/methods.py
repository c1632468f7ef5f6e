"""The models behind a report, and what each gets wrong."""

from typing import NamedTuple

from tatparya.models.folder import SHIPPED, read_card
from tatparya.report.survey import Survey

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
        "sentiment",
        "Words, negation and contrast",
        "Misses complaints with no word of opinion. A mixed text gets one label.",
    ),
    "sarcasm": (
        "Sarcasm",
        "sarcasm",
        "Praise beside a bad event",
        "Misses much sarcasm, above all where it rests on what the reader knows.",
    ),
    "aspects": (
        "Aspects",
        "aspects",
        "The things named, and the words around each",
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
_WITH_ENCODER = ("sentiment", "sarcasm", "aspects")
_OWN_LIMIT = "Knows only the labels and the kind of text that it was given."


class Method(NamedTuple):
    task: str
    model: str
    terms: str
    limit: str


def methods(survey: Survey) -> list[Method]:
    job, found = survey.job, []
    for task, (title, folder, how, limit) in _TASKS.items():
        own = job.own.get(task)
        if own and not own.adapted:
            found.append(Method(title, own.description, "", _OWN_LIMIT))
        elif task in job.tasks:
            encoder = ", with the LaBSE encoder" * (job.accurate and task in _WITH_ENCODER)
            terms = read_card(SHIPPED / folder).terms.partition(":")[0]
            found.append(Method(title, (own.description if own else how) + encoder, terms, limit))
    return found

"""The models behind a report, and what each gets wrong."""

from typing import NamedTuple

from tatparya.models.folder import SHIPPED, read_card
from tatparya.pipeline.job import Job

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
    "issues": (
        "Issues",
        "issues",
        "Clauses matched to a catalogue of common issues, or else grouped by meaning",
        "Misses a problem that is only implied, and may file a row under a neighbouring issue.",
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
        "A text gets one theme, whose name is true of most of its texts, not of all.",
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


class Method(NamedTuple):
    task: str
    model: str
    terms: str
    limit: str


def methods(job: Job) -> list[Method]:
    found = []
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

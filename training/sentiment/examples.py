"""Labelled texts for sentiment, and how much each source counts."""

import random
from collections import Counter, defaultdict
from typing import NamedTuple

from tatparya.lang import FORMS
from tatparya.tasks.polarity.model import LABELS
from training.data import Data, Row, comments, written
from training.romanise import Romaniser

_LABELLED = {
    "sentiment/hinglish-sentimix": 1.0,
    "sentiment/kannada-codemix": 2.0,
    "sentiment/hindi-amazon": 0.5,
    "sentiment/tweeteval": 0.25,
    "sentiment/sst3": 0.25,
    "sentiment/uci": 1.0,
}
_BY_ASPECT = {
    "aspects/mabsa-en": 0.6,
    "aspects/mabsa-hi": 0.6,
    "aspects/semeval14-restaurants": 0.7,
    "aspects/semeval14-laptops": 0.7,
    "aspects/semeval14-kn": 1.5,
}
DATA = [
    "SentiMix Hinglish (Patwa and others, 2020); KanCMD (Hande and others, 2020)",
    "Hindi Amazon reviews (Pal, Khemchandani and Mamidi); M-ABSA (Wu and others, 2025)",
    "TweetEval (Barbieri and others, 2020); SST (Socher and others, 2013)",
    "UCI review sentences (Kotzias and others, 2015)",
    "SemEval-2014 Task 4 (Pontiki and others) and its model-made Kannada translation",
    "Kannada Wikipedia, taken as neutral",
    "Model-written, model-labelled comments and word lists in the five forms",
]
TERMS = "research only: several of the sets state no licence"


class Example(NamedTuple):
    text: str
    label: str
    weight: float
    source: str


def training_examples(data: Data) -> list[Example]:
    found = []
    for name, weight in _LABELLED.items():
        rows = [row for row in data.train(name) if row["label"] in LABELS]
        if name == "sentiment/hindi-amazon":  # Three stars is a mixed review, not a neutral one.
            rows = [row for row in rows if row["label"] != "neutral"]
        found += [Example(row["text"], row["label"], weight, name) for row in rows]
    for name, weight in _BY_ASPECT.items():
        for row in data.train(name):
            polarities = {aspect["polarity"] for aspect in row["aspects"]}
            if polarities in ({"positive"}, {"negative"}):
                [label] = polarities
                found.append(
                    Example(row["text"], label, weight * (1 + (label == "negative")) / 1.5, name)
                )
    roman, chance = Romaniser(data), random.Random(0)
    for row in comments("train") + written("typical/*.tsv"):
        found += [Example(row[form], row["label"], 3.0, "written") for form in FORMS if form in row]
        native = [row[form] for form in ("hi", "kn") if form in row]
        found.append(Example(roman.text(chance.choice(native)), row["label"], 1.0, "romanised"))
    # An encyclopaedia's sentences teach that unfamiliar words alone make no opinion.
    for at, text in enumerate(chance.sample(data.lines("text/kannada-wikipedia/text.txt"), 3000)):
        found.append(Example(text if at % 3 else roman.text(text), "neutral", 0.4, "wikipedia"))
    for row in written("polarity/*.tsv"):
        found += [Example(word, row["label"], 2.5, "words") for word in row["words"].split(",")]
    found += [Example(word, "neutral", 1.5, "words") for word in _plain_words(found)]
    return [example for example in found if example.text.strip() and not data.is_test(example.text)]


def _plain_words(examples: list[Example]) -> list[str]:
    """Words that lean to no opinion. Without them, a text of one word would always be judged."""
    uses: dict[str, Counter[str]] = defaultdict(Counter)
    for example in examples:
        if example.source in ("written", "words"):
            for word in example.text.lower().split():
                uses[word.strip(".,!?।")][example.label] += (
                    1 if example.source == "written" else 100
                )
    return [
        word
        for word, labels in uses.items()
        if labels["neutral"]
        and abs(labels["positive"] - labels["negative"]) <= 0.3 * labels.total() < 30
    ]


def dev_sets(data: Data) -> dict[str, list[Row]]:
    names = [
        "indicsentiment-kn",
        "kannada-codemix",
        "hinglish-sentimix",
        "tweeteval",
        "sst3",
        "uci",
    ]
    sets = {name: data.rows(f"sentiment/{name}", "dev") for name in names}
    sets = {name: [row for row in rows if row["label"] in LABELS] for name, rows in sets.items()}
    for form in FORMS:
        sets[f"written {form}"] = [
            row | {"text": row[form]} for row in comments("dev") if form in row
        ]
    return sets

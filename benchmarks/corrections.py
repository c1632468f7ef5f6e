"""What 100 corrections do to sentiment, in their own domain and in the others."""

import random
from statistics import mean

import numpy as np

import tatparya as tp
from benchmarks.tools import accuracy, table
from tatparya.pipeline.corrections import adapt
from tatparya.tasks.sentiment import LABELS
from tatparya.tasks.sentiment.adapted import Adapted
from tatparya.tasks.topics.training import train
from tatparya.text.tokens import Batch
from training.data import Data, Row

Pairs = list[tuple[str, str]]

CORRECTIONS, _WORKBOOK, _MOST_TESTED, _DRAWS = 100, 1000, 1000, 3
_WAYS = ("mistakes", "unsure rows", "first rows")
NEW = (
    "sentiment/indicsentiment-kn",
    "sentiment/indicsentiment-en",
    "sentiment/hindi-amazon",
    "sentiment/sst3",
    "reviews/playstore-zomato",
    "reviews/flipkart",
    "reviews/zomato-restaurants",
)
KNOWN = ("sentiment/kannada-codemix", "sentiment/hinglish-sentimix", "sentiment/dynasent")
_HINDI, _ROMANISED = NEW[2], "romanised"
_TWINS = {NEW[0]: NEW[1], NEW[1]: NEW[0], _HINDI: _ROMANISED}


def _pairs(rows: list[Row], most: int, seed: int = 0) -> Pairs:
    pairs = [(row["text"], row["label"]) for row in rows if row["label"] in LABELS]
    return random.Random(seed).sample(pairs, min(most, len(pairs)))


def _training_rows(data: Data, name: str) -> list[Row]:
    if (data.folder / name / "train.jsonl").exists():
        return data.train(name)
    return [row for row in data.rows(name, "dev") if not data.is_test(row["text"])]


def _users(shipped: Adapted, workbook: Pairs) -> tuple[Pairs, Pairs, Pairs]:
    """The labels that a user gives in each of the `_WAYS`."""
    found = shipped.verdicts(Batch([text for text, _ in workbook]))
    wrong = [
        p for p, label in zip(workbook, found.labels, strict=True) if label not in (None, p[1])
    ]
    order = np.argsort(found.probabilities.max(axis=1), kind="stable")
    doubted = [workbook[at] for at in order if found.unsure[at] and found.labels[at]]
    return wrong[:CORRECTIONS], doubted[:CORRECTIONS], workbook[:CORRECTIONS]


class _Tests:
    def __init__(self, sets: dict[str, Pairs]) -> None:
        self.batches = {name: Batch([text for text, _ in pairs]) for name, pairs in sets.items()}
        self.gold = {name: [label for _, label in pairs] for name, pairs in sets.items()}

    def scores(self, model: Adapted) -> dict[str, float]:
        return {
            n: accuracy(self.gold[n], model.verdicts(b).labels) for n, b in self.batches.items()
        }


def measure(data: Data) -> str:
    sets = {name: _pairs(data.rows(name, "test"), _MOST_TESTED) for name in (*NEW, *KNOWN)}
    sets[_ROMANISED] = [(tp.transliterate(text, to="roman"), label) for text, label in sets[_HINDI]]
    tests = _Tests(sets)
    shipped = Adapted()
    before, lines = tests.scores(shipped), []
    for name in NEW:
        rows = _training_rows(data, name)
        workbooks = [_pairs(rows, _WORKBOOK, seed) for seed in range(_DRAWS)]
        users = zip(*(_users(shipped, workbook) for workbook in workbooks), strict=True)
        for way, draws in zip(_WAYS, users, strict=True):
            runs = [
                tests.scores(adapt(labels, [text for text, _ in workbook], shipped).model)
                for labels, workbook in zip(draws, workbooks, strict=True)
            ]
            gain = {other: mean(run[other] for run in runs) - before[other] for other in sets}
            own = gain.pop(name)
            twin = f"{gain.pop(_TWINS[name]):+z.1f}" if name in _TWINS else ""
            texts, given = zip(*draws[0], strict=True)
            alone = train(texts, given).predict(tests.batches[name])
            lines.append(
                [
                    name.partition("/")[2],
                    way,
                    round(mean(map(len, draws))),
                    before[name],
                    before[name] + own,
                    accuracy(tests.gold[name], alone),
                    twin,
                    f"{mean(gain.values()):+z.1f}",
                    f"{min(gain.values()):+z.1f}",
                ]
            )
    header = [
        "Set",
        "The user labels",
        "Labels",
        "Shipped",
        "Adapted",
        "Classifier on those labels",
        "Other script",
    ]
    return f"""Accuracy over three labels, so that "neutral" is wrong in a set of two, on up to
{_MOST_TESTED:,} test rows. A workbook is up to {_WORKBOOK:,} training rows. A simulated user gives
the set's label to {CORRECTIONS} of its mistakes, of its unsure rows, or of its first rows; there
may be fewer. Adapted figures are the mean of {_DRAWS} workbooks. The classifier is what
`tatparya train --label` makes of the first one's labels. The last three columns give the change in
points on the same reviews in another script, and on the other sets.

The shipped model has seen no row of these sets. The other sets also include
{", ".join(name.partition("/")[2] for name in KNOWN)}, on which it trained. IndicSentiment has no
training split, so its workbook is always the dev split. Its Kannada and English are each other's
other script, and that of the Hindi reviews is their transliteration.

{table([*header, "Other sets, mean", "Other sets, worst"], lines)}"""

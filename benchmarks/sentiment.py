"""The sentiment label that a user sees, beside a character SVM, and its calibration."""

from functools import cache
from typing import Any

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import tatparya as tp
from benchmarks.tools import accuracy, calibration_gap, cases, table
from tatparya.tasks.sentiment import LABELS
from training.data import Data

POLAR = LABELS[:2]
# Each set's labels that are scored, and whether the models learnt from its training split.
SETS = {
    "sentiment/indicsentiment-kn": (POLAR, False),
    "reviews/playstore-zomato": (POLAR, False),
    "reviews/flipkart": (POLAR, False),
    "sentiment/hindi-amazon": (POLAR, False),
    "sentiment/kannada-codemix": (POLAR, True),
    "sentiment/dynasent": (LABELS, True),
    "sentiment/hinglish-sentimix": (LABELS, True),
}
_COMPLAINTS = ("reviews/hindi-complaints", "reviews/civic-complaints")
_MODES = ["Default", "`accurate=True`"]


def labelled(
    data: Data, name: str, split: str, labels: tuple[str, ...] = LABELS
) -> tuple[list[str], list[str]]:
    rows = [row for row in data.split(name, split) if row["label"] in labels]
    return [row["text"] for row in rows], [row["label"] for row in rows]


def shown(texts: list[str], accurate: bool = False) -> list[str]:
    """Each text's label; an empty one for a text that is refused."""
    return [result.label or "" for result in _results(tuple(texts), accurate)]


@cache
def _results(texts: tuple[str, ...], accurate: bool) -> list[Any]:
    return tp.sentiment(texts, accurate=accurate)


def _scores(gold: list[str], found: list[str]) -> str:
    if "neutral" not in gold:  # Macro-F1 would count a wrong "neutral" as half a mistake.
        return f"{accuracy(gold, found):.1f}"
    macro = 100 * f1_score(gold, found, labels=LABELS, average="macro")
    return f"{accuracy(gold, found):.1f} / {macro:.1f}"


def character_svm(train: tuple[list[str], list[str]], texts: list[str]) -> list[str]:
    ngrams = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True, min_df=2)
    svm = GridSearchCV(LinearSVC(random_state=0), {"C": [0.1, 0.3, 1]}, scoring="f1_macro", cv=3)
    return make_pipeline(ngrams, svm).fit(*train).predict(texts).tolist()


def _labelled_sets(data: Data) -> str:
    lines = []
    for name, (labels, learnt) in SETS.items():
        train = labelled(data, name, "dev" if "indicsentiment" in name else "train", labels)
        texts, gold = labelled(data, name, "test", labels)
        answers = shown(texts), shown(texts, True), character_svm(train, texts)
        scores = [_scores(gold, found) for found in answers]
        lines.append([name.partition("/")[2], len(texts), "yes" if learnt else "no", *scores])
    return table(["Test set", "Rows", "Learnt from its kind", *_MODES, "Character SVM"], lines)


def _one_label(data: Data) -> str:
    sets = [(n, labelled(data, n, "test", ("complaint",))[0], "negative") for n in _COMPLAINTS]
    for code in ("hi", "kn", "en"):
        name = f"topics/sib200-{code}"
        sets.append((name, data.texts(name, "test"), "neutral"))
    lines = [
        [name.partition("/")[2], len(texts), label]
        + [accuracy([label] * len(texts), shown(texts, accurate)) for accurate in (False, True)]
        for name, texts, label in sets
    ]
    return table(["Test set", "Rows", "Called", *_MODES], lines)


def faults_mended(accurate: bool = False) -> float:
    """The percentage right of the cases of known faults in sentiment and aspects."""
    right = []
    for case in cases("faults"):
        if case["call"] == "sentiment":
            right.append(tp.sentiment(case["text"], accurate=accurate).label == case["expect"])
        elif case["call"] == "aspects":
            found = tp.aspects(case["text"], accurate=accurate)
            right.append(
                all(
                    any(term.lower() in a.term.lower() and a.polarity == polarity for a in found)
                    for term, polarity in case["expect"]
                )
            )
    return 100 * float(np.mean(right))


def _calibration(data: Data) -> str:
    lines = []
    for name, (labels, _) in SETS.items():
        texts, gold = labelled(data, name, "test", labels)
        results = zip(_results(tuple(texts), False), gold, strict=True)
        sure, right, stated = np.array(
            [(not r.unsure, r.label == label, r.scores[r.label]) for r, label in results if r.label]
        ).T
        shares = 1 - sure.mean(), right[sure > 0].mean(), right[sure == 0].mean()
        gap = calibration_gap(stated, right)
        lines.append((name.partition("/")[2], gap, *(100 * float(x) for x in shares)))
    header = ["Set", "Calibration error", "Unsure", "Right when sure", "Right when unsure"]
    return table(header, lines)


def measure(data: Data) -> str:
    return f"""Accuracy of the label that is shown, in percent, with macro-F1 after it for a set of
three labels. "Neutral" is wrong for a positive or negative text, and so is a refusal. Reviews with
three stars are left out. One shipped model serves every set. The SVM trains on each set's own
training split, or on IndicSentiment's 156 dev rows, with its C chosen by cross-validation. On a set
of two labels it cannot answer "neutral".

{_labelled_sets(data)}

The percentage of complaints that are called negative, and of encyclopaedic and news sentences that
are called neutral. The models learnt from none of these sets.

{_one_label(data)}

Of the model-written cases of known faults in `tests/cases`, for sentiment and aspects, the default
gets {faults_mended():.0f}% right and `accurate=True` {faults_mended(True):.0f}%.

The default's scores, in percent. Calibration error is the mean gap between the score and the share
that is right, in ten bins.

{_calibration(data)}"""

"""The sentiment label that a user sees, beside a character SVM, and its calibration."""

from collections import Counter

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import tatparya as tp
from benchmarks.tools import accuracy, calibration_gap, table
from tatparya.tasks.sentiment import LABELS
from training.data import Data

# Each set, and the split of it that the SVM trains on.
SETS = {
    "indicsentiment-kn": "dev",
    "kannada-codemix": "train",
    "hinglish-sentimix": "train",
    "hindi-amazon": "train",
    "uci": "train",
    "tweeteval": "train",
}
_TOO_LARGE_FOR_LABSE = "tweeteval"


def labelled(
    data: Data, name: str, split: str, labels: tuple[str, ...] = LABELS
) -> tuple[list[str], list[str]]:
    rows = [row for row in data.split(f"sentiment/{name}", split) if row["label"] in labels]
    return [row["text"] for row in rows], [row["label"] for row in rows]


def shown(texts: list[str], accurate: bool = False) -> list[str]:
    """Each text's label; an empty one for a text that is refused."""
    return [result.label or "" for result in tp.sentiment(texts, accurate=accurate)]


def _scores(gold: list[str], found: list[str]) -> str:
    if "neutral" not in gold:  # Macro-F1 would count a wrong "neutral" as half a mistake.
        return f"{accuracy(gold, found):.1f}"
    macro = 100 * f1_score(gold, found, labels=LABELS, average="macro")
    return f"{accuracy(gold, found):.1f} / {macro:.1f}"


def _svm(train: tuple[list[str], list[str]], texts: list[str]) -> list[str]:
    ngrams = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True, min_df=2)
    svm = GridSearchCV(LinearSVC(random_state=0), {"C": [0.1, 0.3, 1]}, scoring="f1_macro", cv=3)
    return make_pipeline(ngrams, svm).fit(*train).predict(texts).tolist()


def _calibration(data: Data) -> str:
    lines = []
    for name in ("hinglish-sentimix", "tweeteval", "indicsentiment-kn"):
        texts, gold = labelled(data, name, "test")
        results = [
            (r, label) for r, label in zip(tp.sentiment(texts), gold, strict=True) if r.label
        ]
        sure = np.array([not r.unsure for r, _ in results])
        right = np.array([r.label == label for r, label in results])
        stated = np.array([r.scores[r.label] for r, _ in results])
        shares = 1 - sure.mean(), right[sure].mean(), right[~sure].mean()
        lines.append((name, calibration_gap(stated, right), *(100 * float(x) for x in shares)))
    return table(
        ["Set", "Calibration error", "Unsure", "Right when sure", "Right when unsure"], lines
    )


def measure(data: Data) -> str:
    lines = []
    for name, split in SETS.items():
        train, (texts, gold) = labelled(data, name, split), labelled(data, name, "test")
        default = shown(texts)
        polar = [found for found, label in zip(default, gold, strict=True) if label != "neutral"]
        [(commonest, _)] = Counter(train[1]).most_common(1)
        lines.append(
            (
                name,
                len(set(gold)),
                _scores(gold, default),
                "not run" if name == _TOO_LARGE_FOR_LABSE else _scores(gold, shown(texts, True)),
                _scores(gold, _svm(train, texts)),
                accuracy(gold, [commonest] * len(gold)),
                100 * polar.count("neutral") / len(polar),
            )
        )
    header = ["Test set", "Labels", "Default", "`accurate=True`", "Character SVM"]
    header += ["Commonest label", "Polar texts that the default calls neutral, %"]
    return f"""Accuracy of the label that is shown, in percent, with macro-F1 after it for a set of
three labels. "Neutral" is wrong for a positive or negative text, and so is a refusal. One shipped
model serves every set. It trained on the training split of each but IndicSentiment, which has none.
The SVM trains on each set's own training split, or on IndicSentiment's 156 dev rows, with its C
chosen by cross-validation. On a set of two labels it cannot answer "neutral".

{table(header, lines)}

The default's scores, in percent. Calibration error is the mean gap between the score and the share
that is right, in ten bins.

{_calibration(data)}"""

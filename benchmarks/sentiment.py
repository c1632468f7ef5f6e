"""Sentiment beside a character SVM, and its calibration."""

from collections import defaultdict

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

import tatparya as tp
from benchmarks.tools import accuracy, calibration_gap, cases, table
from tatparya.tasks import status
from tatparya.tasks.sarcasm import accurate as sarcasm_accurate
from tatparya.tasks.sarcasm import clash
from tatparya.tasks.sentiment import LABELS, accurate, correct
from tatparya.tasks.sentiment.model import reading
from tatparya.text.tokens import Batch
from training import teacher
from training.data import Data, Row

_SIDES = LABELS[:2]
# Each test set: its labels, what the SVM trains on, and whether the encoder runs on it.
SETS = {
    "indicsentiment-kn": (_SIDES, "kannada-codemix", True),
    "kannada-codemix": (_SIDES, "kannada-codemix", True),
    "hinglish-sentimix": (LABELS, "hinglish-sentimix", True),
    "hindi-amazon": (_SIDES, "hindi-amazon", False),
    "uci": (_SIDES, "uci", True),
    "tweeteval": (LABELS, "tweeteval", False),
}


def labelled(
    data: Data, name: str, split: str, labels: tuple[str, ...]
) -> tuple[list[str], list[str]]:
    rows = [row for row in data.split(f"sentiment/{name}", split) if row["label"] in labels]
    return [row["text"] for row in rows], [row["label"] for row in rows]


def score(gold: list[str], found: list[str], labels: tuple[str, ...]) -> float:
    if labels == _SIDES:
        return accuracy(gold, found)
    return 100 * float(f1_score(gold, found, labels=labels, average="macro"))


def sarcasm(batch: Batch, with_encoder: bool) -> tuple[np.ndarray, np.ndarray]:
    """What `clash.judged` gives, with the encodings cached."""
    if not with_encoder:
        return clash.judged(batch, False)
    chances = sarcasm_accurate.refine(batch, batch.shared(clash.chances), teacher.vectors)
    return chances, clash.called(batch, chances, True)


def predictions(
    texts: list[str], labels: tuple[str, ...], doubt_below: float | None = 0, corrected: bool = True
) -> list[str]:
    """The likeliest of `labels`; none for a refused text. Encodings are cached."""
    batch = Batch(texts)
    probabilities, readable = (
        batch.shared(reading).probabilities,
        status.statuses(batch) == status.OK,
    )
    if doubt_below != 0:
        probabilities = accurate.refine(
            batch, probabilities, readable, teacher.vectors, doubt_below
        )
    if corrected:
        probabilities = correct(probabilities, *sarcasm(batch, doubt_below != 0))[0]
    best = probabilities[:, : len(labels)].argmax(axis=1)
    return [labels[at] if ok else "" for at, ok in zip(best, readable, strict=True)]


def _svm(train: tuple[list[str], list[str]], texts: list[str]) -> list[str]:
    ngrams = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True, min_df=2)
    return make_pipeline(ngrams, LinearSVC(C=0.3)).fit(*train).predict(texts).tolist()


def _by_kind(rows: list[Row]) -> str:
    hits = defaultdict(list)
    texts = [row["text"] for row in rows]
    for row, *found in zip(
        rows, predictions(texts, LABELS), predictions(texts, LABELS, None), strict=True
    ):
        for group in ("all", row["kind"]):
            hits[group].append([label == row["sentiment"] for label in found])
    lines = [
        (group, len(found), *(100 * np.mean(found, axis=0)).tolist())
        for group, found in hits.items()
    ]
    return table(["Kind", "Rows", "Default", "`accurate=True`"], lines)


def _calibration(data: Data) -> str:
    lines = []
    sets = {
        name: labelled(data, name, "test", LABELS)
        for name in ("hinglish-sentimix", "tweeteval", "indicsentiment-kn")
    }
    for name, (texts, gold) in sets.items():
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
    for name, (labels, svm_set, encoded) in SETS.items():
        texts, gold = labelled(data, name, "test", labels)
        found = [
            predictions(texts, labels),
            *((predictions(texts, labels, doubt) if encoded else None) for doubt in (None, 1.1)),
            _svm(labelled(data, svm_set, "train", labels), texts),
        ]
        measure = "accuracy, two labels" if labels == _SIDES else "macro-F1"
        lines.append(
            (name, measure, *(labels_ and score(gold, labels_, labels) for labels_ in found))
        )
    header = [
        "Test set",
        "Measure",
        "Default",
        "`accurate=True`",
        "Encoder on every row",
        "Character SVM",
    ]
    return f"""One model serves every set. With two labels, the likelier of positive and
negative is taken. A text refused as another language counts as wrong. The SVM trains on each set's
own training split; IndicSentiment has none, so there it trains on kannada-codemix.

{table(header, lines)}

The model-written comments of `tests/cases` that are not sarcastic, over three labels:

{_by_kind([row for row in cases("comments") if not row["sarcastic"]])}

The default's scores over three labels, in percent. Calibration error is the mean gap between the
score and the share that is right, in ten bins.

{_calibration(data)}"""

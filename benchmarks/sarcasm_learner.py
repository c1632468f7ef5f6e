"""The default classifier as a sarcasm detector, trained on each set's own training split."""

from collections.abc import Sequence
from functools import partial
from unittest.mock import patch

import numpy as np
from sklearn.metrics import f1_score

from benchmarks.tools import accuracy, table
from benchmarks.topics import Labelled, character_svm
from tatparya import Classifier
from tatparya.papers import attention
from tatparya.tasks.topics import encoder_view
from tatparya.text.tokens import Batch
from training import labse
from training.data import Data

_SETS = [
    *("v2-gen", "tweeteval-irony", "v2", "isarcasmeval"),
    *("headlines", "hinglish-swami", "kannada-dixit"),
]
_WITH_LABSE = _SETS[:2]


def labelled(data: Data, name: str, split: str) -> Labelled:
    rows = data.split(f"sarcasm/{name}", split)
    return [row["text"] for row in rows], [row["label"] for row in rows]


def by_network(method: str, texts: Sequence[str]) -> list[str]:
    probabilities, _ = attention.predict(Batch(texts), method)
    return np.where(probabilities > 0.5, "sarcastic", "literal").tolist()


NETWORKS = {f"`{method}`": partial(by_network, method) for method in attention.METHODS}


def scores(gold: Sequence[str], found: Sequence[str]) -> str:
    return f"{accuracy(gold, found):.1f} / {100 * f1_score(gold, found, average='macro'):.1f}"


def measure(data: Data) -> str:
    rows = []
    for name in _SETS:
        known, (texts, labels) = labelled(data, name, "train"), labelled(data, name, "test")
        models = [Classifier(), Classifier(balanced=True), character_svm()]
        models += [Classifier(accurate=True)] * (name in _WITH_LABSE)
        with patch.object(encoder_view, "contextual_vectors", labse.vectors):
            found = [scores(labels, model.fit(*known).predict(texts)) for model in models]
        rows.append([name, len(texts), *[*found, "not run"][:4]])
    texts, labels = labelled(data, "v2", "test")
    networks = [f"{name} {scores(labels, predict(texts))}" for name, predict in NETWORKS.items()]
    columns = ["Test rows", "Default", "`balanced=True`", "Character SVM", "`accurate=True`"]
    return "\n\n".join(
        [
            "`Classifier`, trained on each set's own training split with one setting for all. "
            "The SVM is linear on the TF-IDF of character 2- to 5-grams. These figures hold for "
            "text like the training set, and say little about any other.",
            table(["Accuracy / macro-F1", *columns], rows),
            f"On v2, the attention networks score: {'; '.join(networks)}. Published accuracy on "
            "v2-gen: RoBERTa 80.7, DC-Net 82.1. Published figures for tweeteval-irony are not "
            "comparable, since its give-away hashtags are removed here.",
        ]
    )

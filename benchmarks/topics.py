"""Classifiers' accuracy and calibration, and sorting by names alone."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import f1_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC

from benchmarks.tools import accuracy, calibration_gap, table
from tatparya import Classifier
from tatparya.tasks.topics import encoder_view
from tatparya.tasks.topics.labels import OTHER
from training import labse
from training.data import Data

Labelled = tuple[list[str], list[str]]
PAIRS = [
    *((name, name) for name in ("inltk-kn", "l3cube-kn", "sib200-kn", "sib200-hi", "sib200-en")),
    ("l3cube-en", "l3cube-en"),
    ("sib200-en", "sib200-kn"),
    ("sib200-en", "sib200-hi"),
]
_TOO_LARGE_FOR_LABSE = "l3cube-en"
_FASTTEXT_EXAMPLES = 200_000  # With 25 epochs it lost 10 points on sib200-kn's dev split.


def labelled(data: Data, name: str, split: str) -> Labelled:
    rows = data.split(f"topics/{name}", split)
    return [row["text"] for row in rows], [row["label"] for row in rows]


def character_svm(**options: Any) -> Any:
    grams = TfidfVectorizer(analyzer="char_wb", ngram_range=(2, 5), sublinear_tf=True)
    return make_pipeline(grams, LinearSVC(random_state=0, **options))


class FastText:
    """fastText with character n-grams, from the floret wheel."""

    def fit(self, texts: Sequence[str], labels: Sequence[str], epochs: int = 0) -> "FastText":
        import floret

        epochs = epochs or max(25, _FASTTEXT_EXAMPLES // len(texts))
        with TemporaryDirectory() as folder:
            path = Path(folder, "train.txt")
            lines = (f"__label__{y} {x}\n" for x, y in zip(self._lines(texts), labels, strict=True))
            path.write_text("".join(lines), "utf-8")
            self.model = floret.train_supervised(
                str(path), epoch=epochs, lr=1.0, minn=2, maxn=5, bucket=200_000, thread=1, verbose=0
            )
        return self

    def predict(self, texts: Sequence[str]) -> list[str]:
        found, _ = self.model.predict(self._lines(texts))
        return [labels[0].removeprefix("__label__") for labels in found]

    def _lines(self, texts: Sequence[str]) -> list[str]:
        return [text.lower().replace("\n", " ") for text in texts]


def calibration_error(model: Classifier, texts: list[str], labels: list[str]) -> float:
    found = model.predict_proba(texts)
    return calibration_gap(found.max(axis=1), model.classes_[found.argmax(axis=1)] == labels)


def from_examples(data: Data) -> str:
    rows = []
    for source, target in PAIRS:
        known, (texts, labels) = labelled(data, source, "train"), labelled(data, target, "test")
        default = Classifier().fit(*known)
        models = [default, Classifier("srs").fit(*known), FastText().fit(*known)]
        found = [model.predict(texts) for model in (*models, character_svm().fit(*known))]
        if source != _TOO_LARGE_FOR_LABSE:
            frozen = LogisticRegression(C=10, max_iter=500).fit(labse.vectors(known[0]), known[1])
            found.append(Classifier(accurate=True).fit(*known).predict(texts))
            found.append(frozen.predict(labse.vectors(texts)))
        scores = [*(accuracy(labels, each) for each in found), "not run", "not run"][:6]
        title = source if source == target else f"train {source}, test {target}"
        rows.append([title, *scores, calibration_error(default, texts, labels)])
    peers = ["fastText", "Character SVM", "`accurate=True`", "Frozen LaBSE"]
    return table(["Test accuracy", "Default", "SRS", *peers, "Default's calibration error"], rows)


def from_few(data: Data) -> str:
    """Macro-F1 with ten examples a class, and with every other class cut to ten."""
    rows = []
    for name in ("inltk-kn", "l3cube-kn", "sib200-kn"):
        known, classes = map(np.array, labelled(data, name, "train"))
        texts, labels = labelled(data, name, "test")
        for title, step in (("ten a class", 1), ("every other class cut to ten", 2)):
            scores = []
            for seed in range(3):
                chance, kept = np.random.default_rng(seed), np.ones(len(known), bool)
                for label in np.unique(classes)[::step]:
                    kept[chance.permutation(np.flatnonzero(classes == label))[10:]] = False
                models = (
                    Classifier(),
                    Classifier(balanced=True),
                    character_svm(class_weight="balanced"),
                )
                found = [m.fit(known[kept].tolist(), classes[kept]).predict(texts) for m in models]
                scores.append([100 * f1_score(labels, each, average="macro") for each in found])
            rows.append([f"{name}, {title}", *np.mean(scores, axis=0)])
    return table(["Test macro-F1", "Default", "`balanced=True`", "Character SVM, balanced"], rows)


def from_names(data: Data) -> str:
    rows = []
    for name in ("sib200-kn", "sib200-hi", "sib200-en", "inltk-kn", "l3cube-kn"):
        texts, labels = labelled(data, name, "test")
        names, row = sorted(set(labels)), list[object]([name])
        for accurate in (False, True):
            found = Classifier.from_labels(names, accurate=accurate).predict(texts)
            row += [accuracy(labels, found), 100 * float((found == OTHER).mean())]
        nearest = (labse.vectors(texts) @ labse.vectors(names).T).argmax(axis=1)
        rows.append([*row, accuracy(labels, [names[at] for at in nearest])])
    columns = [
        "Default",
        "% other",
        "`accurate=True`",
        "% other",
        "Nearest name by LaBSE, no other",
    ]
    return table(["Test accuracy", *columns], rows)


def measure(data: Data) -> str:
    with patch.object(encoder_view, "contextual_vectors", labse.vectors):
        parts = [
            "One setting serves every set. fastText has character 2- to 5-grams, and 25 epochs or "
            "as many as make 200,000 examples. The SVM is linear on their TF-IDF. Neither has "
            "pretrained vectors, as the default has. Frozen LaBSE is a logistic regression on its "
            "vectors. Calibration error is the mean gap in points between confidence and accuracy. "
            "ULMFiT scores 95.9 on inltk-kn (published). A sib200 test set has 204 rows, so its "
            "figures have a standard error of about 3 points.",
            from_examples(data),
            "Few and unbalanced examples, as the mean of three draws:",
            from_few(data),
            'From the English label names alone. "Other" counts as wrong.',
            from_names(data),
        ]
    return "\n\n".join(parts)

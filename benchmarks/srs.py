"""SRS under its paper's protocol, beside the paper's baselines."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import product
from statistics import fmean
from typing import Any

import numpy as np
from sklearn.ensemble import GradientBoostingClassifier
from sklearn.feature_selection import chi2
from sklearn.metrics import mutual_info_score
from sklearn.model_selection import StratifiedKFold, StratifiedShuffleSplit
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from benchmarks.tools import accuracy, table
from tatparya import Classifier
from tatparya.papers.srs import WEIGHTINGS, TermWeights
from tatparya.tasks.topics.learning import fingerprints
from tatparya.text.tokens import Batch
from training.data import Data

SETS = ("inltk-kn", "l3cube-kn")
PROTOCOLS = {
    "50:50": StratifiedShuffleSplit(3, train_size=0.5, random_state=0),
    "60:40": StratifiedShuffleSplit(3, train_size=0.6, random_state=0),
    "5-fold": StratifiedKFold(5, shuffle=True, random_state=0),
}
_FILTERED = 1000
# Takes training texts, their labels and test texts; gives predictions.
Method = Callable[[np.ndarray, np.ndarray, np.ndarray], Any]


def classifier(**options: Any) -> Method:
    return lambda texts, labels, test: Classifier(**options).fit(texts, labels).predict(test)


def on_terms(predict: Callable[..., Any]) -> Method:
    """A baseline on the TF-IDF vectors of SRS's own terms."""

    def method(texts: np.ndarray, labels: np.ndarray, test: np.ndarray) -> Any:
        batches = Batch(texts.tolist()), Batch(test.tolist())
        terms = TermWeights.learn(batches[0], "tf-idf", stop_share=0.5)
        known, unknown = (terms.vectors(batch) for batch in batches)
        return predict(known, labels, unknown)

    return method


def estimator(model: Any) -> Method:
    return on_terms(lambda known, labels, unknown: model.fit(known, labels).predict(unknown))


def term_counts(known: Any, labels: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The classes, and terms by classes: how many documents of the class have the term."""
    classes = np.unique(labels)
    return classes, (known > 0).T @ (labels[:, None] == classes).astype(int)


def rules(known: Any, labels: np.ndarray, unknown: Any) -> np.ndarray:
    """A decision list: the surest rule "has this term, so is of that class" decides."""
    classes, counts = term_counts(known, labels)
    sureness = (counts.max(axis=1) + 1) / (counts.sum(axis=1) + len(classes))
    best = ((unknown > 0) * sureness).tocsr().argmax(axis=1)
    commonest = classes[(labels[:, None] == classes).sum(axis=0).argmax()]
    return np.where(np.diff(unknown.indptr) > 0, classes[counts.argmax(axis=1)[best]], commonest)


def stacked(known: Any, labels: np.ndarray, unknown: Any) -> np.ndarray:
    """The best terms by chi-square and by mutual information, then those boosted trees use."""
    classes, counts = term_counts(known, labels)
    sizes = (labels[:, None] == classes).sum(axis=0)
    patterns, pattern_of = np.unique(counts, axis=0, return_inverse=True)
    information = np.array(
        [mutual_info_score(None, None, contingency=np.array([p, sizes - p])) for p in patterns]
    )
    ranked = [np.argsort(-s) for s in (chi2(known, labels)[0], information[pattern_of])]
    kept = np.union1d(*(order[:_FILTERED] for order in ranked))
    trees = GradientBoostingClassifier(
        learning_rate=0.3, max_depth=6, max_features="sqrt", random_state=0
    )
    kept = kept[trees.fit(known[:, kept], labels).feature_importances_ > 0]
    return SVC(kernel="linear").fit(known[:, kept], labels).predict(unknown[:, kept])


BASELINES = {
    "Decision tree": estimator(DecisionTreeClassifier(random_state=0)),
    "k-NN, 7 by cosine": estimator(KNeighborsClassifier(7, metric="cosine")),
    **{f"SVM, {k}": estimator(SVC(kernel=k)) for k in ("linear", "rbf", "sigmoid")},
    "SVM, polynomial": estimator(SVC(kernel="poly", gamma=1, coef0=1)),
    "Rules": on_terms(rules),
    "Stacked selection, SVM": on_terms(stacked),
}


def distinct(rows: list[dict[str, Any]]) -> tuple[np.ndarray, np.ndarray]:
    texts, labels = (np.array([row[field] for row in rows], object) for field in ("text", "label"))
    first = np.sort(np.unique(fingerprints(Batch(texts.tolist())), return_index=True)[1])
    return texts[first], labels[first]


def scores(method: Method, texts: np.ndarray, labels: np.ndarray, splitter: Any) -> list[float]:
    return [
        accuracy(labels[test], method(texts[known], labels[known], texts[test]))
        for known, test in splitter.split(texts, labels)
    ]


def best_settings(data: Data, name: str) -> dict[str, Any]:
    """The best of a grid, on a held-out third of the set's training split."""
    texts, labels = distinct(data.train(f"topics/{name}"))
    splitter = StratifiedShuffleSplit(1, test_size=1 / 3, random_state=1)
    fewest = len(set(labels)) - 1
    grid = product(WEIGHTINGS, range(1, 5), (fewest, 15), (True, False))
    return max(
        (
            dict(zip(("weighting", "clusters", "dimensions", "select"), g, strict=True))
            for g in grid
        ),
        key=lambda each: scores(classifier(method="srs", **each), texts, labels, splitter),
    )


def methods(best: dict[str, Any]) -> Iterator[tuple[str, Method]]:
    srs = partial(classifier, method="srs", select=True)
    for weighting in WEIGHTINGS:
        yield f"SRS, {weighting.upper()}", srs(weighting=weighting)
    for clusters in (1, 2, 4):
        yield f"SRS, {clusters} cluster{'s' * (clusters > 1)}", srs(clusters=clusters)
    yield "SRS, the paper's floor and ceiling", srs(intervals="range")
    yield "SRS, no feature selection", srs(select=False)
    yield 'SRS, selection where it helps (`method="srs"`)', srs(select=None)
    yield "SRS, best settings", srs(**best)
    yield from BASELINES.items()
    yield "tatparya's default", classifier()


def measure(data: Data) -> str:
    parts = [
        "The paper's own corpus of 11,045 Kannada articles was not available, so its figures "
        "(87.65 for PE-TF-IDF at 60:40, published) cannot be checked. These sets are headlines. "
        "Each is pooled, rid of copies and split as in the paper; a cell is the mean accuracy "
        "with the least and the most. SRS has PE-TF-IDF, 3 clusters, mean ± α·sd and feature "
        "selection unless its row says otherwise. The best settings are the best of 48 on a third "
        "of the official training split, which is part of the pool. Baselines use the TF-IDF of "
        "SRS's terms."
    ]
    for name in SETS:
        texts, labels = distinct(data.train(f"topics/{name}") + data.rows(f"topics/{name}", "test"))
        best, rows = best_settings(data, name), []
        for title, method in methods(best):
            found = [scores(method, texts, labels, splitter) for splitter in PROTOCOLS.values()]
            rows.append([title, *(f"{fmean(s):.1f} ({min(s):.1f}–{max(s):.1f})" for s in found)])
        settings = ", ".join(f"{key}={value!r}" for key, value in best.items())
        parts.append(f"{name}: {len(texts):,} texts. Best settings: `{settings}`.")
        parts.append(table(["Method", *PROTOCOLS], rows))
    return "\n\n".join(parts)

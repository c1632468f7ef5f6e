"""The scikit-learn estimator."""

import warnings
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, column_or_1d

from tatparya.errors import TatparyaError
from tatparya.tasks.spread import over_batches
from tatparya.tasks.topics import names
from tatparya.tasks.topics.labels import Label, label_key
from tatparya.tasks.topics.model import Explanation, TextClassifier
from tatparya.tasks.topics.training import train
from tatparya.text.tokens import as_text, batches


class Classifier(ClassifierMixin, BaseEstimator):
    """Learns to sort texts in any of the five language forms.

    Parameters
    ----------
    method
        srs, in place of the default.
    accurate
        Add the contextual encoder, which is fetched once.
    balanced
        Take all classes to be equally likely, however few examples some have.
    weighting
        For SRS: how terms are weighted: pe-tf-idf, tf-idf or tf.
    clusters
        For SRS: the clusters in each class.
    dimensions
        For SRS: the dimensions that RLPI keeps.
    intervals
        For SRS: spread or range, the interval of each feature.
    select
        For SRS: whether features are selected; by default, if that helps on held-out texts.
    """

    def __init__(
        self,
        method: str | None = None,
        *,
        accurate: bool = False,
        balanced: bool = False,
        weighting: str = "pe-tf-idf",
        clusters: int = 3,
        dimensions: int | None = None,
        intervals: str = "spread",
        select: bool | None = None,
    ) -> None:
        self.method = method
        self.accurate = accurate
        self.balanced = balanced
        self.weighting = weighting
        self.clusters = clusters
        self.dimensions = dimensions
        self.intervals = intervals
        self.select = select

    def fit(self, X: Iterable[str | None], y: Iterable[Label]) -> Self:
        options = {name: _python(value) for name, value in self.get_params().items()}
        classifier = train([as_text(text) for text in _column(X)], _labels(y), **options)
        column = getattr(y, "name", None)
        classifier.label_column = column if column and isinstance(column, str) else None
        return self._holding(classifier)

    def predict_proba(self, X: Iterable[str | None]) -> np.ndarray:
        """Calibrated probabilities: a row for each text, a column for each of `classes_`."""
        check_is_fitted(self)
        parts = over_batches(self.model_.probabilities, _column(X), threads=not self.accurate)
        return np.concatenate([np.zeros((0, len(self.classes_))), *parts])

    def predict(self, X: Iterable[str | None] | str) -> Any:
        """An array of labels, or one label for one text."""
        if isinstance(X, str):
            return self.predict([X])[0].item()
        chosen = self.predict_proba(X).argmax(axis=1)
        return self.classes_[chosen]

    def explain(self, X: Iterable[str | None] | str) -> Explanation | list[Explanation]:
        """Each text's label, its probability, and the words or SRS intervals that decided."""
        check_is_fitted(self)
        texts = [X] if isinstance(X, str) else _column(X)
        found = [each for batch in batches(texts) for each in self.model_.explain(batch)]
        return found[0] if isinstance(X, str) else found

    def save(self, folder: str | Path) -> None:
        check_is_fitted(self)
        self.model_.save(folder)

    @classmethod
    def load(cls, folder: str | Path) -> Self:
        classifier = TextClassifier.load(folder)
        return cls("srs" if classifier.method == "srs" else None, **classifier.options)._holding(
            classifier
        )

    @classmethod
    def from_labels(
        cls,
        labels: Iterable[str] | Mapping[str, str],
        *,
        accurate: bool = False,
        threshold: float | None = None,
    ) -> Self:
        """A classifier from names, or names with descriptions. What fits none is "other"."""
        return cls(accurate=accurate)._holding(names.from_labels(labels, accurate, threshold))

    def _holding(self, classifier: TextClassifier) -> Self:
        self.model_ = classifier
        self.classes_ = np.array(classifier.labels)
        return self

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.string = tags.input_tags.one_d_array = True
        tags.input_tags.two_d_array = False
        return tags


def _python(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value


def _column(texts: Any) -> Iterable[Any]:
    """The texts of a list, a column, or a table of one column."""
    shape: tuple[int, ...] = getattr(texts, "shape", ())
    if len(shape) == 2 and shape[1] == 1:
        return np.asarray(texts, object).ravel()
    if len(shape) > 1 or isinstance(texts, str | bytes | Mapping) or not np.iterable(texts):
        raise TatparyaError(f"expected a list or column of texts, not {type(texts).__name__}")
    return texts


def _labels(given: Any) -> list[Label]:
    if given is None or isinstance(given, str):
        raise TatparyaError("a classifier requires y to be passed: a label for each text")
    cells = np.asarray(given if hasattr(given, "shape") else list(given), object)
    labels = [_python(label) for label in column_or_1d(cells, warn=True)]
    for at, label in enumerate(labels):
        if not as_text(label).strip():
            raise TatparyaError(f"the label at position {at} is missing: leave that text out")
        if not isinstance(label, str | int | float) or (isinstance(label, float) and label % 1):
            raise TatparyaError(f"Unknown label type: {label!r} is not a text or a whole number")
    spellings: dict[str, Label] = {}
    for label in dict.fromkeys(labels):
        if (first := spellings.setdefault(label_key(label), label)) != label:
            warnings.warn(
                f"the labels {first!r} and {label!r} differ only by case or spaces, "
                "and are learnt as two classes",
                stacklevel=3,
            )
    return labels

"""How well a classifier does: on a test set, or by cross-validation."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from typing import NamedTuple, Protocol

import numpy as np

from tatparya.errors import TatparyaError, counted
from tatparya.pipeline.examples import Examples, some
from tatparya.tasks.topics.labels import MOST_CLASSES, Label, check_labels
from tatparya.tasks.topics.learning import deal
from tatparya.text.tokens import Batch, batches


class Tested(Protocol):
    """A classifier or an adapted model. `seen` holds its training texts' fingerprints."""

    @property
    def labels(self) -> Sequence[Label]: ...
    @property
    def seen(self) -> np.ndarray: ...
    def probabilities(self, batch: Batch) -> np.ndarray: ...


Trainer = Callable[[Sequence[str], Sequence[str]], Tested]
_FEW = 5


class TooFewExamples(TatparyaError):
    """There are too few examples to hold any out."""


class ClassScore(NamedTuple):
    label: str
    precision: float
    recall: float
    f1: float
    rows: int


class Mistake(NamedTuple):
    place: str
    text: str
    label: str
    predicted: str
    probability: float


@dataclass
class Evaluation:
    """A method's prediction for each example, and its probability."""

    method: str
    examples: Examples
    predicted: list[str]
    probabilities: np.ndarray
    warnings: list[str]
    folds: int | None = None

    @cached_property
    def labels(self) -> list[str]:
        return sorted({*self.examples.labels, *self.predicted})

    @cached_property
    def confusion(self) -> np.ndarray:
        """Counts, with a row for each true label and a column for each predicted one."""
        pairs = Counter(zip(self.examples.labels, self.predicted, strict=True))
        return np.array([[pairs[true, found] for found in self.labels] for true in self.labels])

    @property
    def accuracy(self) -> float:
        return float(self.confusion.trace() / self.confusion.sum())

    @property
    def baseline(self) -> float:
        """The accuracy of always naming the commonest label."""
        return float(self.confusion.sum(axis=1).max() / self.confusion.sum())

    @property
    def macro_f1(self) -> float:
        """The mean F1 of the classes that have examples."""
        return float(np.mean([score.f1 for score in self.classes if score.rows]))

    @property
    def classes(self) -> list[ClassScore]:
        right = self.confusion.diagonal().tolist()
        given, found = (self.confusion.sum(axis=axis).tolist() for axis in (1, 0))
        return [
            ClassScore(
                label, hits / max(said, 1), hits / max(rows, 1), 2 * hits / (said + rows), rows
            )
            for label, hits, rows, said in zip(self.labels, right, given, found, strict=True)
        ]

    def worst_mistakes(self, count: int) -> list[Mistake]:
        """The wrong answers that the model was surest of, each text once."""
        given, found = self.examples, dict[str, Mistake]()
        for at in np.argsort(-self.probabilities, kind="stable").tolist():
            if len(found) == count:
                break
            text, label, predicted = given.texts[at], given.labels[at], self.predicted[at]
            if label != predicted:
                probability = float(self.probabilities[at])
                found.setdefault(
                    text, Mistake(given.places[at], text, label, predicted, probability)
                )
        return list(found.values())


def evaluate(classifier: Tested, examples: Examples, method: str) -> Evaluation:
    """Test a trained model. Labels that it does not know count as mistakes."""
    known, given = [str(label) for label in classifier.labels], set(examples.labels)
    unknown = [repr(label) for label in sorted(given - set(known))]
    if len(unknown) == len(given):
        raise TatparyaError(
            f"the model knows none of the labels in {examples.name} ({some(unknown)}): "
            f"its own are {some([repr(label) for label in known])}"
        )
    if len(unknown) > MOST_CLASSES:
        raise TatparyaError(f"{examples.name} has {len(unknown):,} labels that the model lacks")
    result = Evaluation(method, examples, *_predict(classifier, examples.texts), warnings=[])
    if unknown:
        result.warnings.append(
            f"The model has no class {some(unknown)}: those rows count as wrong."
        )
    seen = np.isin(examples.fingerprints, classifier.seen)
    if seen.any():
        right = np.array(result.predicted, object) == np.array(examples.labels, object)
        rest = "" if seen.all() else f" Accuracy on the other rows is {right[~seen].mean():.1%}."
        result.warnings.append(
            f"Texts in both the training and the test data flatter the scores: {seen.sum():,} of "
            f"{len(seen):,} ({some(list(compress(examples.places, seen)))}).{rest}"
        )
    return result


def cross_validate(train: Trainer, examples: Examples, folds: int, method: str) -> Evaluation:
    """Predict each fold with a model trained on the others. Copies of a text share a fold."""
    if folds < 2:
        raise TatparyaError(f"cross-validation needs at least 2 folds, not {folds}")
    places = {label: at for at, label in enumerate(check_labels(examples.labels))}
    classes = np.array([places[label] for label in examples.labels])
    distinct = len(np.unique(examples.fingerprints))
    folds = min(folds, distinct)
    dealt = deal(classes, examples.fingerprints, folds)
    if any(len(np.unique(classes[dealt != fold])) < 2 for fold in range(folds)):
        raise TooFewExamples(f"{examples.name} has too few different texts to hold any out")
    predicted, probabilities = np.empty(len(classes), object), np.empty(len(classes))
    for fold in range(folds):
        held = dealt == fold
        classifier = train(
            list(compress(examples.texts, ~held)), list(compress(examples.labels, ~held))
        )
        predicted[held], probabilities[held] = _predict(
            classifier, list(compress(examples.texts, held))
        )
    warnings = []
    if copies := len(classes) - distinct:
        warnings.append(
            f"Found {counted(copies, 'repeated text')}. Copies share a fold, "
            "so no text is in both training and test."
        )
    if rare := [repr(label) for label, count in Counter(examples.labels).items() if count < _FEW]:
        warnings.append(f"Scores are unreliable with under {_FEW} examples: {some(rare)}.")
    return Evaluation(method, examples, predicted.tolist(), probabilities, warnings, folds)


def _predict(classifier: Tested, texts: list[str]) -> tuple[list[str], np.ndarray]:
    found = np.concatenate([classifier.probabilities(batch) for batch in batches(texts)])
    return [str(classifier.labels[at]) for at in found.argmax(axis=1)], found.max(axis=1)

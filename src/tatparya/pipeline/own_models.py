"""A user's classifiers and topic names, in place of the shipped ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.models.folder import read_kind
from tatparya.notebook.results import Shown
from tatparya.tasks import get_task, status
from tatparya.tasks.task import Task
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    from tatparya.tasks.sentiment.adapted import Adapted
    from tatparya.tasks.topics.model import TextClassifier

_UNSURE_BELOW = 0.6
LABELS_OF = {
    "sentiment": {"positive", "negative", "neutral", "mixed"},
    "sarcasm": {"sarcastic", "literal", "not sarcastic", "non-sarcastic"},
}


@dataclass(frozen=True)
class Verdict(Shown):
    """The answer of a user's sentiment or sarcasm model, shaped like the shipped model's."""

    label: str | None
    scores: dict[str, float]
    unsure: bool
    evidence: Sequence[Any]
    status: str
    corrected: bool = False


@dataclass(frozen=True, kw_only=True)
class OwnTask(Task):
    """A task as a user's model does it. `description` names the model for a reader."""

    labels: Sequence[str]
    description: str
    adapted: str = ""  # the identity of an adapted model


def _own_task(
    name: str,
    run: Callable[[Batch], list[Any]],
    labels: Sequence[Any],
    description: str,
    adapted: str = "",
) -> OwnTask:
    shipped = get_task(name)
    return OwnTask(
        name=name,
        run=lambda batch, accurate=False: run(batch),
        needs=("status",),
        gives=shipped.gives,
        details=shipped.details,
        columns=lambda batch, accurate: _columns(name, run(batch)),
        labels=[str(label) for label in labels],
        description=description,
        adapted=adapted,
    )


def _columns(name: str, results: list[Any]) -> dict[str, pl.Series]:
    labels = results if name == "topic" else [result.label for result in results]
    columns = {name: pl.Series([x if x is None else str(x) for x in labels], dtype=pl.String)}
    if name == "sentiment":
        scores = [None if r.label is None else round(r.scores[r.label], 3) for r in results]
        columns["sentiment_score"] = pl.Series(scores, dtype=pl.Float64)
        columns["unsure"] = pl.Series([result.unsure for result in results], dtype=pl.Boolean)
    return columns


def own_tasks(
    topics: str | Sequence[str] | None, models: Sequence[str | Path], accurate: bool
) -> dict[str, OwnTask]:
    """The tasks that the user has a model of, by name."""
    if topics is None and not models:
        return {}
    found = {}
    if topics is not None:
        from tatparya.tasks.topics.names import from_labels

        listed = topics.split(",") if isinstance(topics, str) else topics
        classifier = from_labels([name.strip() for name in listed if name.strip()], accurate)
        found["topic"] = _of_classifier(
            "topic", classifier, "The topics that you named, matched by meaning"
        )
    for folder in models:
        task = _of_model(load(Path(folder)), accurate)
        if task.name in found:
            raise TatparyaError(
                f"{folder} is a second source of the {task.name} column: give only one"
            )
        found[task.name] = task
    return found


def load(folder: Path) -> TextClassifier | Adapted:
    """Either kind of model that `tatparya train` saves."""
    from tatparya.tasks.sentiment.adapted import KIND, Adapted

    if read_kind(folder) == KIND:
        return Adapted.load(folder)
    from tatparya.tasks.topics.model import TextClassifier

    return TextClassifier.load(folder)


def _of_model(model: TextClassifier | Adapted, accurate: bool) -> OwnTask:
    from tatparya.tasks.sentiment.adapted import Adapted
    from tatparya.tasks.sentiment.default import results

    if isinstance(model, Adapted):
        return _own_task(
            "sentiment",
            lambda batch: results(model.verdicts(batch, accurate)),
            model.labels,
            f"The shipped model, adapted to {model.taught:,} of your labels",
            model.identity,
        )
    return _of_classifier(_task_of(model), model, "Your own classifier")


def _of_classifier(task: str, classifier: TextClassifier, description: str) -> OwnTask:
    run = partial(_labels if task == "topic" else _verdicts, classifier)
    return _own_task(task, run, classifier.labels, description)


def _task_of(classifier: TextClassifier) -> str:
    """Told from the name of the column that it was trained on, or else from its labels."""
    column = (classifier.label_column or "").lower()
    labels = {str(label).lower() for label in classifier.labels}
    for task, usual in LABELS_OF.items():
        if task[:6] in column or labels <= usual:
            return task
    return "topic"


def _labels(classifier: TextClassifier, batch: Batch) -> list[Any]:
    states = batch.shared(status.statuses)
    return [
        label if state == status.OK else None
        for label, state in zip(classifier.predict(batch), states, strict=True)
    ]


def _verdicts(classifier: TextClassifier, batch: Batch) -> list[Verdict]:
    labels = list(map(str, classifier.labels))
    probabilities = classifier.probabilities(batch)
    chosen = probabilities.argmax(axis=1)
    evidence, states = classifier.scorer.evidence(batch, chosen), batch.shared(status.statuses)
    return [
        Verdict(
            labels[at],
            dict(zip(labels, scores, strict=True)),
            scores[at] < _UNSURE_BELOW,
            why,
            state,
        )
        if state == status.OK
        else Verdict(None, dict.fromkeys(labels, 1 / len(labels)), True, [], state)
        for scores, at, why, state in zip(
            probabilities.tolist(), chosen, evidence, states, strict=True
        )
    ]

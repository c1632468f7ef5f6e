"""A user's classifiers and topic names, in place of the shipped ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tatparya.errors import TatparyaError
from tatparya.models.folder import read_kind
from tatparya.tasks import status
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    from tatparya.tasks.sentiment.adapted import Adapted
    from tatparya.tasks.topics.sorter import Sorter

_UNSURE_BELOW = 0.6
_LABELS_OF = {
    "sentiment": {"positive", "negative", "neutral", "mixed"},
    "sarcasm": {"sarcastic", "literal", "not sarcastic", "non-sarcastic"},
}


@dataclass(frozen=True)
class Verdict:
    """The answer of a user's sentiment or sarcasm model, shaped like the shipped model's."""

    label: str | None
    scores: dict[str, float]
    unsure: bool
    evidence: Sequence[Any]
    status: str
    corrected: bool = False


@dataclass(frozen=True)
class Labeller:
    """Gives a batch's results for one task. `description` names the model for a reader."""

    run: Callable[[Batch], list[Any]]
    labels: Sequence[str]
    description: str
    adapted: str = ""  # the identity of an adapted model

    def __call__(self, batch: Batch) -> list[Any]:
        return self.run(batch)


def labellers(
    topics: str | Sequence[str] | None, models: Sequence[str | Path], accurate: bool
) -> dict[str, Labeller]:
    """For each task that the user has a model of, a function from a batch to its results."""
    if topics is None and not models:
        return {}
    found = {}
    if topics is not None:
        from tatparya.tasks.topics.names import from_labels

        listed = topics.split(",") if isinstance(topics, str) else topics
        sorter = from_labels([name.strip() for name in listed if name.strip()], accurate)
        found["topic"] = _labeller("topic", sorter, "The topics that you named, matched by meaning")
    for folder in models:
        task, labeller = _own(load(Path(folder)), accurate)
        if task in found:
            raise TatparyaError(f"{folder} is a second source of the {task} column: give only one")
        found[task] = labeller
    return found


def load(folder: Path) -> Sorter | Adapted:
    """Either kind of model that `tatparya train` saves."""
    from tatparya.tasks.sentiment.adapted import KIND, Adapted

    if read_kind(folder) == KIND:
        return Adapted.load(folder)
    from tatparya.tasks.topics.sorter import Sorter

    return Sorter.load(folder)


def _own(model: Sorter | Adapted, accurate: bool) -> tuple[str, Labeller]:
    from tatparya.tasks.sentiment import results
    from tatparya.tasks.sentiment.adapted import Adapted

    if isinstance(model, Adapted):
        return "sentiment", Labeller(
            lambda batch: results(model.verdicts(batch, accurate)),
            model.labels,
            f"The shipped model, adapted to {model.taught:,} of your labels",
            model.identity,
        )
    task = _task_of(model)
    return task, _labeller(task, model, "Your own classifier")


def _labeller(task: str, sorter: Sorter, description: str) -> Labeller:
    run = partial(_labels if task == "topic" else _verdicts, sorter)
    return Labeller(run, [str(label) for label in sorter.labels], description)


def _task_of(sorter: Sorter) -> str:
    """Told from the name of the column that it was trained on, or else from its labels."""
    column = (sorter.label_column or "").lower()
    labels = {str(label).lower() for label in sorter.labels}
    for task, usual in _LABELS_OF.items():
        if task[:6] in column or labels <= usual:
            return task
    return "topic"


def _labels(sorter: Sorter, batch: Batch) -> list[Any]:
    states = batch.shared(status.statuses)
    return [
        label if state == status.OK else None
        for label, state in zip(sorter.predict(batch), states, strict=True)
    ]


def _verdicts(sorter: Sorter, batch: Batch) -> list[Verdict]:
    labels = list(map(str, sorter.labels))
    probabilities = sorter.probabilities(batch)
    chosen = probabilities.argmax(axis=1)
    evidence, states = sorter.scorer.evidence(batch, chosen), batch.shared(status.statuses)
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

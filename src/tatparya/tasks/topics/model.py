"""A trained classifier, apart from scikit-learn: it predicts, explains, saves and loads."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple, Protocol

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.migrations.manifest import upgraded
from tatparya.models.algebra import softmax
from tatparya.models.folder import Card, Model
from tatparya.records import plain
from tatparya.tasks import legibility
from tatparya.tasks.topics.labels import Label
from tatparya.text.tokens import Batch

_KIND = "classifier"
_MODULES = {"default": "tasks.topics.ensemble", "names": "tasks.topics.names", "srs": "papers.srs"}


class Scorer(Protocol):
    """A method's model. Its module's `restore` takes what `stored` gives."""

    def scores(self, batch: Batch) -> np.ndarray: ...
    def evidence(self, batch: Batch, chosen: np.ndarray) -> Sequence[Sequence[Any]]: ...
    def stored(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]: ...


class Explanation(NamedTuple):
    """`evidence` holds the words that decided or, for SRS, the winning cluster's intervals."""

    label: Label
    probability: float
    evidence: Sequence[Any]

    def to_dict(self) -> dict[str, Any]:
        return plain(self)


@dataclass
class TextClassifier:
    """`options` are those it was trained with, and `seen` the training texts' fingerprints.

    A `wary` one has no opinion of unreadable text. One that learnt from such text is not wary.
    """

    labels: list[Label]
    method: str
    scorer: Scorer
    options: dict[str, Any] = field(default_factory=dict)
    label_column: str | None = None
    seen: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint64))
    wary: bool = True

    def probabilities(self, batch: Batch) -> np.ndarray:
        """Texts by labels."""
        scores = self.scorer.scores(batch).astype(np.float64)
        if self.wary and (faults := list(batch.shared(legibility.faults))):
            scores[faults] = 0
            scores[faults, -1] = 1e-9  # Among names, the last is "other".
        return softmax(scores)

    def predict(self, batch: Batch) -> list[Label]:
        return [self.labels[at] for at in self.probabilities(batch).argmax(axis=1).tolist()]

    def explain(self, batch: Batch) -> list[Explanation]:
        probabilities = self.probabilities(batch)
        chosen = probabilities.argmax(axis=1)
        found = zip(chosen, probabilities, self.scorer.evidence(batch, chosen), strict=True)
        return [Explanation(self.labels[at], float(row[at]), why) for at, row, why in found]

    def save(self, folder: str | Path, quality: dict[str, float] | None = None) -> None:
        own, arrays = self.scorer.stored()
        settings = {
            "method": self.method,
            "labels": self.labels,
            "label_column": self.label_column,
            "options": self.options,
            "scorer": own,
            "wary": self.wary,
        }
        card = Card(
            summary=f"Sorts texts into {len(self.labels)} classes ({self.method})",
            data=[f"{len(self.seen):,} distinct texts of the user's own"] if len(self.seen) else [],
            terms="those of its training texts"
            + ("" if self.method == "srs" else " and of the shipped static vectors"),
            quality=quality or {},
        )
        Model(_KIND, card, settings, arrays | {"seen": self.seen}).save(folder)

    @classmethod
    def load(cls, folder: str | Path) -> "TextClassifier":
        model = upgraded(Model.load(folder, _KIND))
        settings = model.settings
        try:
            module = import_module(f"tatparya.{_MODULES[settings['method']]}")
            classifier = cls(
                list(settings["labels"]),
                settings["method"],
                module.restore(settings["scorer"], model.arrays),
                dict(settings["options"]),
                settings["label_column"],
                model.arrays["seen"],
                settings["wary"],
            )
            width = classifier.probabilities(Batch([])).shape[1]
        except (KeyError, TypeError, ValueError, IndexError) as error:
            raise TatparyaError(f"the model in {folder} is damaged: {error!r}") from error
        if width != len(classifier.labels):
            raise TatparyaError(f"the model in {folder} is damaged: labels and weights disagree")
        return classifier

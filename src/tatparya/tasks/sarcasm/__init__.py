"""Whether a text means the opposite of what it says."""

from __future__ import annotations

from dataclasses import dataclass
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.notebook.frames import Layout
from tatparya.notebook.results import Shown
from tatparya.tasks import paper, status
from tatparya.tasks.evidence import Evidence, strongest, strongest_words
from tatparya.tasks.reading import read
from tatparya.tasks.task import ACCURATE, METHOD, Option, Task, one_or_many
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    import polars as pl

_LABELS = ("literal", "unsure", "sarcastic")
_LITERAL, _UNSURE, _SARCASTIC = range(3)
_SARCASTIC_FROM, _UNSURE_FROM = 0.75, 0.4
# The networks learnt from sets that are half sarcastic.
_NETWORK_SARCASTIC_FROM, _NETWORK_UNSURE_FROM = 0.55, 0.45


@dataclass(frozen=True, slots=True)
class Sarcasm(Shown):
    """`label` is sarcastic, literal or unsure, and `score` the probability of sarcasm."""

    label: Literal["sarcastic", "literal", "unsure"]
    score: float
    evidence: list[Evidence]
    status: str


def run(
    batch: Batch, method: str | None = None, accurate: bool = False, model: str | Path | None = None
) -> list[Sarcasm]:
    statuses = batch.shared(status.statuses)
    unread = statuses != status.OK
    if method:
        scores, weights = paper(method).predict(batch, method, model)
        chosen = _choose(scores >= _NETWORK_SARCASTIC_FROM, scores > _NETWORK_UNSURE_FROM)
        explained = ~unread
    elif model is not None:
        raise TatparyaError("a sarcasm model folder needs the method that it was trained with")
    else:
        reading = read(batch, accurate)
        scores, chosen = reading.sarcasm, _default(reading.sarcasm)
        weights = reading.say("sarcasm")
        explained = ~unread & (chosen != _LITERAL)
    labels = np.array(_LABELS, object)[np.where(unread, _UNSURE, chosen)].tolist()
    shown = np.where(unread, 0, scores).astype(np.float64).round(4).tolist()
    pick = strongest_words if method else strongest
    evidence = [
        pick(batch.tokens, row, weights[slice(*batch.starts[row : row + 2])]) if explain else []
        for row, explain in enumerate(explained.tolist())
    ]
    return list(map(Sarcasm, labels, shown, evidence, statuses.tolist()))


def is_sarcastic(batch: Batch, accurate: bool) -> np.ndarray:
    readable = batch.shared(status.statuses) == status.OK
    return readable & (read(batch, accurate).sarcasm > _SARCASTIC_FROM)


def _default(scores: np.ndarray) -> np.ndarray:
    return _choose(scores > _SARCASTIC_FROM, scores >= _UNSURE_FROM)


def _choose(sarcastic: np.ndarray, unsure: np.ndarray) -> np.ndarray:
    """Each label's position."""
    return np.where(sarcastic, _SARCASTIC, np.where(unsure, _UNSURE, _LITERAL))


def describe(result: Sarcasm) -> str:
    if result.status != status.OK:
        return f"unsure: {result.status}"
    words = ", ".join(evidence.text for evidence in result.evidence)
    return f"{result.label} ({result.score:.2f})" + (f": {words}" if words else "")


def columns(batch: Batch, accurate: bool) -> dict[str, pl.Series]:
    import polars as pl

    readable = batch.shared(status.statuses) == status.OK
    chosen = np.where(readable, _default(read(batch, accurate).sarcasm), len(_LABELS))
    return {"sarcasm": pl.Series([*_LABELS, None]).gather(chosen)}


@one_or_many
def sarcasm(
    text: Any, *, method: str | None = None, accurate: bool = False, model: str | Path | None = None
) -> Sarcasm:
    """Say whether a text is sarcastic or literal, or that the model is unsure.

    Parameters
    ----------
    text
        One text, or many.
    method
        bilstm-attention or cnn-bilstm-attention, in place of the default.
    accurate
        Use the teacher, for which LaBSE is fetched once.
    model
        A folder that train-sarcasm wrote for that method.
    """
    return TASK.apply(text, method=method, accurate=accurate, model=model)


TASK = Task(
    name="sarcasm",
    function=sarcasm,
    run=run,
    options=(METHOD, ACCURATE, Option("model", Path, local=True)),
    methods=("bilstm-attention", "cnn-bilstm-attention"),
    describe=describe,
    layout=lambda: Layout(
        {"sarcasm": str, "sarcasm_score": float, "status": str},
        attrgetter("label", "score", "status"),
    ),
    needs=("status",),
    gives=("sarcasm",),
    columns=columns,
)

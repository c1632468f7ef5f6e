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
from tatparya.tasks.evidence import Evidence
from tatparya.tasks.sarcasm import clash
from tatparya.tasks.task import ACCURATE, METHOD, Option, Task, one_or_many
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    import polars as pl

_LABELS = ("literal", "unsure", "sarcastic")
_LITERAL, _UNSURE, _SARCASTIC = range(3)
_UNSURE_FROM = 0.25
# The networks learnt from sets that are half sarcastic.
_NETWORK_SARCASTIC_FROM, _NETWORK_UNSURE_FROM = 0.55, 0.45
_MOST_EVIDENCE = 5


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
        chances, weights = paper(method).predict(batch, method, model)
        chosen = _choose(chances >= _NETWORK_SARCASTIC_FROM, chances > _NETWORK_UNSURE_FROM)
        explained = ~unread
    elif model is not None:
        raise TatparyaError("a sarcasm model folder needs the method that it was trained with")
    else:
        chances, chosen = _default(batch, accurate)
        weights = np.add(*np.maximum(batch.shared(clash.cues), 0).T)
        explained = chances >= _UNSURE_FROM
    labels = np.array(_LABELS, object)[np.where(unread, _UNSURE, chosen)].tolist()
    scores = np.where(unread, 0, chances).astype(np.float64).round(4).tolist()
    evidence = [
        _evidence(batch, row, weights) if explain else []
        for row, explain in enumerate(explained.tolist())
    ]
    return list(map(Sarcasm, labels, scores, evidence, statuses.tolist()))


def _default(batch: Batch, accurate: bool) -> tuple[np.ndarray, np.ndarray]:
    """Each text's probability, and its label's position."""
    chances, sarcastic = clash.judged(batch, accurate)
    return chances, _choose(sarcastic, (chances >= _UNSURE_FROM) | (batch.lengths > clash.LONGEST))


def _choose(sarcastic: np.ndarray, unsure: np.ndarray) -> np.ndarray:
    return np.where(sarcastic, _SARCASTIC, np.where(unsure, _UNSURE, _LITERAL))


def _evidence(batch: Batch, row: int, weights: np.ndarray) -> list[Evidence]:
    tokens = slice(*batch.starts[row : row + 2])
    own = weights[tokens] * ~batch.shared(_is_mark)[batch.ids[tokens]]
    spans = batch.spans(row)
    strongest = np.argsort(-own, kind="stable")[:_MOST_EVIDENCE].tolist()
    found = [(spans[at], round(float(own[at]), 3)) for at in strongest if own[at] > 0]
    return [Evidence(span.text, span.start, span.end, weight) for span, weight in found]


def _is_mark(batch: Batch) -> np.ndarray:
    return batch.matches(r"^[\pP\s|]+$")


def describe(result: Sarcasm) -> str:
    if result.status != status.OK:
        return f"unsure: {result.status}"
    words = ", ".join(evidence.text for evidence in result.evidence)
    return f"{result.label} ({result.score:.2f})" + (f": {words}" if words else "")


def columns(batch: Batch, accurate: bool) -> dict[str, pl.Series]:
    import polars as pl

    read = batch.shared(status.statuses) == status.OK
    chosen = np.where(read, _default(batch, accurate)[1], len(_LABELS))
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
        Use the contextual encoder, which is fetched once.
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

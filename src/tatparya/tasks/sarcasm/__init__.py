"""Whether a text means the opposite of what it says."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import polars as pl

from tatparya.errors import TatparyaError
from tatparya.tasks import status
from tatparya.tasks.sarcasm import clash
from tatparya.tasks.sentiment.result import Evidence
from tatparya.text.tokens import Batch

_UNSURE_FROM = 0.25
# The networks learnt from sets that are half sarcastic.
_NETWORK_SARCASTIC_FROM, _NETWORK_UNSURE_FROM = 0.55, 0.45
_MOST_EVIDENCE = 5


@dataclass(frozen=True, slots=True)
class Sarcasm:
    """`label` is sarcastic, literal or unsure, and `score` the probability of sarcasm."""

    label: str
    score: float
    evidence: list[Evidence]
    status: str


def run(
    batch: Batch, method: str | None = None, accurate: bool = False, model: str | Path | None = None
) -> list[Sarcasm]:
    statuses = batch.shared(status.statuses)
    if method:
        from tatparya.tasks.sarcasm import attention

        chances, weights = attention.read(batch, method, model)
        sarcastic, unsure = chances >= _NETWORK_SARCASTIC_FROM, chances > _NETWORK_UNSURE_FROM
        explained = statuses == status.OK
    elif model is not None:
        raise TatparyaError("a sarcasm model folder needs the method that it was trained with")
    else:
        chances, sarcastic = clash.judged(batch, accurate)
        weights = np.maximum(batch.shared(clash.cues), 0).sum(axis=1)
        explained = chances >= _UNSURE_FROM
        unsure = explained | (batch.lengths > clash.LONGEST)
    unread = statuses != status.OK
    labels = np.select([unread, sarcastic, unsure], ["unsure", "sarcastic", "unsure"], "literal")
    rows = zip(
        labels.tolist(), np.where(unread, 0, chances).tolist(), explained, statuses, strict=True
    )
    return [
        Sarcasm(label, round(chance, 4), _evidence(batch, row, weights) if explain else [], state)
        for row, (label, chance, explain, state) in enumerate(rows)
    ]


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
    labels = [r.label if r.status == status.OK else None for r in run(batch, accurate=accurate)]
    return {"sarcasm": pl.Series(labels, dtype=pl.String)}

"""What a text praises or blames: its aspect terms, each with its own polarity."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from tatparya.errors import TatparyaError
from tatparya.models.algebra import softmax
from tatparya.tasks import status
from tatparya.tasks.aspects.model import POLARITY, AspectModel, find_terms, shipped
from tatparya.tasks.aspects.result import POLARITIES, Aspect
from tatparya.tasks.aspects.spans import of_spans
from tatparya.tasks.sarcasm.clash import judged
from tatparya.tasks.sentiment import correct
from tatparya.tasks.sentiment.model import reading
from tatparya.text.tokens import Batch

__all__ = ["POLARITIES", "Aspect", "columns", "describe", "run"]

Source = AspectModel | str | Path | None


def run(
    batch: Batch,
    method: str | None = None,
    accurate: bool = False,
    spans: Sequence[Iterable[Any]] | None = None,
    model: Source = None,
) -> list[list[Aspect]]:
    """Each text's aspects in order, or one for each of its `spans`.

    A text that cannot be read has no aspects, and its spans get no polarity.
    """
    terms = None if spans is None else of_spans(batch, spans)
    found: list[list[Aspect]] = [[] for _ in batch.texts]
    if not len(batch.ids):
        return found
    own_model = model is not None
    if method == "kbert":
        from tatparya.tasks import kbert

        if isinstance(model, AspectModel):
            raise TatparyaError("kbert takes the folder that train-kbert wrote as its model")
        terms = terms or find_terms(batch, shipped(accurate).scores(batch, accurate))
        chances = kbert.polarities(batch, terms, model)
    else:
        if not isinstance(model, AspectModel):
            model = shipped(accurate) if model is None else AspectModel.load(model)
        scores = model.scores(batch, accurate)
        terms = terms or find_terms(batch, scores)
        chances = softmax(terms.means(scores[:, POLARITY]))
    corrected = np.zeros(len(chances), bool)
    if method is None and not own_model:
        # A mixed review can look sarcastic, but its praise is meant. So only praise is turned, and
        # only in a text that read as praise overall.
        sarcasm, sarcastic = judged(batch, accurate)
        mocking = correct(batch.shared(reading).probabilities, sarcasm, sarcastic)[1]
        praised = chances.argmax(axis=1) == POLARITIES.index("positive")
        chances, corrected = correct(chances, sarcasm[terms[0]], mocking[terms[0]] & praised)
    readable = (batch.shared(status.statuses) == status.OK).tolist()
    columns = [*terms[:3], chances.argmax(axis=1), chances.max(axis=1).round(3), corrected]
    for row, start, end, best, score, turned in zip(*(c.tolist() for c in columns), strict=True):
        verdict = (POLARITIES[best], score, turned) if readable[row] else (None, 0.0, False)
        found[row].append(Aspect(batch.texts[row][start:end], start, end, *verdict))
    return found


def _listed(result: Sequence[Aspect]) -> str:
    entries = (f"{' '.join(a.term.split())}: {a.polarity or 'unreadable'}" for a in result)
    return "; ".join(dict.fromkeys(entries))


def describe(result: Sequence[Aspect]) -> str:
    return _listed(result) or "no aspects"


def columns(batch: Batch, accurate: bool) -> dict[str, pl.Series]:
    fields = {"term": pl.String, "start": pl.Int64, "end": pl.Int64, "polarity": pl.String}
    found = [
        [dict(zip(fields, a, strict=False)) for a in row] for row in run(batch, None, accurate)
    ]
    return {"aspects": pl.Series(found, dtype=pl.List(pl.Struct(fields)))}

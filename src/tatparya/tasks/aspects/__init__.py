"""What a text praises or blames: its aspect terms, each with its own polarity."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.models.algebra import softmax
from tatparya.models.reading import NEGATIVE, NEUTRAL, POSITIVE, runs
from tatparya.models.runs import lists
from tatparya.notebook.frames import Layout
from tatparya.notebook.results import Parts
from tatparya.tasks import paper, status
from tatparya.tasks.aspects.model import AspectModel
from tatparya.tasks.aspects.result import POLARITIES, Aspect
from tatparya.tasks.aspects.term_spans import of_spans, of_tokens
from tatparya.tasks.reading import read
from tatparya.tasks.sarcasm import is_sarcastic
from tatparya.tasks.task import ACCURATE, METHOD, Offsets, Option, Task, is_many, one_or_many
from tatparya.text.spans import grouped
from tatparya.text.tokens import Batch

if TYPE_CHECKING:
    import polars as pl

__all__ = ["POLARITIES", "Aspect", "columns", "describe", "run"]

Source = AspectModel | str | Path | None


class _Found(NamedTuple):
    """A batch's aspects in order: each one's text, then the fields of an `Aspect`."""

    rows: np.ndarray
    term: np.ndarray
    start: np.ndarray
    end: np.ndarray
    polarity: np.ndarray
    score: np.ndarray
    corrected: np.ndarray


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
    found = _find(batch, method, accurate, spans, model)
    fields = zip(*(field.tolist() for field in found[1:]), strict=True)
    return grouped(Aspect, fields, found.rows.searchsorted(np.arange(len(batch) + 1)).tolist())


def columns(batch: Batch, accurate: bool) -> "dict[str, pl.Series]":
    import polars as pl

    from tatparya.tasks.aspects.translations import english_names

    found = _find(batch, accurate=accurate)
    schema = {"term": pl.String, "start": pl.Int64, "end": pl.Int64, "polarity": pl.String}
    fields = {name: getattr(found, name).tolist() for name in schema}
    terms = pl.DataFrame(fields, schema)
    named = terms.with_columns(term=pl.Series(english_names(fields["term"]), dtype=pl.String))
    return {
        "aspects": lists(terms.to_struct(), found.rows, len(batch)),
        "aspect_names": lists(named.to_struct(), found.rows, len(batch)),
    }


def _find(
    batch: Batch,
    method: str | None = None,
    accurate: bool = False,
    spans: Sequence[Iterable[Any]] | None = None,
    model: Source = None,
) -> _Found:
    terms = None if spans is None else of_spans(batch, spans)
    if not len(batch.ids):
        return _Found(*np.zeros((len(_Found._fields), 0), np.int64))
    readable = batch.shared(status.statuses) == status.OK
    if method == "kbert" and isinstance(model, AspectModel):
        raise TatparyaError("kbert takes the folder that train-kbert wrote as its model")
    if model is None or method == "kbert":
        reading = read(batch, accurate)
        of_terms, of_polarity = reading.head("terms"), reading.head("polarity")
    else:
        own = model if isinstance(model, AspectModel) else AspectModel.load(model)
        of_terms, of_polarity = np.hsplit(own.logits(batch, accurate), 2)
    terms = terms or of_tokens(batch, *runs(batch, of_terms, readable)[:2])
    if method == "kbert":
        probabilities = paper(method).polarities(batch, terms, model)
    else:
        probabilities = softmax(terms.means(of_polarity))
    corrected = np.zeros(len(probabilities), bool)
    if method is None and model is None:
        # What a sarcastic text seems to praise, it blames.
        corrected = is_sarcastic(batch, accurate)[terms.rows]
        corrected &= probabilities.argmax(axis=1) == POSITIVE
        probabilities[corrected] = probabilities[corrected][:, [NEGATIVE, POSITIVE, NEUTRAL]]
    readable = readable[terms.rows]
    places = zip(*(field.tolist() for field in terms[:3]), strict=True)
    return _Found(
        terms.rows,
        np.array([batch.tokens.excerpt(*place) for place in places], object),
        terms.starts,
        terms.ends,
        np.array([*POLARITIES, None], object)[np.where(readable, probabilities.argmax(axis=1), -1)],
        probabilities.max(axis=1).round(3) * readable,
        corrected & readable,
    )


def describe(result: Sequence[Aspect]) -> str:
    entries = (f"{' '.join(a.term.split())}: {a.polarity or 'unreadable'}" for a in result)
    return "; ".join(dict.fromkeys(entries)) or "no aspects"


def _cell(found: "pl.Expr") -> "pl.Expr":
    import polars as pl

    term, polarity = (pl.element().struct.field(name) for name in ("term", "polarity"))
    entry = term.str.replace_all(r"\s+", " ") + ": " + polarity.fill_null("unreadable")
    return found.list.eval(entry).list.unique(maintain_order=True).list.join("; ").replace("", None)


@one_or_many
def aspects(
    text: Any,
    spans: Iterable[Any] | None = None,
    *,
    method: str | None = None,
    accurate: bool = False,
    model: Source = None,
) -> Parts[Aspect]:
    """Say what a text praises or blames: each aspect term with its span and its own polarity.

    Parameters
    ----------
    text
        One text, or many.
    spans
        The start and end of each term to judge, in place of those that would be found. For many
        texts, a list of them for each.
    method
        kbert, in place of the default.
    accurate
        Use the teacher, for which LaBSE is fetched once.
    model
        A model from train-aspects or train-kbert.
    """
    options: dict[str, Any] = {"method": method, "accurate": accurate, "model": model}
    if spans is None:
        return TASK.apply(text, **options)
    each = list(spans) if is_many(text) and is_many(spans) else [spans]
    if not all(map(is_many, each)):
        raise TatparyaError("give a list of (start, end) spans for each text")
    return TASK.apply(text, {"spans": each}, **options)


TASK = Task(
    name="aspects",
    function=aspects,
    run=run,
    options=(
        Option("spans", list[Offsets], for_each=True),
        METHOD,
        ACCURATE,
        Option("model", Path, local=True),
    ),
    methods=("kbert",),
    describe=describe,
    layout=lambda: Layout.of(Aspect, "term", "start", "end", "polarity", "score"),
    needs=("status", "sarcasm"),
    gives=("aspects", "aspect_names"),
    columns=columns,
    cell=_cell,
)

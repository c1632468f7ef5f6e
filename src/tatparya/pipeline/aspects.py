"""The public functions for aspects."""

# mypy: disable-error-code="overload-overlap"

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import Any, TypedDict, Unpack, overload

from tatparya.errors import TatparyaError
from tatparya.notebook.lists import Parts, Results
from tatparya.pipeline.api import Texts, is_many, run_task, with_tables
from tatparya.pipeline.tasks import TASKS
from tatparya.tasks.aspects import Aspect, Source, grouping
from tatparya.tasks.aspects.model import AspectModel
from tatparya.tasks.aspects.result import Example, marked
from tatparya.tasks.aspects.scoring import polarity_accuracy, term_f1
from tatparya.text.tokens import as_text, batches

Spans = Iterable[Sequence[Any]]


class _Options(TypedDict, total=False):
    method: str | None
    accurate: bool
    model: Source


@overload
def aspects(text: str, spans: Spans | None = ..., **options: Unpack[_Options]) -> Parts[Aspect]: ...
@overload
def aspects(
    text: Texts, spans: Iterable[Spans] | None = ..., **options: Unpack[_Options]
) -> Results[list[Aspect]]: ...
@with_tables
def aspects(
    text: Any,
    spans: Any = None,
    *,
    method: str | None = None,
    accurate: bool = False,
    model: Source = None,
) -> Any:
    """The things that a text praises or blames, each with its span and its own polarity.

    `spans=[(start, end)]` names the terms; for many texts, give such a list for each.
    """
    options: dict[str, Any] = {"method": method, "accurate": accurate, "model": model}
    if spans is None:
        return run_task("aspects", text, **options)
    texts, lists = (list(text), spans) if (many := is_many(text)) else ([text], [spans])
    lists = list(lists) if is_many(lists) else []
    if len(lists) != len(texts) or not all(map(is_many, lists)):
        raise TatparyaError("give a list of (start, end) spans for each text")
    waiting = iter(lists)
    results = [
        result
        for batch in batches(texts)
        for result in TASKS["aspects"].run(batch, spans=[*islice(waiting, len(batch))], **options)
    ]
    return results if many else results[0]


def group_aspects(results: Iterable[Sequence[Aspect]]) -> list[grouping.Group]:
    """What `aspects` gave for many texts, with one group for an aspect in all its forms."""
    listed = list(results)
    if any(isinstance(result, Aspect | str) for result in listed):
        raise TatparyaError("give the aspects of many texts: a list of them for each text")
    return grouping.group(listed)


def train_aspects(
    texts: Texts, terms: Iterable[Iterable[Sequence[Any]]], *, accurate: bool = False
) -> AspectModel:
    """The shipped model, trained further. Each text's terms are `(start, end, polarity)`."""
    from tatparya.tasks.aspects.learning import train

    listed, lists = [as_text(text) for text in texts], list(terms)
    if not is_many(texts) or len(listed) != len(lists):
        raise TatparyaError("give many texts, and a list of (start, end, polarity) for each")
    examples = [
        Example(text, [_aspect(text, term) for term in own])
        for text, own in zip(listed, lists, strict=True)
    ]
    return train(examples, accurate)


def _aspect(text: str, term: Any) -> Aspect:
    if isinstance(term, Aspect):
        term = term[1:4]
    if not (isinstance(term, list | tuple) and len(term) == 3):
        raise TatparyaError(f"a term is (start, end, polarity), not {term!r}")
    return marked(text, term[:2], term[2])


def measure(examples: Sequence[Example], **options: Unpack[_Options]) -> tuple[float, float]:
    """The accuracy of polarity given the term, and the terms' F1, in percent."""
    texts = [example.text for example in examples]
    judged = aspects(texts, [example.aspects for example in examples], **options)
    return polarity_accuracy(examples, judged), term_f1(examples, aspects(texts, **options))

"""Aspects of many texts: grouping them, and learning from and measuring against labelled ones."""

from collections.abc import Iterable, Sequence
from typing import Any

from tatparya.errors import TatparyaError
from tatparya.tasks.aspects import aspects, grouping
from tatparya.tasks.aspects.model import AspectModel
from tatparya.tasks.aspects.result import Aspect, Example, marked
from tatparya.tasks.aspects.scoring import polarity_accuracy, term_f1
from tatparya.tasks.task import Texts, is_many
from tatparya.text.tokens import as_text


def group_aspects(results: Iterable[Sequence[Aspect]]) -> list[grouping.Group]:
    """What `aspects` gave for many texts, with one group for an aspect in all its forms.

    Parameters
    ----------
    results
        Each text's list of aspects.
    """
    listed = list(results)
    if any(isinstance(result, Aspect | str) for result in listed):
        raise TatparyaError("give the aspects of many texts: a list of them for each text")
    return grouping.group(listed)


def train_aspects(
    texts: Texts, terms: Iterable[Iterable[Sequence[Any]]], *, accurate: bool = False
) -> AspectModel:
    """The shipped model, trained further.

    Parameters
    ----------
    texts
        The texts to learn from.
    terms
        For each text, a list of `(start, end, polarity)`.
    accurate
        Also learn on top of the teacher, so that the model can be used with `accurate=True`.
    """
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


def measure(examples: Sequence[Example], **options: Any) -> tuple[float, float]:
    """The accuracy of polarity given the term, and the terms' F1, in percent."""
    texts = [example.text for example in examples]
    judged = aspects(texts, [example.aspects for example in examples], **options)
    return polarity_accuracy(examples, judged), term_f1(examples, aspects(texts, **options))

"""Pieces of a text, with their offsets."""

from collections.abc import Iterable
from itertools import pairwise, repeat
from operator import index
from typing import Any, NamedTuple, TypeVar

from tatparya.errors import TatparyaError
from tatparya.records import plain
from tatparya.text.rendering import render

T = TypeVar("T", bound=tuple)


class Span(NamedTuple):
    """A piece of a text: `text` is `whole[start:end]`, as a browser shows it."""

    text: str
    start: int
    end: int

    def to_dict(self) -> dict[str, Any]:
        return plain(self)


def checked_span(text: str, span: Any) -> Span:
    """A caller's pair of offsets, or anything with `start` and `end`, as a piece of `text`."""
    try:
        start, end = map(index, (span.start, span.end) if hasattr(span, "end") else span)
    except (AttributeError, TypeError, ValueError):
        start = end = 0
    if not 0 <= start < end <= len(text):
        raise TatparyaError(
            f"a span is (start, end) with 0 <= start < end <= {len(text)}, the text's length; "
            f"not {span!r:.60}"
        )
    if rendered := render(text):
        return Span(rendered.text[slice(*rendered.from_source(start, end))], start, end)
    return Span(text[start:end], start, end)


def grouped(kind: type[T], fields: Iterable[tuple[Any, ...]], bounds: list[int]) -> list[list[T]]:
    """A named tuple of this `kind` for each tuple of `fields`, in lists cut at `bounds`."""
    flat: list[Any] = list(map(tuple.__new__, repeat(kind), fields))
    return [flat[start:end] for start, end in pairwise(bounds)]

"""Spans that a caller gives."""

from operator import index
from typing import Any

from tatparya.errors import TatparyaError
from tatparya.text.tokens import Span


def checked_span(text: str, span: Any) -> Span:
    """A pair of offsets, or anything with `start` and `end`, as a piece of `text`."""
    try:
        start, end = map(index, (span.start, span.end) if hasattr(span, "end") else span)
    except (AttributeError, TypeError, ValueError):
        start = end = 0
    if not 0 <= start < end <= len(text):
        raise TatparyaError(
            f"a span is (start, end) with 0 <= start < end <= {len(text)}, the text's length; "
            f"not {span!r:.60}"
        )
    return Span(text[start:end], start, end)

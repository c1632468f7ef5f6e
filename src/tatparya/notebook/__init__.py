"""Results in a notebook and as data frames, and what they remember of their texts for that."""

from collections.abc import Iterable
from itertools import chain, islice
from typing import Any

ROWS_SHOWN, PARTS_SHOWN = 20, 60


def is_column(texts: object) -> bool:
    """Are the texts in memory, so that they can be read again?"""
    library = type(texts).__module__.partition(".")[0]
    in_array = library in ("pandas", "polars", "numpy") and hasattr(texts, "dtype")
    return isinstance(texts, list | tuple) or in_array or index_of(texts) is not None


def index_of(texts: object) -> Any:
    """A pandas column's index, or None."""
    index = getattr(texts, "index", None)
    return index if hasattr(index, "nlevels") else None


def peek(texts: Iterable[Any]) -> tuple[list[Any], Iterable[Any]]:
    """The first few texts, and all of them."""
    rest = iter(texts)
    head = list(islice(rest, ROWS_SHOWN))
    return head, texts if is_column(texts) else chain(head, rest)

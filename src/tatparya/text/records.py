"""Making very many named tuples quickly."""

import gc
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import pairwise, repeat
from typing import Any, TypeVar

T = TypeVar("T", bound=tuple)

_MANY = 5000


def grouped(kind: type[T], fields: Iterable[tuple[Any, ...]], bounds: list[int]) -> list[list[T]]:
    """A `kind` for each tuple of `fields`, in lists cut at `bounds`."""
    with _unscanned(bounds[-1]):
        flat: list[Any] = list(map(tuple.__new__, repeat(kind), fields))
        return [flat[start:end] for start, end in pairwise(bounds)]


@contextmanager
def _unscanned(count: int) -> Iterator[None]:
    """Keep the cycle collector off `count` new objects: they hold no cycles, and its passes
    over them would take longer than making them."""
    if count < _MANY or not gc.isenabled():
        yield
        return
    gc.collect(1)
    gc.disable()
    try:
        yield
    finally:
        if not gc.get_freeze_count():  # What the program has frozen must stay so.
            gc.freeze()
            gc.unfreeze()  # This files them with the oldest objects, unread.
        gc.enable()

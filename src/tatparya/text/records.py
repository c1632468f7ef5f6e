"""Making very many named tuples quickly."""

import gc
from collections.abc import Iterable
from itertools import pairwise, repeat
from typing import Any, TypeVar

T = TypeVar("T", bound=tuple)


def grouped(kind: type[T], fields: Iterable[tuple[Any, ...]], bounds: list[int]) -> list[list[T]]:
    """A `kind` for each tuple of `fields`, in lists cut at `bounds`.

    The cycle collector waits meanwhile: these hold no cycles, and its passes would double the time.
    """
    collecting = gc.isenabled()
    gc.disable()
    try:
        flat: list[Any] = list(map(tuple.__new__, repeat(kind), fields))
        return [flat[start:end] for start, end in pairwise(bounds)]
    finally:
        if collecting:
            gc.enable()

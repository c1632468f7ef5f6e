"""Sharing texts out among the cores."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import pairwise
from typing import TypeVar

import numpy as np

from tatparya import parallel
from tatparya.text.characters import lengths_of
from tatparya.text.tokens import Batch, batches, chunks

T = TypeVar("T")

# In characters. A batch works on each distinct word once, so a smaller one costs more a row,
# and two below the smallest take longer on two cores than one does on one.
_SMALLEST, _LARGEST = 1_000_000, 3_000_000
_FEW_TOKENS = 10_000


def over_batches(
    function: Callable[[Batch], T], texts: Iterable[object], threads: bool = True
) -> Iterator[T]:
    """`function` of each batch of `texts`, in order, on threads if there is enough to share."""
    if not threads:
        return map(function, batches(texts))
    return parallel.ordered(partial(_on_one_core, function), _shares(texts))


def _on_one_core(function: Callable[[Batch], T], texts: list[str]) -> T:
    batch = Batch(texts)
    if batch.starts[-1] < _FEW_TOKENS:
        return function(batch)
    from tatparya.models.blas import one_thread

    with one_thread():
        return function(batch)


def _shares(texts: Iterable[object]) -> Iterator[list[str]]:
    for chunk in chunks(texts, 2 * _LARGEST, 2 * _LARGEST):
        ends = lengths_of(chunk).cumsum()
        if (count := int(ends[-1]) // _SMALLEST) < 2:
            yield chunk
            continue
        count = min(count, parallel.threads())
        cuts = ends.searchsorted(np.arange(1, count) * ends[-1] // count).tolist()
        yield from (chunk[a:b] for a, b in pairwise([0, *cuts, len(chunk)]) if a < b)

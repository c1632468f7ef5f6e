"""Running a function over many items at once, with the results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain, islice
from typing import Any, TypeVar

from tatparya.errors import TatparyaError

T = TypeVar("T")
R = TypeVar("R")
# Like the built-in `map`: lazy, and in order.
Map = Callable[[Callable[[Any], Any], Iterable[Any]], Iterator[Any]]

# Part of the work holds Python's lock, so more threads add memory and little speed.
_MOST_THREADS = 4


def thread_limit() -> int | None:
    """`TATPARYA_THREADS`, if it is set."""
    if not (given := os.environ.get("TATPARYA_THREADS")):
        return None
    if not given.isdecimal() or not int(given):
        raise TatparyaError(f"TATPARYA_THREADS is a number of at least 1, not {given!r}")
    return int(given)


def threads() -> int:
    """How many threads to work with: the user's limit, or else one a core."""
    import polars as pl  # It knows a container's share of the cores.

    return thread_limit() or min(pl.thread_pool_size(), _MOST_THREADS)


def ordered(function: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
    """`map` on threads. It reads only a few items ahead, and one item starts no thread."""
    rest = iter(items)
    first = list(islice(rest, 2))
    count = threads() if len(first) == 2 else 1
    items = chain(_popped(first), rest)
    if count == 1:
        yield from map(function, items)
        return
    with ThreadPoolExecutor(count, "tatparya") as pool:
        yield from results_in_order((pool.submit(function, item) for item in items), count + 1)


def _popped(items: list[T]) -> Iterator[T]:
    """Each item is freed once it is used."""
    while items:
        yield items.pop(0)


def results_in_order(
    futures: Iterator[Future[R]], most_pending: int, wait: Callable[[Any], R] = Future.result
) -> Iterator[R]:
    """`wait(future)` for each. `futures` submits its work as it is read, and so is read lazily."""
    pending: deque[Future[R]] = deque()
    try:
        for future in futures:
            pending.append(future)
            if len(pending) >= most_pending:
                yield wait(pending.popleft())
        while pending:
            yield wait(pending.popleft())
    finally:
        for future in pending:
            future.cancel()

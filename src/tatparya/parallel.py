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
    if len(first) < 2 or (count := threads()) == 1:
        yield from map(function, chain(_emptied(first), rest))
        return
    with ThreadPoolExecutor(count, "tatparya") as pool:
        yield from in_order(pool.submit, function, chain(_emptied(first), rest), count + 1)


def _emptied(items: list[T]) -> Iterator[T]:
    while items:
        yield items.pop(0)


def in_order(
    submit: Callable[..., Future[R]], function: Callable[[T], R], items: Iterable[T], width: int
) -> Iterator[R]:
    """The results of `submit(function, item)`, with at most `width` items under way."""
    waiting: deque[Future[R]] = deque()
    try:
        for item in items:
            waiting.append(submit(function, item))
            if len(waiting) >= width:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        for future in waiting:
            future.cancel()

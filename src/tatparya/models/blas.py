"""Keeping the many small matrix products of the networks on one thread."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from threading import Lock

from threadpoolctl import ThreadpoolController

_pools = cache(ThreadpoolController)
_lock = Lock()
_limit = ExitStack()
_holders = 0


@contextmanager
def one_thread() -> Iterator[None]:
    """On a busy machine, threads make small products several times slower.

    The limit is the whole process's, so the first thread in sets it and the last one out lifts it.
    """
    global _holders
    with _lock:
        if not _holders:
            _limit.enter_context(_pools().limit(limits=1, user_api="blas"))
        _holders += 1
    try:
        yield
    finally:
        with _lock:
            _holders -= 1
            if not _holders:
                _limit.close()

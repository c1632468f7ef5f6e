"""Running a function over many items on a Dask cluster, with the results in order."""

import logging
import pickle
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any
from uuid import uuid4

from tatparya.errors import TatparyaError, require
from tatparya.parallel import Map, results_in_order
from tatparya.version import __version__

_CONNECT_SECONDS = 10
# Items under way for each worker thread, so that a slow item does not idle the other workers.
_PENDING_PER_THREAD = 8
_POLL_SECONDS = 2.0
# A cluster that scales from nothing starts a worker only once it has work.
_WORKER_WAIT_SECONDS = 300.0


@contextmanager
def connected(address: str | None) -> Iterator[Any]:
    """The command line's client of the scheduler at `address`, or None without an address."""
    if address is None:
        yield None
        return
    require("distributed", "dask")
    from distributed import Client

    logging.getLogger("distributed").setLevel(logging.CRITICAL)  # Faults get one line of ours.
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise TatparyaError(f"no Dask scheduler answers at {address}: {error}") from None
    with client:
        yield client


def mapper(client: Any) -> Map:
    if not hasattr(client, "nthreads"):
        raise TatparyaError(f"client is a dask.distributed.Client, not {type(client).__name__}")
    return partial(_map, client)


def _map(client: Any, function: Callable[[Any], Any], items: Iterable[Any]) -> Iterator[Any]:
    from distributed import KilledWorker
    from distributed.comm.core import CommClosedError

    futures = (
        client.submit(_PickledCall(function, item), key=f"tatparya-{uuid4().hex}") for item in items
    )
    try:
        most_pending = _PENDING_PER_THREAD * max(sum(client.nthreads().values()), 2)
        yield from results_in_order(futures, most_pending, partial(_result, client))
    except KilledWorker:
        raise TatparyaError("workers keep dying on the same work: give each more memory") from None
    except (CancelledError, CommClosedError):
        raise TatparyaError("the connection to the Dask scheduler was lost") from None


def _result(client: Any, future: Any) -> Any:
    """Dask itself would wait for ever, in silence, on a cluster that has no worker."""
    waited = 0.0
    while not future.done():
        with suppress(TimeoutError):
            future.exception(_POLL_SECONDS)
        if future.done() or client.nthreads():
            waited = 0.0
            continue
        if waited >= _WORKER_WAIT_SECONDS:
            raise TatparyaError("the Dask cluster has no workers: start some with `dask worker`")
        if not waited:
            minutes = f"{_WORKER_WAIT_SECONDS / 60:g} minutes"
            print(f"The Dask cluster has no workers. Waiting up to {minutes}.", file=sys.stderr)
        waited += _POLL_SECONDS
    return future.result()


class _PickledCall:
    """A call that only a worker unpacks: the scheduler loads no model, and no log shows a text."""

    def __init__(self, function: Callable[[Any], Any], item: Any) -> None:
        self._version = __version__
        self._call = pickle.dumps((function, item), pickle.HIGHEST_PROTOCOL)

    def __call__(self) -> Any:
        if self._version != __version__:
            raise TatparyaError(f"a worker has tatparya {__version__}, not {self._version}")
        function, item = pickle.loads(self._call)
        return function(item)

"""Running a function over many items on a Dask cluster, with the results in order."""

import logging
import pickle
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from functools import partial
from typing import Any
from uuid import uuid4

from tatparya.errors import TatparyaError
from tatparya.extras import require
from tatparya.parallel import Map, in_order
from tatparya.version import __version__

_CONNECT_SECONDS = 10
# Items under way for each worker thread, so that a slow item does not idle the other workers.
_AHEAD = 8


@contextmanager
def connected(address: str | None) -> Iterator[Any]:
    """A client of the scheduler at `address`, or None without an address."""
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

    def submit(function: Callable[[Any], Any], item: Any) -> Any:
        return client.submit(_Sealed(function, item), key=f"tatparya-{uuid4().hex}")

    try:
        width = _AHEAD * max(sum(client.nthreads().values()), 2)
        yield from in_order(submit, function, items, width)
    except KilledWorker:
        raise TatparyaError("workers keep dying on the same work: give each more memory") from None
    except (CancelledError, CommClosedError):
        raise TatparyaError("the connection to the Dask scheduler was lost") from None


class _Sealed:
    """A call that only a worker unpacks: the scheduler loads no model, and no log shows a text."""

    def __init__(self, function: Callable[[Any], Any], item: Any) -> None:
        self._version = __version__
        self._call = pickle.dumps((function, item), pickle.HIGHEST_PROTOCOL)

    def __call__(self) -> Any:
        if self._version != __version__:
            raise TatparyaError(f"a worker has tatparya {__version__}, not {self._version}")
        function, item = pickle.loads(self._call)
        return function(item)

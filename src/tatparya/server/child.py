"""What runs inside a `Worker`'s process. It needs no web library, and so starts sooner."""

import gc
import os
import signal
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import NamedTuple

from tatparya.errors import TatparyaError
from tatparya.server import trace

_NICENESS = 10
_parent: Connection | None = None
_sending = threading.Lock()


class Status(NamedTuple):
    stage: str
    done: int
    total: int | None


class Fault(Exception):
    """A call failed by our own fault. The message is where, and never quotes a text."""


def tell(stage: str, done: int, total: int | None) -> None:
    """Report progress from inside a call."""
    if _parent:
        with _sending:
            _parent.send(Status(stage, done, total))


def serve(parent: Connection) -> None:
    """Answer calls until the server closes the connection, or dies."""
    global _parent
    _parent = parent
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(200_000)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    with suppress(EOFError, OSError):
        while True:
            parent.send(_outcome(*parent.recv()))
            gc.collect()


def _outcome(call: Callable[[], object], folder: str) -> object:
    tempfile.tempdir = folder
    try:
        return call()
    except TatparyaError as error:
        return TatparyaError(str(error))
    except BaseException as error:  # A panic in polars is no Exception.
        return Fault(trace(error))

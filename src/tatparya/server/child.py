"""The other end of a `Worker`: it reads calls from its parent's pipe until that closes."""

import gc
import os
import pickle
import signal
import sys
import tempfile
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import BinaryIO

from tatparya.errors import TatparyaError
from tatparya.server.faults import trace

RESULT, NEWS, MISTAKE, FAULT = "result", "news", "mistake", "fault"
SIZE_BYTES = 8
_NICENESS = 10
_parent: BinaryIO | None = None
_sending = threading.Lock()


def tell(*news: object) -> None:
    """Report progress from inside a call."""
    _send(NEWS, news)


def _send(kind: str, value: object) -> None:
    if _parent:
        message = pickle.dumps((kind, value))
        with _sending:
            _parent.writelines([len(message).to_bytes(SIZE_BYTES), message])
            _parent.flush()


def main() -> None:
    global _parent
    _parent = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # A stray print must not reach the pipe.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    gc.set_threshold(200_000)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    with suppress(EOFError, BrokenPipeError):
        while True:
            _answer(*pickle.load(sys.stdin.buffer))
            gc.collect()


def _answer(call: Callable[[], object], folder: str) -> None:
    tempfile.tempdir = folder
    try:
        _send(RESULT, call())
    except TatparyaError as error:
        _send(MISTAKE, str(error))
    except BaseException as error:  # A panic in polars is no Exception.
        _send(FAULT, trace(error))

"""Lets the tasks of one batch share the contextual encoder's work."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

import numpy as np

_MOST_PIECES = 50_000  # 150 MB


class States:
    """The states of sequences of pieces. Once full, it takes no more."""

    def __init__(self, room: int = 0) -> None:
        self.known: dict[tuple[int, ...], np.ndarray] = {}
        self._room = room

    def keep(self, pieces: tuple[int, ...], states: np.ndarray) -> None:
        if len(pieces) <= self._room:
            self._room -= len(pieces)
            self.known[pieces] = states.copy()
            self.known[pieces].flags.writeable = False


_current: ContextVar[States | None] = ContextVar("states", default=None)


def current() -> States:
    return _current.get() or States()


@contextmanager
def encoding_once() -> Iterator[None]:
    """Within this, on this thread, the encoder reads a sequence once however many tasks ask."""
    token = _current.set(_current.get() or States(_MOST_PIECES))
    try:
        yield
    finally:
        _current.reset(token)

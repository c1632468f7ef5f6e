"""A second process for long work. A thread would slow short requests, and could not be stopped."""

import asyncio
import multiprocessing
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from tatparya.errors import TatparyaError
from tatparya.server import child, log
from tatparya.server.refusals import busy

T = TypeVar("T")
# A fork would copy the server's threads' locks, and its listening socket.
_SPAWN = multiprocessing.get_context("spawn")


class Worker:
    """Runs one call at a time, in order. The process starts on first use and keeps its models."""

    def __init__(self, most_waiting: int, what: str) -> None:
        self._room = most_waiting + 1
        self._what = what
        self._turn = asyncio.Lock()
        self._process: _Process | None = None

    @contextmanager
    def place(self) -> Iterator[None]:
        """A place in the queue, to be taken before a body is read and held while `run` runs."""
        if self._room <= 0:
            raise busy(f"{self._what} are waiting")
        self._room -= 1
        try:
            yield
        finally:
            self._room += 1

    async def run(self, call: Callable[[], T], told: Callable[..., None] | None = None) -> T:
        """`call()` in the process; `told` gets what it gives to `child.tell`.

        Cancelling ends the process. The call's temporary files are removed whatever happens.
        """
        async with self._turn:
            with TemporaryDirectory(prefix="tatparya-") as folder:
                try:
                    outcome = await self._call(call, folder, told)
                except (EOFError, OSError):
                    await self.close()
                    raise TatparyaError(
                        "the work was stopped, perhaps for want of memory"
                    ) from None
                except BaseException:
                    await self.close()
                    raise
        if isinstance(outcome, child.Fault):
            log.error("Work failed:\n%s", outcome)
            raise RuntimeError
        if isinstance(outcome, TatparyaError):
            raise outcome
        return outcome

    async def close(self) -> None:
        process, self._process = self._process, None
        if process:
            await process.kill()

    async def _call(
        self, call: Callable[[], object], folder: str, told: Callable[..., None] | None
    ) -> Any:
        if self._process and not self._process.is_alive():
            await self.close()
        process = self._process = self._process or _Process()
        await process.send((call, folder))
        while isinstance(message := await process.receive(), child.Status):
            if told:
                told(*message)
        return message


class _Process:
    """A `multiprocessing` process for asyncio. A pool could not stop one call, or tell progress."""

    def __init__(self) -> None:
        self._connection, theirs = _SPAWN.Pipe()
        self._process = _SPAWN.Process(target=child.serve, args=[theirs], daemon=True)
        with theirs:  # With our copy closed, the process's death ends any wait for it.
            self._process.start()
        self._thread = ThreadPoolExecutor(1, "tatparya-worker")

    def is_alive(self) -> bool:
        return self._process.is_alive()

    async def send(self, message: object) -> None:
        await asyncio.wrap_future(self._thread.submit(self._connection.send, message))

    async def receive(self) -> Any:
        return await asyncio.wrap_future(self._thread.submit(self._connection.recv))

    async def kill(self) -> None:
        self._process.kill()
        self._thread.submit(self._connection.close)
        ended = self._thread.submit(self._process.join)
        self._thread.shutdown(wait=False)
        await asyncio.wrap_future(ended)

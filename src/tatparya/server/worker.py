"""A second process for long work. A thread would slow short requests, and could not be stopped."""

import asyncio
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

from tatparya.errors import TatparyaError
from tatparya.server import child
from tatparya.server.faults import log
from tatparya.server.refusals import busy

T = TypeVar("T")
_START = "from tatparya.server.child import main; main()"


class Worker:
    """Runs one call at a time, in order. The process starts on first use and keeps its models."""

    def __init__(self, most_waiting: int, what: str) -> None:
        self._room = most_waiting + 1
        self._what = what
        self._turn = asyncio.Lock()
        self._process: asyncio.subprocess.Process | None = None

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
                    kind, value = await self._exchange(call, folder, told)
                except (asyncio.IncompleteReadError, ConnectionError):
                    await self.close()
                    raise TatparyaError(
                        "the work was stopped, perhaps for want of memory"
                    ) from None
                except BaseException:
                    await self.close()
                    raise
        if kind == child.FAULT:
            log.error("Work failed:\n%s", value)
            raise RuntimeError
        if kind == child.MISTAKE:
            raise TatparyaError(value)
        return value

    async def close(self) -> None:
        process, self._process = self._process, None
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            await process.communicate()

    async def _exchange(
        self, call: Callable[[], object], folder: str, told: Callable[..., None] | None
    ) -> tuple[str, Any]:
        if self._process is None or self._process.returncode is not None:
            pipe = asyncio.subprocess.PIPE
            self._process = await asyncio.create_subprocess_exec(
                sys.executable, "-P", "-c", _START, stdin=pipe, stdout=pipe
            )
        calls, answers = self._process.stdin, self._process.stdout
        assert calls and answers
        calls.write(await asyncio.to_thread(pickle.dumps, (call, folder)))
        await calls.drain()
        while True:
            size = int.from_bytes(await answers.readexactly(child.SIZE_BYTES))
            kind, value = await asyncio.to_thread(pickle.loads, await answers.readexactly(size))
            if kind != child.NEWS:
                return kind, value
            if told:
                told(*value)

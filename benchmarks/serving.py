"""Start a server on loopback, and send it single texts from this process."""

import asyncio
import json
import os
import re
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import cycle
from tempfile import TemporaryDirectory

import numpy as np

SERVE = ("-m", "tatparya", "serve", "--port", "0")
_LENGTH = re.compile(rb"content-length: (\d+)")


@dataclass(frozen=True)
class Server:
    port: int
    pid: int


@dataclass
class Load:
    seconds: float = 0
    errors: int = 0
    waits: list[float] = field(default_factory=list)

    @property
    def rate(self) -> int:
        return round(len(self.waits) / self.seconds)

    def milliseconds(self, percentile: float) -> float:
        return 1000 * float(np.percentile(self.waits, percentile))


@contextmanager
def serving(arguments: Sequence[str] = SERVE) -> Iterator[Server]:
    """Run Python with `arguments`, until it has printed its address. Its workspace is new."""
    with (
        TemporaryDirectory() as folder,
        subprocess.Popen(
            [sys.executable, *arguments],
            stderr=subprocess.PIPE,
            text=True,
            env=os.environ | {"TATPARYA_WORKSPACE": folder},
        ) as own,
    ):
        try:
            assert own.stderr
            found = (re.search(r"http://127\.0\.0\.1:(\d+)", line) for line in own.stderr)
            yield Server(int(next(filter(None, found))[1]), own.pid)
        finally:
            own.terminate()
            print(own.communicate()[1], end="", file=sys.stderr)


def load(
    server: Server,
    texts: Sequence[str],
    seconds: float,
    connections: int = 16,
    rate: float | None = None,
    path: str = "/api/sentiment",
) -> Load:
    """Each connection sends as soon as it is answered or, with a `rate`, by a timetable.

    On a timetable a wait counts from when the request was due, so a stall cannot hide itself.
    """
    head = f"POST {path} HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n".encode()
    bodies = (json.dumps({"text": text}, ensure_ascii=False).encode() for text in cycle(texts))
    found, sent = Load(), 0

    async def caller(start: float) -> None:
        nonlocal sent
        reader, writer = await asyncio.open_connection("127.0.0.1", server.port)
        while (due := start + sent / rate if rate else time.perf_counter()) < start + seconds:
            sent += 1
            body = next(bodies)
            if rate:
                await asyncio.sleep(due - time.perf_counter())
            writer.write(b"%sContent-Length: %d\r\n\r\n%s" % (head, len(body), body))
            headers = await reader.readuntil(b"\r\n\r\n")
            answer = await reader.readexactly(int(_LENGTH.findall(headers)[0]))
            found.waits.append(time.perf_counter() - due)
            found.errors += not (headers[9:12] == b"200" and answer.startswith(b'{"result":'))
        writer.close()

    async def callers() -> None:
        start = time.perf_counter()
        await asyncio.gather(*(caller(start) for _ in range(connections)))
        found.seconds = time.perf_counter() - start

    asyncio.run(callers())
    return found

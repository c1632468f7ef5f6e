"""Short requests that wait together are run as one batch, since each call has a fixed cost."""

import asyncio
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from typing import Any

from tatparya.server.refusals import busy

Run = Callable[[list[str]], Any]
_CHARACTERS_AT_ONCE = 20_000


def weight(texts: Sequence[str]) -> int:
    """The work that texts make, in characters."""
    return sum(map(len, texts)) + 40 * len(texts)


@dataclass(slots=True)
class _Request:
    texts: list[str]
    run: Run
    answer: asyncio.Future[Any]


class Gatherer:
    """One thread. Nothing waits for company: a batch is whatever came while the last one ran."""

    def __init__(self, most_waiting: int) -> None:
        self._room = most_waiting
        self._waiting: dict[Hashable, list[_Request]] = {}
        self._thread = ThreadPoolExecutor(1, "tatparya")
        self._serving: asyncio.Task[None] | None = None

    async def results(self, kind: Hashable, run: Run, texts: list[str]) -> Any:
        """`run(texts)`. Requests of one `kind` must have the same `run`, with a result a text."""
        if self._room <= 0:
            raise busy("requests are waiting")
        request = _Request(texts, run, asyncio.get_running_loop().create_future())
        self._waiting.setdefault(kind, []).append(request)
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())
        self._room -= 1
        try:
            return await request.answer
        finally:
            self._room += 1

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _serve(self) -> None:
        while self._waiting:
            requests = self._next()
            loop = asyncio.get_running_loop()
            outcomes = await loop.run_in_executor(self._thread, _outcomes, requests)
            for request, outcome in zip(requests, outcomes, strict=True):
                with suppress(asyncio.InvalidStateError):  # It was cancelled.
                    if isinstance(outcome, Exception):
                        request.answer.set_exception(outcome)
                    else:
                        request.answer.set_result(outcome)

    def _next(self) -> list[_Request]:
        """Requests of the kind that has waited longest. Any left over go to the back."""
        kind = next(iter(self._waiting))
        requests, size = self._waiting.pop(kind), 0
        for count, request in enumerate(requests):
            if size >= _CHARACTERS_AT_ONCE:
                self._waiting[kind] = requests[count:]
                return requests[:count]
            size += weight(request.texts)
        return requests


def _outcomes(requests: list[_Request]) -> list[Any]:
    """If the batch fails, each request runs alone, so that one cannot fail another."""
    try:
        results = requests[0].run([text for request in requests for text in request.texts])
    except BaseException as error:  # A panic in polars is no Exception.
        if len(requests) > 1:
            return [_outcomes([request])[0] for request in requests]
        wrapped = RuntimeError().with_traceback(error.__traceback__)
        return [error if isinstance(error, Exception) else wrapped]
    if len(requests) == 1:
        return [results]
    each = iter(results)
    return [list(islice(each, len(request.texts))) for request in requests]

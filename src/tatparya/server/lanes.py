"""Where work runs, so that nothing short waits behind anything long."""

import asyncio
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request

from tatparya.models import labse
from tatparya.server import calls
from tatparya.server.gather import Gatherer, weight
from tatparya.server.settings import Settings
from tatparya.server.worker import Worker

T = TypeVar("T")
# The characters of a short request: for the default, and for a slower method.
_SHORT, _SHORT_IF_SLOW = 5000, 1000
_MOST_WAITING_LONG = 16
ENCODER_METHODS = ("kbert", "hbtsg")


class Lanes:
    """Two threads for short requests, and a process each for long ones, previews and jobs."""

    def __init__(self, settings: Settings) -> None:
        self._resources = settings.resources
        self._default = Gatherer(settings.most_waiting_requests)
        self._slower = Gatherer(settings.most_waiting_requests // 10)
        self.long = Worker(_MOST_WAITING_LONG, "long requests")
        self.previews = Worker(settings.most_waiting_jobs, "previews")
        self.jobs = Worker(settings.most_waiting_jobs, "jobs")

    async def json(
        self, request: Request, name: str, texts: list[str], options: dict[str, Any], alone: bool
    ) -> bytes:
        """An endpoint's results as JSON. Unless `alone`, they may share another request's batch."""
        check_encoder(options.get("accurate", False) or options.get("method") in ENCODER_METHODS)
        call = (name, self._resources, options)
        extra = sum(len(str(value)) for value in options.values() if isinstance(value, list))
        slow = options.get("accurate") or options.get("method") not in (None, "default")
        if weight(texts) + extra > (_SHORT_IF_SLOW if slow else _SHORT):
            with self.long.place():
                return await while_wanted(
                    request, self.long, partial(calls.encoded_results, *call, texts)
                )
        lane = self._slower if slow or alone else self._default
        kind = object() if alone else (name, *options.items())
        return calls.encoded(await lane.results(kind, partial(calls.results, *call), texts))

    async def close(self) -> None:
        self._default.close()
        self._slower.close()
        await asyncio.gather(self.long.close(), self.previews.close(), self.jobs.close())


async def while_wanted(request: Request, worker: Worker, call: Callable[[], T]) -> T:
    """A long request's work, which stops if its caller hangs up. The body must be read."""
    work = asyncio.create_task(worker.run(call))
    hung_up = asyncio.ensure_future(request.receive())
    try:
        await asyncio.wait([work, hung_up], return_when=asyncio.FIRST_COMPLETED)
    finally:
        hung_up.cancel()
        work.cancel()
        await asyncio.wait([work])
    if work.cancelled():
        raise ClientDisconnect
    return work.result()


def has_encoder() -> bool:
    return labse.is_compiled()


def check_encoder(needed: bool) -> None:
    """Only the operator starts the download."""
    if needed and not has_encoder():
        raise HTTPException(
            409, "this needs the encoder (1.9 GB): on the server, run `tatparya models fetch labse`"
        )

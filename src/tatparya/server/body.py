"""A request's body as it arrives."""

import asyncio
from contextlib import suppress

from starlette.exceptions import HTTPException
from starlette.types import Message, Receive

_SILENCE_SECONDS = 60
_LINGER_SECONDS = 2


def too_large(limit: int) -> str:
    return f"the request is larger than the limit of {limit / 1e6:g} MB"


class Body:
    """Counts the bytes, since a chunked body states no length."""

    def __init__(self, receive: Receive, limit: int) -> None:
        self._receive = receive
        self._limit = limit
        self._size = 0
        self.is_coming = True

    async def receive(self) -> Message:
        try:
            async with asyncio.timeout(_SILENCE_SECONDS if self.is_coming else None):
                message = await self._next()
        except TimeoutError:
            raise HTTPException(408, "the body stopped arriving") from None
        self._size += len(message.get("body", b""))
        if self._size > self._limit:
            raise HTTPException(413, too_large(self._limit))
        return message

    async def discard(self) -> None:
        """Many clients read a refusal only after sending all: hanging up first would hide it."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGER_SECONDS):
                while self.is_coming:
                    await self._next()

    async def _next(self) -> Message:
        message = await self._receive()
        self.is_coming = message.get("more_body", False)
        return message

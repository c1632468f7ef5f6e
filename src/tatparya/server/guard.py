"""What every request passes first: Host, Origin, token and size. Also the headers of answers."""

import asyncio
import hmac
import re
from contextlib import suppress

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tatparya.server import APOLOGY, log, trace
from tatparya.server.refusals import refusal
from tatparya.server.settings import Settings

_SILENCE_SECONDS = 60
_LINGER_SECONDS = 2
_UPLOAD = re.compile("/api/(?:preview|jobs(?:/[^/]+/(?:files|table|model))?)")
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::\d+)?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'"
)
_HEADERS = [
    (b"content-security-policy", _POLICY.encode()),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"cross-origin-opener-policy", b"same-origin"),
]


def too_large(limit: int) -> str:
    return f"the request is larger than the limit of {limit / 1e6:g} MB"


class CountedBody:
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


class Guard:
    def __init__(self, app: ASGIApp, settings: Settings) -> None:
        self._app = app
        self._settings = settings

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers, path, settings = Headers(scope=scope), scope["path"], self._settings
        limit = settings.most_upload if _UPLOAD.fullmatch(path) else settings.most_json
        caching = (b"cache-control", b"no-store" if path.startswith("/api/") else b"no-cache")
        body, status = CountedBody(receive, limit), 0

        async def send_guarded(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                message["headers"] = [*message["headers"], *_HEADERS, caching]
            elif status >= 400 and body.is_coming and not message.get("more_body"):
                await send({**message, "more_body": True})
                await body.discard()
                message = {"type": "http.response.body"}
            await send(message)

        try:
            answer = self._refusal(headers, path, limit) or self._app
            await answer(scope, body.receive, send_guarded)
        except ClientDisconnect:
            pass
        except Exception as error:
            log.error("A request failed:\n%s", trace(error))
            if not status:
                await refusal(500, APOLOGY)(scope, receive, send_guarded)
        return None

    def _refusal(self, headers: Headers, path: str, limit: int) -> Response | None:
        host = headers.get("host", "").lower()
        named = _HOST.fullmatch(host)
        if not (named and self._settings.answers_to(named[1] or named[2])):
            return refusal(400, "the server does not answer to this host name: see --allow-host")
        is_api = path.startswith("/api/")
        own_origin = headers.get("origin") in (None, f"http://{host}", f"https://{host}")
        # A link from elsewhere may open the app, which holds nobody's data until it calls the API.
        own_site = headers.get("sec-fetch-site") in (None, "same-origin", "none")
        if not own_origin or (is_api and not own_site):
            return refusal(403, "other sites may not call this server")
        if is_api and not self._has_token(headers):
            detail = "send the server's token as the header Authorization: Bearer TOKEN"
            return refusal(401, detail, {"WWW-Authenticate": "Bearer"})
        length = headers.get("content-length", "")
        if length.isdecimal() and int(length) > limit:
            return refusal(413, too_large(limit))
        return None

    def _has_token(self, headers: Headers) -> bool:
        if self._settings.token is None:
            return True
        scheme, _, given = headers.get("authorization", "").partition(" ")
        same = hmac.compare_digest(given.strip().encode(), self._settings.token.encode())
        return same and scheme.lower() == "bearer"

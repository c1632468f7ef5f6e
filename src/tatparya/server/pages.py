"""The web app's own files, each at a fixed address."""

from collections.abc import Awaitable, Callable
from pathlib import Path

from fastapi import APIRouter, Request, Response

from tatparya.report import typefaces

_FOLDER = Path(__file__).with_name("static")
_PAGES = {"index.html": "/", "docs.html": "/docs"}
# The system's own table may call a script plain text, which a browser then refuses to run.
_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".woff2": "font/woff2",
}


def add_pages(router: APIRouter) -> None:
    for path in [*_FOLDER.iterdir(), *(face.path for face in typefaces.FACES)]:
        if path.suffix in _TYPES:
            address = _PAGES.get(path.name, f"/static/{path.name}")
            router.add_route(address, _sender(path), include_in_schema=False)


def _sender(path: Path) -> Callable[[Request], Awaitable[Response]]:
    content = path.read_bytes()

    async def send(_: Request) -> Response:
        return Response(content, media_type=_TYPES[path.suffix])

    return send

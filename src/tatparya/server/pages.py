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
    files = [*_FOLDER.iterdir(), *(face.path for face in typefaces.FACES)]
    contents = {path.name: path.read_bytes() for path in files if path.suffix in _TYPES}
    contents["fonts.css"] = typefaces.linked().encode()
    for name, content in contents.items():
        sender = _sender(content, _TYPES[Path(name).suffix])
        router.add_route(_PAGES.get(name, f"/static/{name}"), sender, include_in_schema=False)


def _sender(content: bytes, media_type: str) -> Callable[[Request], Awaitable[Response]]:
    async def send(_: Request) -> Response:
        return Response(content, media_type=media_type)

    return send

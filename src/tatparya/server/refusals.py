"""Errors as JSON with one line of `detail`, which never repeats a text."""

from collections.abc import Mapping
from typing import Any

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel
from starlette.exceptions import HTTPException

_MEANINGS = {
    400: "The body cannot be read, or the Host header names another server",
    401: "The token is missing or wrong",
    403: "Another site sent the request",
    404: "There is no such job, row or issue",
    408: "The body stopped arriving",
    409: "Not possible yet: the job has not finished, or the encoder has not been fetched",
    413: "Past a limit on size",
    422: "A mistake in the request",
    429: "Too much is waiting: try again after `Retry-After` seconds",
    507: "The workspace cannot be read or written, as on a full disk",
}


class Refusal(BaseModel):
    detail: str


RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"model": Refusal, "description": meaning} for status, meaning in _MEANINGS.items()
}


def refusal(status: int, detail: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    return JSONResponse({"detail": detail.encode(errors="replace").decode()}, status, headers)


def busy(what: str) -> HTTPException:
    return HTTPException(429, f"too many {what}: try again shortly", {"Retry-After": "2"})


def no_job() -> HTTPException:
    return HTTPException(404, "there is no such job: it was deleted, or was not saved")


async def answer(_: Request, error: Exception) -> JSONResponse:
    if isinstance(error, HTTPException):
        return refusal(error.status_code, error.detail, error.headers)
    if not isinstance(error, RequestValidationError):
        return refusal(422, str(error))
    first = error.errors()[0]
    if first["type"] == "json_invalid":
        return refusal(400, "the body is not valid JSON")
    if isinstance(error.body, bytes):
        return refusal(422, "send JSON, with the header Content-Type: application/json")
    place = ".".join(map(_field, first["loc"][1:] or first["loc"]))
    too_many = first["type"] == "too_long" and place in ("texts", "against")
    return refusal(413 if too_many else 422, f"{place}: {first['msg']}")


def _field(name: object) -> str:
    """An unknown field's name is the caller's own, and could be a text."""
    plain = str(name).isascii() and str(name).replace("_", "").isalnum() and len(str(name)) < 20
    return str(name) if plain else "a field"

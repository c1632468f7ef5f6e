"""`/api/TASK` for one text and `/api/TASK/batch` for many, made from the table of endpoints."""

from typing import Any

from fastapi import APIRouter, Request, Response

from tatparya.server.endpoints import ENDPOINTS, Endpoint
from tatparya.server.lanes import Lanes


def add_task_routes(router: APIRouter, lanes: Lanes) -> None:
    for endpoint in ENDPOINTS:
        for many in [True] if endpoint.is_collective else [False, True]:
            _add(router, lanes, endpoint, many)


def _add(router: APIRouter, lanes: Lanes, endpoint: Endpoint, many: bool) -> None:
    request_model, answer_model = endpoint.models(many)
    is_batch = many and not endpoint.is_collective

    async def answer(body: Any, request: Request) -> Response:
        options = {name: getattr(body, name) for name in endpoint.options}
        own = {name: v for name in endpoint.for_each if (v := getattr(body, name)) is not None}
        options |= own if many else {name: [value] for name, value in own.items()}
        texts = [text or "" for text in body.texts] if many else [body.text]
        found = await lanes.json(
            request, endpoint.name, texts, options, alone=bool(own) or endpoint.compares
        )
        key = b"results" if is_batch else b"result"
        content = b'{"%s":%s}' % (key, found if many else found[1:-1])
        return Response(content, media_type="application/json")

    answer.__annotations__["body"] = request_model
    router.add_api_route(
        f"/api/{endpoint.name}{'/batch' * is_batch}",
        answer,
        methods=["POST"],
        response_model=answer_model,
        name=endpoint.name.replace("-", "_") + "_batch" * is_batch,
        summary=endpoint.summary,
        tags=["batches" if is_batch else "tasks"],
    )

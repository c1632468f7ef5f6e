"""The table of endpoints: one for each task, and a few more. None has an option that is a path."""

import inspect
from dataclasses import dataclass, field
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, Field, create_model

from tatparya.notebook.frames import ROW_LINKS
from tatparya.pipeline.job import analysed
from tatparya.pipeline.own_models import LABELS_OF, Verdict
from tatparya.server.lanes import Lanes
from tatparya.server.settings import MOST_TEXTS
from tatparya.server.shapes import SenseGraph, Shape, shape_of
from tatparya.tasks import TASKS, get_task
from tatparya.tasks.task import METHOD, Offsets, Option, Task, Texts

Fields = dict[str, tuple[Any, Any]]
_EXAMPLE = "ಹತ್ತಿ ಬಟ್ಟೆ ಚೆನ್ನಾಗಿದೆ, but delivery bahut late thi"


def one_of(*names: str) -> Any:
    return Literal[names]


TaskName = one_of(*analysed())
Topics = Annotated[list[Annotated[str, Field(min_length=1, max_length=200)]], Field(max_length=100)]
_Texts = Annotated[list[str | None], Field(max_length=MOST_TEXTS, examples=[[_EXAMPLE] * 2])]
_Offsets = Annotated[
    list[Annotated[int, Field(ge=0)]],
    Field(min_length=2, max_length=2, description="Start and end, in code points"),
]
_TYPES = {Texts: _Texts, Offsets: _Offsets, list[Offsets]: list[_Offsets]}
_ACCURATE = Field(False, description="Use the contextual encoder, if it is fetched")


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


@dataclass(frozen=True)
class Endpoint:
    """`for_each` are the options of which a batch gives one for each text."""

    name: str
    summary: str
    result: Any
    options: Fields = field(default_factory=dict)
    for_each: Fields = field(default_factory=dict)
    is_collective: bool = False  # Does it give one result for all texts?

    @property
    def compares(self) -> bool:
        """Can a text's result depend on the others? Then two requests never share a batch."""
        return self.is_collective or self.name == "analyze"

    def models(self, many: bool) -> tuple[type[Body], type[BaseModel]]:
        """The request's and the answer's."""
        texts: Fields = {"texts": (_Texts, ...)} if many else {"text": (str, _example())}
        own = {
            name: (_optional(list[kind] if many else kind, default), _own(name, default, many))  # type: ignore[valid-type]
            for name, (kind, default) in self.for_each.items()
        }
        listed = many and not self.is_collective
        answer = {"results": list[self.result]} if listed else {"result": self.result}  # type: ignore[name-defined]
        title = self.name.title().replace("-", "") + "Batch" * listed
        make: Any = partial(create_model, __module__=__name__)
        return (
            make(f"{title}Request", __base__=Body, **texts, **own, **self.options),
            make(f"{title}Answer", __base__=Shape, **answer),
        )


def _example() -> Any:
    return Field(examples=[_EXAMPLE])


def _own(name: str, default: Any, many: bool) -> Any:
    """An option that each text has. Its example is the example text's first word."""
    span = [0, _EXAMPLE.index(" ")]
    return Field(examples=[[span] * 2 if many else span]) if name == "span" else default


def _optional(kind: Any, default: object) -> Any:
    return kind | None if default is None else kind


def _field(task: Task, option: Option) -> tuple[Any, Any]:
    choices = ("default", *task.methods) if option == METHOD else option.choices
    kind = one_of(*choices) if choices else _TYPES.get(option.type, option.type)
    if option.limits:
        kind = Annotated[kind, Field(ge=option.limits[0], le=option.limits[1])]
    default = ... if task.default(option) is inspect.Parameter.empty else task.default(option)
    if option.for_each:
        return kind, default
    return _optional(kind, default), Field(default, description=task.explanation(option))


def _result(task: Task) -> Any:
    """The operator's own classifier may answer in place of a shipped model."""
    return shape_of(task.result | Verdict if task.name in LABELS_OF else task.result)


def endpoint_of(task: Task) -> Endpoint:
    offered = [option for option in task.options if not option.local]
    return Endpoint(
        task.name.replace("_", "-"),
        task.summary,
        _result(task),
        {option.name: _field(task, option) for option in offered if not option.for_each},
        {option.name: _field(task, option) for option in offered if option.for_each},
        task.collective,
    )


def _analysis() -> Any:
    tasks = [task for task in map(get_task, analysed()) if not task.comparison]
    fields: dict[str, Any] = {task.name: (_result(task) | None, None) for task in tasks}
    fields["topic"] = (str | int | float | bool | None, None)
    fields |= dict.fromkeys(get_task("issues").gives, (list[str] | None, None))
    fields |= {link: (int | None, Field(None, description="A position")) for link in ROW_LINKS}
    about = "`status`, and a field for each task that ran."
    return create_model("Analysis", __base__=Shape, __doc__=about, status=(str, ...), **fields)


ENDPOINTS = [
    *(endpoint_of(task) for task in map(get_task, TASKS) if task.function),
    Endpoint(
        "sense-graphs",
        "Give the graphs that decided the senses of a text's first 50 ambiguous words.",
        list[SenseGraph],
        endpoint_of(get_task("senses")).options,
    ),
    Endpoint(
        "analyze",
        "Run several tasks at once, topics and themes among them.",
        _analysis(),
        {
            "tasks": (list[TaskName] | None, None),  # type: ignore[valid-type]
            "topics": (Topics | None, None),
            "accurate": (bool, _ACCURATE),
        },
    ),
]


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

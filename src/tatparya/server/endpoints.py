"""The table of endpoints: one for each task, and a few more. None has an option that is a path."""

from dataclasses import dataclass, field
from functools import partial
from inspect import getdoc
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, create_model

import tatparya as tp
from tatparya.pipeline.job import TABLE_TASKS
from tatparya.pipeline.tasks import TASKS
from tatparya.server import shapes
from tatparya.server.settings import MOST_TEXTS
from tatparya.tasks.senses import WIDEST_WINDOW
from tatparya.text.lists import FORMS

Fields = dict[str, tuple[Any, Any]]
_EXAMPLE = "ಹತ್ತಿ ಬಟ್ಟೆ ಚೆನ್ನಾಗಿದೆ, but delivery bahut late thi"


def one_of(*names: str) -> Any:
    return Literal[names]


TaskName = one_of(*TABLE_TASKS, "tag", "senses")
Topics = Annotated[list[Annotated[str, Field(min_length=1, max_length=200)]], Field(max_length=100)]
_Texts = Annotated[list[str | None], Field(max_length=MOST_TEXTS, examples=[[_EXAMPLE] * 2])]
_Offsets = Annotated[
    list[Annotated[int, Field(ge=0)]],
    Field(min_length=2, max_length=2, description="Start and end, in code points"),
]
_ACCURATE: Fields = {
    "accurate": (bool, Field(False, description="Use the contextual encoder, if it is fetched"))
}
_WINDOW: Fields = {"window": (Annotated[int, Field(ge=1, le=WIDEST_WINDOW)] | None, None)}
_OPTIONS: dict[str, Fields] = {
    "transliterate": {
        "to": (one_of("kn", "hi", "roman", "iso"), "kn"),
        "source": (one_of("roman", "iso") | None, None),
    },
    "tag": {"language": (one_of(*FORMS) | None, None)},
    "keywords": {"top": (Annotated[int, Field(ge=1, le=1000)], 10)},
    "senses": _WINDOW,
    "duplicates": {"against": (_Texts | None, None)},
}
_FOR_EACH: dict[str, Fields] = {"aspects": {"spans": (list[_Offsets], None)}}
_RESULTS: dict[str, Any] = {
    "language": shapes.Language,
    "transliterate": str,
    "tag": list[shapes.Token],
    "sentiment": shapes.Sentiment | shapes.Verdict,
    "sarcasm": shapes.Sarcasm | shapes.Verdict,
    "aspects": list[shapes.Aspect],
    "keywords": list[shapes.Keyword],
    "senses": list[shapes.Sense],
    "duplicates": shapes.Duplicates,
}


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


@dataclass(frozen=True)
class Endpoint:
    """`for_each` are the options of which a batch gives one for each text."""

    name: str
    result: Any
    options: Fields = field(default_factory=dict)
    for_each: Fields = field(default_factory=dict)
    about: str = ""

    @property
    def summary(self) -> str:
        about = self.about or getdoc(getattr(tp, self.name.replace("-", "_"))) or ""
        return about.partition("\n")[0]

    @property
    def is_collective(self) -> bool:
        """Does it give one result for all texts?"""
        return self.name in ("duplicates", "top-keywords")

    @property
    def compares(self) -> bool:
        """Can a text's result depend on the others? Then two requests never share a batch."""
        return self.is_collective or self.name == "analyze"

    def models(self, many: bool) -> tuple[type[Body], type[BaseModel]]:
        """The request's and the answer's."""
        texts: Fields = {"texts": (_Texts, ...)} if many else {"text": (str, _example())}
        own = {
            name: (_optional(list[kind] if many else kind, default), default)  # type: ignore[valid-type]
            for name, (kind, default) in self.for_each.items()
        }
        listed = many and not self.is_collective
        answer = {"results": list[self.result]} if listed else {"result": self.result}  # type: ignore[name-defined]
        title = self.name.title().replace("-", "") + "Batch" * listed
        make: Any = partial(create_model, __module__=__name__)
        return (
            make(f"{title}Request", __base__=Body, **texts, **own, **self.options),
            make(f"{title}Answer", __base__=shapes.Shape, **answer),
        )


def _example() -> Any:
    return Field(examples=[_EXAMPLE])


def _optional(kind: Any, default: object) -> Any:
    return kind | None if default is None else kind


def _options(task: str) -> Fields:
    method = (one_of("default", *TASKS[task].methods) | None, None)
    return _OPTIONS.get(task, {}) | {"method": method} | _ACCURATE


ENDPOINTS = [
    *(Endpoint(name, _RESULTS[name], _options(name), _FOR_EACH.get(name, {})) for name in TASKS),
    Endpoint(
        "disambiguate",
        shapes.Sense,
        _options("senses"),
        {"span": (_Offsets, ...), "candidates": (list[int | str], None)},
    ),
    Endpoint(
        "sense-graphs",
        list[shapes.SenseGraph],
        _options("senses"),
        about="The graphs that decided the senses of a text's first 50 ambiguous words.",
    ),
    Endpoint(
        "analyze",
        shapes.Analysis,
        {"tasks": (list[TaskName] | None, None), "topics": (Topics | None, None)} | _ACCURATE,  # type: ignore[valid-type]
        about="Several tasks at once, topics and themes among them.",
    ),
    Endpoint("top-keywords", list[shapes.Phrase], _options("keywords")),
    Endpoint("normalize", str),
    Endpoint("tokenize", list[shapes.Span]),
    Endpoint("sentences", list[shapes.Span]),
]

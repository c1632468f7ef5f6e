"""Results as OpenAPI describes them. Offsets count code points."""

import inspect
import operator
from collections.abc import Sequence
from functools import cache, reduce
from types import UnionType
from typing import Any, Union, get_args, get_origin

from pydantic import BaseModel, ConfigDict, Field, create_model

from tatparya.records import field_names, field_types
from tatparya.tasks.senses.result import Sense
from tatparya.text.spans import Span
from tatparya.wordnet.contents import Synset


class Shape(BaseModel):
    model_config = ConfigDict(extra="forbid")


@cache
def shape_of(kind: Any) -> Any:
    """The type of what `plain` makes of a value of this type."""
    origin, arguments = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return reduce(operator.or_, map(shape_of, arguments))
    if origin is dict:
        return dict[str, shape_of(arguments[1])]  # type: ignore[misc]
    if origin in (list, tuple, Sequence):
        return list[shape_of(arguments[0])]  # type: ignore[misc]
    if origin or not field_names(kind):
        return kind
    fields: dict[str, Any] = {name: (shape_of(own), ...) for name, own in field_types(kind).items()}
    return create_model(kind.__name__, __base__=Shape, __doc__=inspect.getdoc(kind), **fields)


SpanShape: Any = shape_of(Span)
SynsetShape: Any = shape_of(Synset)
SenseShape: Any = shape_of(Sense)


class Dot(Shape):
    """A sense of a word or, with no synset, a word of the context."""

    word: SpanShape
    synset: SynsetShape | None
    score: float
    x: int
    y: int
    radius: float
    kind: str


class Line(Shape):
    path: str = Field(description="An SVG path")
    width: float
    kind: str
    weight: float


class SenseGraph(Shape):
    """Laid out 960 wide. The first dots are the word's own senses, best first."""

    sense: SenseShape
    dots: list[Dot]
    lines: list[Line]
    hidden_edges: int
    height: int

"""What the results of several tasks share."""

from typing import Any, Literal, NamedTuple

from tatparya.records import plain

Polarity = Literal["positive", "negative", "neutral"]


class Evidence(NamedTuple):
    """Words that speak for the label, as a span of the text, and how strongly."""

    text: str
    start: int
    end: int
    weight: float

    def to_dict(self) -> dict[str, Any]:
        return plain(self)

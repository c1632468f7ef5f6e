"""The words that decided a label."""

from typing import NamedTuple


class Evidence(NamedTuple):
    """Words that speak for the label, as a span of the text, and how strongly."""

    text: str
    start: int
    end: int
    weight: float

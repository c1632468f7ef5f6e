"""The things that are compared: files, rows or entries."""

from collections.abc import Mapping
from typing import NamedTuple

# What an item holds besides its text. A name with a value, such as a DOI, may be absent from a
# copy but must not differ there. A name with no value, such as a picture's, must be in the copy.
Details = Mapping[str, str]


class Item(NamedTuple):
    """`source` is where the text came from, such as a file, and `label` its place there."""

    text: str
    source: str = ""
    label: str = ""
    details: Details = {}  # noqa: RUF012

    @property
    def name(self) -> str:
        return ": ".join(filter(None, (self.source, self.label)))

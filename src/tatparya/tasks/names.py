"""The people, places and organisations that a text names."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

import numpy as np

from tatparya.lang import word_list
from tatparya.models.reading import NAME_KINDS, runs
from tatparya.notebook.results import Parts
from tatparya.records import plain
from tatparya.tasks import status
from tatparya.tasks.reading import read
from tatparya.tasks.task import ACCURATE, Task, one_or_many
from tatparya.text.spans import grouped
from tatparya.text.tokens import Batch

_TITLES = word_list("abbreviations") & word_list("fillers")


class Name(NamedTuple):
    """`text` is whole words, with their endings."""

    text: str
    start: int
    end: int
    kind: Literal["person", "place", "organisation"]

    def to_dict(self) -> dict[str, Any]:
        return plain(self)


def run(batch: Batch, accurate: bool = False) -> list[list[Name]]:
    return _names(batch, accurate, batch.shared(status.statuses) == status.OK)


def people(text: str) -> list[Name]:
    """For masking and comparing, which must also try a text whose language is in doubt."""
    [found] = _names(Batch([text]), False, np.ones(1, bool))
    return [name for name in found if name.kind == "person"]


def _names(batch: Batch, accurate: bool, wanted: np.ndarray) -> list[list[Name]]:
    first, past, kinds = runs(batch, read(batch, accurate).head("names"), wanted)
    # A title that stands alone names nobody.
    named = (past - first > 1) | ~batch.among(_TITLES)[batch.ids[first]]
    first, past, kinds = first[named], past[named], kinds[named]
    (starts, ends), rows = batch.tokens.offsets(), batch.rows[first]
    places = np.column_stack([rows, starts[first], ends[past - 1], kinds]).tolist()
    fields = ((batch.tokens.excerpt(row, a, b), a, b, NAME_KINDS[k]) for row, a, b, k in places)
    return grouped(Name, fields, rows.searchsorted(np.arange(len(batch) + 1)).tolist())


def describe(result: Sequence[Name]) -> str:
    entries = (f"{' '.join(name.text.split())}: {name.kind}" for name in result)
    return "; ".join(dict.fromkeys(entries)) or "no names"


@one_or_many
def names(text: Any, *, accurate: bool = False) -> Parts[Name]:
    """Find the people, places and organisations that a text names.

    Parameters
    ----------
    text
        One text, or many.
    accurate
        Use the teacher, for which LaBSE is fetched once.
    """
    return TASK.apply(text, accurate=accurate)


TASK = Task(name="names", function=names, run=run, options=(ACCURATE,), describe=describe)

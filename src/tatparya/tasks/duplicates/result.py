"""What a search for copies gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import polars as pl

from tatparya.notebook.copies import Copies
from tatparya.records import Record

KINDS = ("exact", "edited", "reworded", "other script", "translated", "contained")
EXACT, EDITED, REWORDED, OTHER_SCRIPT, TRANSLATED, CONTAINED = KINDS


class Passage(NamedTuple):
    """Characters `a_start:a_end` of one text say what `b_start:b_end` of the other say."""

    a_start: int
    a_end: int
    b_start: int
    b_end: int

    def reversed(self) -> "Passage":
        return Passage(self.b_start, self.b_end, self.a_start, self.a_end)


class _Link(NamedTuple):
    a: int
    b: int
    score: float
    kind: str


class Pair(_Link, Record):
    """Two positions, how alike their texts are from 0 to 1, and the kind of likeness.

    It unpacks as those four. `passages` are the parts of the two texts that match. If `is_copy`,
    one text accounts for all of the other. If not they are only similar, and `differences` are the
    words that each has and the other lacks.
    """

    FIELDS = ("a", "b", "score", "kind", "passages", "is_copy", "differences")
    passages: tuple[Passage, ...] = ()
    is_copy: bool = False
    differences: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())

    def __new__(
        cls, a: int, b: int, score: float, kind: str, passages: Sequence[Passage] = ()
    ) -> "Pair":
        pair = super().__new__(cls, a, b, score, kind)
        pair.passages = tuple(passages)
        return pair

    def reversed(self) -> "Pair":
        passages = sorted(passage.reversed() for passage in self.passages)
        pair = Pair(self.b, self.a, self.score, self.kind, passages)
        pair.is_copy, pair.differences = self.is_copy, self.differences[::-1]
        return pair


@dataclass(frozen=True)
class Duplicates(Copies, Record):
    """Groups of similar texts, as positions in order, and the pairs that link their members.

    For each group, `keep` is the position of its fullest text (by default its first) and `stock`
    says whether that is a stock phrase, which many people write without copying. `copy_of` leads
    from each spare copy to the text that accounts for it.
    """

    groups: list[list[int]]
    pairs: list[Pair]
    keep: list[int] = field(default_factory=list)
    stock: list[bool] = field(default_factory=list)
    copy_of: dict[int, int] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if not self.keep:
            self.keep.extend(group[0] for group in self.groups)
        if not self.stock:
            self.stock.extend(False for _ in self.groups)

    def columns(self, rows: int) -> dict[str, pl.Series]:
        """For a search within `rows` texts: `duplicate_of`, `similar_to`, their kind and `stock`.

        A row that is no copy is similar to the first such row of its group.
        """
        similar: list[int | None] = [None] * rows
        kinds: list[str | None] = [None] * rows
        stock = [False] * rows
        # A row is described by its link to its original, or else to an earlier row.
        linked = {pair.a: pair.kind for pair in self.pairs if not pair.is_copy}
        linked |= {pair.b: pair.kind for pair in self.pairs if not pair.is_copy}
        for pair in self.pairs:
            if pair.is_copy:
                linked[pair.a if self.copy_of.get(pair.a) == pair.b else pair.b] = pair.kind
        for group, is_stock in zip(self.groups, self.stock, strict=True):
            first = next(row for row in group if row not in self.copy_of)
            for row in group:
                stock[row] = is_stock
                if row != first:
                    kinds[row] = linked.get(row, EDITED)
                    similar[row] = None if row in self.copy_of else first
        return {
            "duplicate_of": pl.Series(list(map(self.copy_of.get, range(rows))), dtype=pl.Int64),
            "similar_to": pl.Series(similar, dtype=pl.Int64),
            "duplicate_kind": pl.Series(kinds, dtype=pl.String),
            "stock": pl.Series(stock, dtype=pl.Boolean),
        }

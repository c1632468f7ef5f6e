"""What a search for copies gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import polars as pl

from tatparya.notebook.copies import Copies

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


class Pair(_Link):
    """Two positions, how alike their texts are from 0 to 1, and the kind of copy.

    It unpacks as those four. `passages` are the parts of the two texts that match.
    """

    passages: tuple[Passage, ...] = ()

    def __new__(
        cls, a: int, b: int, score: float, kind: str, passages: Sequence[Passage] = ()
    ) -> "Pair":
        pair = super().__new__(cls, a, b, score, kind)
        pair.passages = tuple(passages)
        return pair


@dataclass(frozen=True)
class Duplicates(Copies):
    """Groups of positions, in order, and the pairs that link each group's members.

    For each group, `keep` is the position of the copy to keep (by default its first) and `stock`
    says whether it is a short stock phrase, which many people write without copying.
    """

    groups: list[list[int]]
    pairs: list[Pair]
    keep: list[int] = field(default_factory=list)
    stock: list[bool] = field(default_factory=list)

    def __post_init__(self) -> None:
        if not self.keep:
            self.keep.extend(group[0] for group in self.groups)
        if not self.stock:
            self.stock.extend(False for _ in self.groups)

    def columns(self, rows: int) -> dict[str, pl.Series]:
        """For a search within `rows` texts: `duplicate_of`, `duplicate_kind` and `stock`.

        The first two are null for a group's first row and for a row in no group.
        """
        firsts: list[int | None] = [None] * rows
        kinds: list[str | None] = [None] * rows
        stock = [False] * rows
        # A row is described by its link to an earlier row, if it has one.
        linked = {pair.a: pair.kind for pair in self.pairs if pair.kind != EXACT}
        linked |= {pair.b: pair.kind for pair in self.pairs}
        for group, is_stock in zip(self.groups, self.stock, strict=True):
            stock[group[0]] = is_stock
            for row in group[1:]:
                firsts[row], kinds[row], stock[row] = group[0], linked.get(row, EXACT), is_stock
        return {
            "duplicate_of": pl.Series(firsts, dtype=pl.Int64),
            "duplicate_kind": pl.Series(kinds, dtype=pl.String),
            "stock": pl.Series(stock, dtype=pl.Boolean),
        }

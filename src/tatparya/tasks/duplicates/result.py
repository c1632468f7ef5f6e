"""What a search for copies gives."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.notebook import ROWS_SHOWN, frames, index_of
from tatparya.records import Record

_QUOTED = 4
KINDS = ("exact", "edited", "reworded", "other script", "translated", "contained")
EXACT, EDITED, REWORDED, OTHER_SCRIPT, TRANSLATED, CONTAINED = KINDS


@dataclass(frozen=True)
class _Origin:
    """`quotes` has, for each of the first groups, the labels and texts of its first members."""

    rows: int
    index: Any
    across: bool
    copies_index: Any
    quotes: list[list[tuple[Any, Any]]]


class Copies:
    """The base of `Duplicates`."""

    groups: list[list[int]]

    def remember(self, texts: Any, against: Any) -> None:
        """Note what a table and a drawing need of the columns that were searched."""

        def quote(at: int) -> tuple[Any, Any]:
            column, at, side = (texts, at, "") if at < rows else (against, at - rows, "against ")
            index = index_of(column)
            label, text = (at, column[at]) if index is None else (index[at], column.iloc[at])
            return f"{side}{label}", text

        rows = len(texts)
        quotes = [[*map(quote, group[:_QUOTED])] for group in self.groups[:ROWS_SHOWN]]
        across = against is not None
        origin = _Origin(
            rows, index_of(texts), across, index_of(against if across else texts), quotes
        )
        object.__setattr__(self, "_origin", origin)

    def to_polars(self: Any) -> pl.DataFrame:
        """A row a text, with the text of which it is a spare copy, or to which it is similar."""
        if not (origin := getattr(self, "_origin", None)):
            raise TatparyaError("only what `tp.duplicates` returns knows its number of texts")
        if not origin.across:
            return pl.DataFrame(self.columns(origin.rows))
        rows: list[tuple[Any, ...]] = [(None, None, None)] * origin.rows
        for pair in self.pairs:
            rows[pair.a] = (pair.b, None, pair.kind) if pair.is_copy else (None, pair.b, pair.kind)
        schema = {"duplicate_of": pl.Int64, "similar_to": pl.Int64, "duplicate_kind": pl.String}
        return pl.DataFrame(rows, schema, orient="row")

    def to_pandas(self: Any) -> Any:
        """The same, with the labels of the pandas columns that were given."""
        frame, origin = self.to_polars(), self._origin
        return frames.in_pandas(frame, origin.index, origin.copies_index)

    def __getstate__(self) -> dict[str, Any]:
        """A copy or a pickle takes no text along."""
        return {name: value for name, value in vars(self).items() if name != "_origin"}

    def _repr_html_(self: Any) -> str:
        from tatparya.notebook.drawing import copies

        bare = [[(at, "") for at in group[:_QUOTED]] for group in self.groups[:ROWS_SHOWN]]
        return copies(self, self._origin.quotes if hasattr(self, "_origin") else bare)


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
    shares: tuple[float, float] = (1.0, 1.0)  # of each text that is matched, by HBTSG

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


class Match(NamedTuple):
    """For texts `a` and `b`, of which `a` has no more words.

    Without a `kind` they are not copies, but are alike enough to share a group.
    """

    kind: str | None = None
    score: float = 0.0
    share_a: float = 0.0  # how much of `a` stands in `b`
    share_b: float = 0.0
    passages: tuple[Passage, ...] = ()


ALIKE = Match()

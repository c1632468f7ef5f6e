"""What lets groups of copies be drawn, and made into a table."""

from dataclasses import dataclass
from typing import Any

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.notebook import frames
from tatparya.notebook.source import ROWS_SHOWN, index_of

_QUOTED = 4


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

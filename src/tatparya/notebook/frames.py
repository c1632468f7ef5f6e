"""A task's results as a polars table, and such a table in pandas.

Every public function imports this module, so polars is imported only when a table is made.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol, get_args

from tatparya.errors import TatparyaError
from tatparya.records import field_types

if TYPE_CHECKING:
    import polars as pl

ROW_LINKS = ("duplicate_of", "similar_to")  # the columns that name another row


class Layout(NamedTuple):
    """The columns of a data frame with their types, and what gives a result's row."""

    schema: dict[str, Any]
    row: Callable[[Any], tuple[Any, ...]]

    @classmethod
    def of(cls, kind: Any, *names: str) -> Layout:
        """Some plain fields of a result, or all."""
        types = field_types(kind)
        schema = {name: _plain_type(types[name]) for name in names or types}
        return cls(schema, attrgetter(*schema))


def _plain_type(kind: Any) -> type:
    """Of a type that may allow None, or list its values."""
    while arguments := get_args(kind):
        kind = arguments[0]
    return kind if isinstance(kind, type) else type(kind)


class Declared(Protocol):
    """What a data frame needs of a task."""

    @property
    def name(self) -> str: ...
    @property
    def is_listed(self) -> bool: ...
    @property
    def frame_layout(self) -> Layout: ...


def of_rows(task: Declared, results: Sequence[Any]) -> pl.DataFrame:
    """A row for each result, or for each token, aspect, keyword or sense."""
    import polars as pl

    schema, row = task.frame_layout
    return pl.DataFrame(list(map(row, results)), schema, orient="row")


def of_texts(task: Declared, results: Sequence[Any]) -> pl.DataFrame:
    """A row for each text."""
    import polars as pl

    if not task.is_listed:
        return of_rows(task, results)
    records = pl.struct(*task.frame_layout.schema).alias(task.name)
    lists = exploded(task, results).group_by("row").agg(records)
    rows = pl.select(row=pl.int_range(len(results)))
    joined = rows.join(lists, on="row", how="left", maintain_order="left")
    return joined.select(pl.col(task.name).fill_null([]))


def exploded(task: Declared, results: Sequence[Any]) -> pl.DataFrame:
    """A row for each thing found, after `row`, the position of its text."""
    import polars as pl

    if not task.is_listed:
        raise TatparyaError(f"{task.name} gives one result a text, so there is nothing to explode")
    rows = pl.Series("row", [at for at, result in enumerate(results) for _ in result], pl.Int64)
    return of_rows(task, [part for result in results for part in result]).insert_column(0, rows)


def in_pandas(frame: pl.DataFrame, index: Any = None, copies_index: Any = None) -> Any:
    """The positions in `row` become labels of `index`, and links to rows of `copies_index`."""
    try:
        import pandas as pd
    except ImportError:
        raise TatparyaError("this needs pandas: run pip install pandas, or use to_polars") from None

    # polars' own conversion needs pyarrow.
    columns = {name: _cells(column) for name, column in frame.to_dict().items()}
    for link in columns.keys() & ROW_LINKS:
        firsts = frame[link].to_list()
        if copies_index is not None:
            labels = copies_index.to_list()
            firsts = [None if at is None else labels[at] for at in firsts]
        columns[link] = pd.Series(firsts, dtype=object).convert_dtypes().array
    if "row" in columns:
        rows = columns.pop("row")
        index = pd.Index(rows, name="row") if index is None else index.take(rows)
    return pd.DataFrame(columns, index=index)


def _cells(column: pl.Series) -> Any:
    return column.to_numpy(writable=True) if column.dtype.is_numeric() else column.to_list()

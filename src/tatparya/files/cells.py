"""Columns that hold each cell as it was read. One of mixed or nested cells has the Object type."""

import json
import re
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time
from typing import Any

import polars as pl

_DAMAGED = re.compile("[\ud800-\udfff]")
_PLAIN = (str, bool, int, float, date, time)


def repaired(text: str) -> str:
    return _DAMAGED.sub("\ufffd", text)


def _column_of(values: Sequence[Any]) -> pl.Series:
    """Raises UnicodeEncodeError if text is damaged."""
    kinds = set(map(type, values)) - {type(None)}
    if kinds <= {str}:
        return pl.Series(values, dtype=pl.String)
    if kinds == {date, datetime}:
        return _column_of([datetime.combine(v, time()) if type(v) is date else v for v in values])
    if kinds == {int}:
        plain = all(abs(value) < 2**63 for value in values if value)
    else:
        plain = len(kinds) == 1 and issubclass(kinds.pop(), _PLAIN)
    if plain:
        return pl.Series(values)
    "".join(value for value in values if type(value) is str).encode()  # as polars checks text
    return pl.Series(values, dtype=pl.Object)


def repaired_column(cells: Sequence[Any]) -> tuple[pl.Series, list[int]]:
    """The column, and the positions of the cells whose text was damaged."""
    try:
        return _column_of(cells), []
    except UnicodeEncodeError:
        damaged = [at for at, c in enumerate(cells) if type(c) is str and _DAMAGED.search(c)]
        return _column_of([repaired(c) if type(c) is str else c for c in cells]), damaged


def as_json(value: Any) -> str:
    return repaired(json.dumps(value, ensure_ascii=False, default=cell_text))


def cell_text(value: Any) -> str:
    if value is None:
        return ""
    if isinstance(value, bytes):
        return value.hex()
    return as_json(value) if isinstance(value, list | dict | bool) else str(value)


def unnamed(frame: pl.DataFrame) -> dict[str, pl.Series]:
    """Columns by name. Polars takes a column's own name, such as `*`, for a pattern."""
    return {column.name: column.alias("") for column in frame.get_columns()}


def as_strings(column: pl.Series) -> pl.Series:
    """Each cell as text. A missing one stays missing."""
    column, kind = column.alias(""), column.dtype
    if kind.is_nested() or kind in (pl.Object, pl.Binary, pl.Duration):
        texts = [None if value is None else cell_text(value) for value in column.to_list()]
        return pl.Series(texts, dtype=pl.String)
    if isinstance(kind, pl.Datetime):
        return column.dt.to_string("%F %T%.f" + ("%:z" if kind.time_zone else ""))
    return column.dt.to_string("%T%.f") if kind == pl.Time else column.cast(pl.String)


def distinct_names(names: Iterable[Any]) -> list[str]:
    """Column names as given; a missing one is `column_3` and a repeated one `name_2`."""
    given = [repaired(cell_text(name)) for name in names]
    taken, times, distinct = set(given), dict[str, int](), []
    for position, name in enumerate(given, 1):
        base = name if name.strip() else f"column_{position}"
        if base != name or base in times:
            name = base
            while name in taken:
                times[base] = times.get(base, 1) + 1
                name = f"{base}_{times[base]}"
        times.setdefault(base, 1)
        taken.add(name)
        distinct.append(name)
    return distinct

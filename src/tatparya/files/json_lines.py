"""A frame as JSON Lines."""

import io
import json
from itertools import groupby
from typing import Any

import polars as pl

from tatparya.files.cells import as_json, as_strings, cell_text, repaired, unnamed

_encode = json.JSONEncoder(
    ensure_ascii=False, allow_nan=False, separators=(",", ":"), default=cell_text
).encode


def json_lines(frame: pl.DataFrame) -> bytes:
    """Polars writes the columns that it can. Python writes the others, a cell at a time."""
    columns = {name: _prepared(column) for name, column in unnamed(frame).items()}
    runs = groupby(columns, key=lambda name: _is_plain(columns[name].dtype))
    parts = [_lines({name: columns[name] for name in names}, plain) for plain, names in runs]
    if len(parts) == 1:
        return parts[0]
    rows = zip(*(part.splitlines() for part in parts), strict=True)
    return b"".join([b"{%b}\n" % b",".join([cells[1:-1] for cells in row]) for row in rows])


def _lines(columns: dict[str, pl.Series], plain: bool) -> bytes:
    if plain:
        lines = io.BytesIO()
        pl.DataFrame(columns).write_ndjson(lines)
        return lines.getvalue()
    rows = zip(*(column.to_list() for column in columns.values()), strict=True)
    text = "".join([_object(dict(zip(columns, row, strict=True))) + "\n" for row in rows])
    return repaired(text).encode()


def _object(row: dict[str, object]) -> str:
    try:
        return _encode(row)
    except ValueError:  # JSON has no NaN or infinity
        return _encode(json.loads(as_json(row), parse_constant=lambda _: None))


def _prepared(column: pl.Series) -> pl.Series:
    kind = column.dtype
    return as_strings(column) if kind.is_temporal() or kind.is_decimal() else column


def _is_plain(kind: Any) -> bool:
    if isinstance(kind, pl.List):
        return _is_plain(kind.inner)
    if isinstance(kind, pl.Struct):
        return bool(kind.fields) and all(_is_plain(field.dtype) for field in kind.fields)
    words = (pl.String, pl.Categorical, pl.Enum, pl.Boolean, pl.Null)
    return kind.is_integer() or kind.is_float() or kind in words

"""A frame's rows as the XML of a sheet, made a column at a time."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from decimal import Decimal
from typing import Any

import polars as pl

from tatparya.files.cells import as_strings, cell_text
from tatparya.files.xlsx_parts import Style, letters

CELL_LENGTH = 32_767  # in UTF-16 units
_DIGITS = 15
_LINE = 17  # points, with room for vowel signs
_DAY = 86_400_000_000  # microseconds
_SERIAL_OF_1970 = 25_569
_BARRED = [*range(9), 11, 12, *range(14, 32), 0xFFFE, 0xFFFF]  # XML cannot hold these
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"} | {
    chr(point): f"_x{point:04X}_" for point in _BARRED
}


def cells(column: pl.Series, style: Style | None = None) -> Iterator[pl.Series]:
    """Each cell's XML after its address; then the same for the columns that long texts run on into.

    A value that Excel would round, or cannot hold, is written as text.
    """
    values, texts = _mixed(column) if column.dtype == pl.Object else _typed(column.alias(""), style)
    for at, piece in enumerate(_pieces(texts)):
        written = _text(piece, style)
        yield written if at or values is None else values.fill_null(written)


def rows(columns: list[pl.Series], first: int, lines: pl.Series | None = None) -> pl.DataFrame:
    """One column, of the XML of rows that are numbered from `first` and so many `lines` high."""
    height = [] if lines is None else ['" customHeight="1" ht="' + (_LINE * lines).cast(pl.String)]
    frame = pl.DataFrame({letters(at): column for at, column in enumerate(columns)})
    number = pl.col("number")
    filled = [
        pl.concat_str(pl.lit(f'<c r="{name}'), number, pl.col(name)) for name in frame.columns
    ]
    return frame.with_columns(number=(pl.int_range(pl.len()) + first).cast(pl.String)).select(
        pl.concat_str(
            pl.lit('<row r="'),
            number,
            *height,
            pl.lit('">'),
            *filled,
            pl.lit("</row>"),
            ignore_nulls=True,
        )
    )


def _text(texts: pl.Series, style: Style | None) -> pl.Series:
    cell = pl.col("text")
    escaped = cell.str.replace_all(r"_(x[0-9A-Fa-f]{4})", "_x005F_$1").str.replace_many(_ESCAPES)
    styled = f' s="{style.index}"' if style else ""
    opening = pl.lit(f'"{styled} t="inlineStr"><is><t xml:space="preserve">')
    written = pl.concat_str(opening, escaped, pl.lit("</t></is></c>"))
    return texts.to_frame("text").select(pl.when(cell != "").then(written)).to_series()


def _pieces(texts: pl.Series) -> Iterator[pl.Series]:
    while (texts.str.len_bytes() > CELL_LENGTH).any():
        cell = pl.col("text")
        # A character beyond the first plane counts twice.
        room = CELL_LENGTH - cell.str.head(CELL_LENGTH).str.count_matches(r"[\x{10000}-\x{10ffff}]")
        step = room.clip(CELL_LENGTH // 2)
        head, texts = texts.to_frame("text").select(a=cell.str.head(step), b=cell.str.slice(step))
        yield head
        if not texts.str.len_bytes().sum():
            return
    yield texts


def _typed(column: pl.Series, style: Style | None) -> tuple[pl.Series | None, pl.Series]:
    """The XML of the cells that Excel holds as numbers, and the text of the others."""
    if (found := _as_number(column)) is None:
        return None, as_strings(column)
    numbers, exact, usual = found
    exact, none = exact.fill_null(True), pl.Series([None], dtype=pl.String)
    kind = ' t="b"' if column.dtype == pl.Boolean else f' s="{(style or usual).index}"'
    values = f'"{kind}><v>' + numbers.cast(pl.String) + "</v></c>"
    if exact.all():
        return values, values.clear(len(values))
    return values.zip_with(exact, none), as_strings(column).zip_with(~exact, none)


def _as_number(column: pl.Series) -> tuple[pl.Series, pl.Series, Style] | None:
    """Excel's number for each value, whether that loses nothing, and how to show it."""
    kind, always = column.dtype, pl.repeat(True, len(column), eager=True)
    if kind == pl.Boolean:
        return column.cast(pl.UInt8), always, Style.PLAIN
    if kind.is_integer():
        return column, column.cast(pl.Float64).abs() < 10**_DIGITS, Style.WHOLE
    if kind.is_float():
        return column, column.is_finite(), Style.PLAIN
    if kind.is_decimal():
        digits = column.cast(pl.String).str.replace_all(r"\D", "").str.strip_chars_start("0")
        return column, digits.str.len_bytes() <= _DIGITS, Style.PLAIN
    if kind == pl.Time:
        return column.to_physical() / (1000 * _DAY), always, Style.TIME
    if kind == pl.Duration:
        return column.dt.total_microseconds() / _DAY, always, Style.DURATION
    if kind == pl.Date:
        return column.to_physical() + _SERIAL_OF_1970, _in_calendar(column), Style.DATE
    if isinstance(kind, pl.Datetime) and not kind.time_zone:
        return column.dt.epoch("us") / _DAY + _SERIAL_OF_1970, _in_calendar(column), Style.MOMENT
    return None


def _in_calendar(column: pl.Series) -> pl.Series:
    return column.dt.year().is_between(1901, 9999)


def _mixed(column: pl.Series) -> tuple[pl.Series, pl.Series]:
    """`_typed` for a column in which each cell has its own type."""
    by_kind: dict[type, dict[int, Any]] = defaultdict(dict)
    for row, value in enumerate(map(_holdable, column.to_list())):
        by_kind[type(value)][row] = value
    values, texts = [None] * len(column), [None] * len(column)
    for own in by_kind.values():
        for whole, part in zip(
            (values, texts), _typed(pl.Series([*own.values()]), None), strict=True
        ):
            for row, cell in zip(own, () if part is None else part.to_list(), strict=False):
                whole[row] = cell
    return pl.Series(values, dtype=pl.String), pl.Series(texts, dtype=pl.String)


def _holdable(value: Any) -> Any:
    if isinstance(value, Decimal) and len(value.as_tuple().digits) <= _DIGITS:
        return float(value)
    if type(value) is int and abs(value) < 10**_DIGITS:
        return value
    plain = type(value) in (bool, float, date, datetime, time, timedelta)
    return value if plain and getattr(value, "tzinfo", None) is None else cell_text(value)

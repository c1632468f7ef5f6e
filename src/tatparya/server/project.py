"""The files of a job as one table, with their dates, ratings and groups."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from typing import Any, NamedTuple

import polars as pl

from tatparya.errors import TatparyaError, counted
from tatparya.files.cells import as_strings, distinct_names
from tatparya.files.columns import header_words, same_name
from tatparya.files.table import Table, joined
from tatparya.lang import word_list
from tatparya.report.layout import Layout, layout
from tatparya.report.ratings import top_of
from tatparya.server.uploads import Upload, reworded

_DISTINCT, _AGREEING, _ID_LENGTH = 0.9, 0.9, 100


@dataclass(frozen=True)
class File(Upload):
    """An upload, and the columns that shape its report."""

    date: str | None = None
    date_order: str | None = None
    rating: str | None = None
    by: str | None = None

    @property
    def choices(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in FILE_CHOICES}


FILE_CHOICES = [each.name for each in fields(File) if each.name not in ("name", "content")]


class Whole(NamedTuple):
    """`ids` are what the user calls the rows: a value in a column of ids, or a row's number."""

    table: Table
    layout: Layout
    ids: pl.Series


def whole(files: Sequence[File], page: str | None) -> Whole:
    """A further file never moves the rows before it."""
    parts, seen = [], set[tuple[str, str]]()
    for file in files:
        table = file.table()
        shape = layout(table, file.date, file.date_order, file.rating, file.by, page)
        table.notes += map(reworded, shape.notes)
        if (ids := _own_ids(table)) is None:
            place = f" of {file.name}" * (len(files) > 1)
            numbers = [f"row {number}{place}" for number in table.row_numbers]
            parts.append(Whole(table, shape, pl.Series(numbers, dtype=pl.String)))
            continue
        keys = list(zip(ids, table.texts, strict=True))
        new = _unseen(keys, seen)
        seen.update(key for key in keys if key[0])
        part = Whole(table, shape, f"{ids.name} " + ids.str.head(_ID_LENGTH))
        parts.append(part if len(new) == len(keys) else _only(part, new))
    return parts[0] if len(parts) == 1 else _joined(parts)


def _unseen(keys: list[tuple[str, str]], seen: set[tuple[str, str]]) -> list[int]:
    """Exports often overlap. But where ids come again with other texts, they only number rows."""
    new = [at for at, key in enumerate(keys) if key not in seen]
    known = {own for own, _ in seen}
    overlaps = len(keys) - len(new) >= _AGREEING * sum(own in known for own, _ in keys)
    return new if overlaps else list(range(len(keys)))


def _own_ids(table: Table) -> pl.Series | None:
    for name in table.frame.columns:
        if name != table.column and header_words(name) & word_list("id_headers"):
            values = as_strings(table.frame[name]).fill_null("").alias(name)
            if values.n_unique() >= _DISTINCT * len(values):
                return values
    return None


def _only(part: Whole, rows: list[int]) -> Whole:
    table, shape, ids = part
    if not rows:
        raise TatparyaError(f"every row of {table.name} is already here")
    known = counted(len(ids) - len(rows), "row")
    table = replace(
        table,
        frame=table.frame[rows],
        row_numbers=[table.row_numbers[at] for at in rows],
        problems={new: table.problems[at] for new, at in enumerate(rows) if at in table.problems},
        notes=[*table.notes, f"{table.name} repeats the id and text of {known}, now counted once"],
    )
    days, ratings, by = (own if own is None else own[rows] for own in _columns(shape))
    return Whole(table, Layout(days, ratings, by, shape.page), ids[rows])


def _joined(parts: Sequence[Whole]) -> Whole:
    tables, shapes, ids = zip(*parts, strict=True)
    table = joined([replace(own, frame=pl.DataFrame({"": cells})) for own, _, cells in parts])
    table.frame = _stacked(tables)
    table.name = f"{tables[0].name} and {counted(len(tables) - 1, 'more file')}"
    table.notes = list(dict.fromkeys(note for own in tables for note in own.notes))
    heights = [len(own) for own in ids]
    days, ratings, by = (_filled(own, heights) for own in zip(*map(_columns, shapes), strict=True))
    if len({top_of(own.ratings) for own in shapes if own.ratings is not None}) > 1:
        ratings = None
        table.notes.append("the report uses no ratings, since the files' scales differ")
    return Whole(table, Layout(days, ratings, by, shapes[0].page), pl.concat(ids))


def _stacked(tables: Sequence[Table]) -> pl.DataFrame:
    """Every column of every file, and then each row's `file`. The texts share one column."""
    text, kinds, frames = tables[0].column, dict[str, set[pl.DataType]](), []
    for table in tables:
        others = [name for name in table.frame.columns if name != table.column]
        spelt = [next((n for n in kinds if same_name(n, name)), name) for name in others]
        names = dict(zip([table.column, *others], distinct_names([text, *spelt]), strict=True))
        frames.append(table.frame.rename(names))
        for name, kind in frames[-1].schema.items():
            kinds.setdefault(name, set()).add(kind)
    source = distinct_names([*kinds, "file"])[-1]
    for at, (table, frame) in enumerate(zip(tables, frames, strict=True)):
        mixed = {name: as_strings(frame[name]) for name in frame.columns if len(kinds[name]) > 1}
        origin = pl.repeat(table.name, len(frame), dtype=pl.String, eager=True)
        frames[at] = pl.DataFrame(frame.to_dict() | mixed | {source: origin})
    stacked = pl.concat(frames, how="diagonal").to_dict()
    return pl.DataFrame({name: stacked[name] for name in (*kinds, source)})


def _columns(shape: Layout) -> tuple[pl.Series | None, ...]:
    return shape.days, shape.ratings, None if shape.by is None else _text(shape.by)


def _text(column: pl.Series) -> pl.Series:
    return as_strings(column).alias(column.name)


def _filled(columns: Sequence[pl.Series | None], heights: list[int]) -> pl.Series | None:
    """One after another, with nulls for a file that has no such column."""
    if (first := next((own for own in columns if own is not None), None)) is None:
        return None
    sized = zip(columns, heights, strict=True)
    return pl.concat(first.clear(n) if own is None else own for own, n in sized).alias(first.name)

"""A job's findings in figures. Each counts exactly the rows that one filter gives."""

from typing import Literal

import polars as pl
from pydantic import Field

from tatparya.report.leading_issues import changes_of
from tatparya.report.leading_subjects import tallied
from tatparya.report.tallies import NEGATIVE, is_negative
from tatparya.report.trend import Trend
from tatparya.server.shapes import Shape
from tatparya.tasks.issues import HIDE
from tatparya.tasks.issues.table import SIDE_COLUMNS
from tatparya.tasks.status import OK

Direction = Literal["rising", "falling"]
_DIRECTIONS: dict[int, Direction] = {1: "rising", -1: "falling"}
_GROUPS = 200


class Ranked(Shape):
    name: str
    rows: int
    trend: Direction | None
    covers: list[str] = Field(description="The issues that a person gave this name")


class Portion(Shape):
    name: str
    rows: int
    negative: int


class Overview(Shape):
    read: int = Field(description="The rows that were not skipped")
    issues: list[Ranked]
    praise: list[Ranked]
    requests: list[Ranked]
    hidden: list[str]
    periods: list[Portion] = Field(description="In order of time")
    groups: list[Portion] = Field(description=f"The {_GROUPS} with most negative rows")


def labelled(rows: pl.DataFrame) -> pl.DataFrame:
    """The rows that were read, with the `row`, `side` and `copy` that a `Trend` takes."""
    side = pl.when(pl.col("sentiment") == NEGATIVE).then(pl.lit(NEGATIVE))
    found = rows.with_columns(
        row=pl.int_range(pl.len()),
        side=side if "sentiment" in rows else pl.lit(None, pl.String),
        copy=pl.col("duplicate_of").is_not_null() if "duplicate_of" in rows else False,
    )
    return found.filter(pl.col("status") == OK)


def overview(rows: pl.DataFrame, names: dict[str, str]) -> Overview:
    """`rows` are those of a `Listing`."""
    read, covered = labelled(rows), dict[str, list[str]]()
    for source, name in sorted(names.items()):
        if source != name:
            covered.setdefault(name, []).append(source)
    trend = Trend(read, rows["date"]) if "date" in rows else None
    periods = {each.name: each for each in _portions(read, "period")}
    return Overview(
        read=read.height,
        **{column: _ranked(read, column, trend, covered) for column in SIDE_COLUMNS.values()},
        hidden=covered.get(HIDE, []),
        periods=[
            periods.get(name) or Portion(name=name, rows=0, negative=0)
            for name, _, _ in (trend.periods if trend else ())
        ],
        groups=_portions(read, "group"),
    )


def _ranked(
    read: pl.DataFrame, column: str, trend: Trend | None, covered: dict[str, list[str]]
) -> list[Ranked]:
    if column not in read:
        return []
    lines = read.select("row", "copy", name=column).explode("name", empty_as_null=False)
    lines, found = lines.drop_nulls("name"), []
    changes = changes_of(lines, trend)
    for name, count, _ in tallied(lines).iter_rows():
        direction = change.direction if (change := changes.get(name)) else 0
        moving = _DIRECTIONS.get(direction)
        found.append(Ranked(name=name, rows=count, trend=moving, covers=covered.get(name, [])))
    return found


def _portions(read: pl.DataFrame, column: str) -> list[Portion]:
    if column not in read:
        return []
    counts = read.group_by(name=column).agg(rows=pl.len(), negative=is_negative.sum())
    counts = counts.drop_nulls().sort("negative", "rows", "name", descending=[True, True, False])
    return [Portion(**each) for each in counts.head(_GROUPS).iter_rows(named=True)]

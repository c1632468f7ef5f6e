"""`--rating`: the mean rating, what each issue costs of it, and where rating and text disagree."""

from typing import cast

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.files.cells import as_strings
from tatparya.report.dates import ASCII_DIGITS
from tatparya.report.tallies import NEGATIVE, POSITIVE, Tallies

_SCALES = (5, 10)
_WORDS = {word: str(n) for n, word in enumerate(("one", "two", "three", "four", "five"), 1)}
_STRAY = 0.02  # the share of numbers that may lie off the scale
_LOW, _HIGH = 0.4, 0.8  # of the top of the scale
_NUMBER = r"^\D{0,12}?(-?\d+(?:[.,]\d+)?)(?:\D|$)"


def ratings(column: pl.Series) -> pl.Series:
    """Each cell's rating, or null: `4`, `4.5`, `4/5`, `4 stars`, `FOUR` and `★★★★☆` are read."""
    cells = as_strings(column).str.head(100).str.to_lowercase().str.replace_many(ASCII_DIGITS)
    cells = cells.replace(_WORDS)
    numbers = cells.str.extract(_NUMBER).str.replace(",", ".").cast(pl.Float64, strict=False)
    numbers = numbers.fill_null(cells.str.count_matches("[★⭐]").replace(0, None))
    for top in _SCALES:
        # On a scale of five, a zero stands for no rating.
        inside = numbers.is_between(0, top)
        if numbers.count() and inside.sum() >= (1 - _STRAY) * numbers.count():
            found = numbers.set(~(inside & ((numbers > 0) | (top > 5))).fill_null(False), None)
            if found.count():
                return found
    raise TatparyaError(f"the column {column.name!r} has no ratings from 1 to 5, or from 0 to 10")


def top_of(column: pl.Series) -> int:
    """The highest rating of the scale."""
    return next(top for top in _SCALES if cast(float, column.max()) <= top)


class Ratings:
    """The ratings of the rows that were analysed."""

    def __init__(self, tallies: Tallies, column: pl.Series) -> None:
        self.column = column.name
        self.top = top_of(column)
        self.rows = tallies.read.with_columns(rating=column.gather(tallies.read["row"]))
        self.rows = self.rows.drop_nulls("rating")
        self.mean = cast(float | None, self.rows["rating"].mean())

    def untroubled(self, complaints: pl.DataFrame) -> float | None:
        """The mean rating of the rows that state no issue."""
        return cast(float | None, self.rows.join(complaints, "row", "anti")["rating"].mean())

    def costs(self, complaints: pl.DataFrame) -> dict[str, tuple[float, float | None]]:
        """For each issue: the mean rating of its rows, and what it takes from the mean of all.

        A row's shortfall from the `untroubled` mean is shared evenly among its issues.
        """
        lines = complaints.select("row", "name").join(self.rows.select("row", "rating"), "row")
        shortfall = pl.lit(self.untroubled(complaints), pl.Float64) - pl.col("rating")
        lines = lines.with_columns(cost=shortfall / pl.len().over("row") / self.rows.height)
        cost = pl.when(pl.col("cost").count() > 0).then(pl.col("cost").sum())
        found = lines.group_by("name").agg(pl.col("rating").mean(), cost=cost)
        return {name: (rating, cost) for name, rating, cost in found.iter_rows()}

    def disagreeing(self, side: str) -> pl.DataFrame:
        """The rows of a side whose rating is at the other end."""
        share = pl.col("rating") / self.top
        other_end = {NEGATIVE: share >= _HIGH, POSITIVE: share <= _LOW}[side]
        return self.rows.filter(other_end, side=side)

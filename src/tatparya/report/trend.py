"""`--date`: how many rows each period has, and how many of them are negative."""

from dataclasses import dataclass
from datetime import date, timedelta
from itertools import pairwise
from typing import NamedTuple, cast

import polars as pl

from tatparya.report.dates import spelt
from tatparya.report.tallies import SHARE_COUNTS, Share, Tallies, shares

_STEPS = {"day": "1d", "week": "1w", "month": "1mo", "quarter": "1q", "year": "1y"}
_MOST_PERIODS, _FEWEST_PERIODS = 36, 3
_ROWS_A_PERIOD = 10
# A date further than this from the middle half of the dates is a slip, or a stand-in for none.
_REACH, _LEAST_REACH = 20, timedelta(days=3 * 365)


class Period(NamedTuple):
    name: str
    tick: str
    share: Share


@dataclass(frozen=True)
class Trend:
    """`before` and `after` lie on either side of `middle`, and leave copies out.

    `change` is 1 for a clear rise and -1 for a clear fall; `apparent` is the same with copies.
    """

    unit: str
    periods: list[Period]
    first: str
    last: str
    undated: int
    stray: int
    middle: str
    before: Share
    after: Share
    apparent: int = 0

    @property
    def change(self) -> int:
        return self.after.against(self.before)


def trend(tallies: Tallies, days: pl.Series) -> Trend:
    rows = tallies.read.select("side", "copy", day=days.gather(tallies.read["row"]))
    dated = rows.drop_nulls("day")
    if dated.is_empty():
        return Trend("day", [], "", "", rows.height, 0, "", Share(0, 0), Share(0, 0))
    ordered = dated["day"].sort()
    low, high = (ordered[(len(ordered) * quarter) // 4] for quarter in (1, 3))
    reach = min(max(_REACH * (high - low), _LEAST_REACH), low - date.min, date.max - high)
    kept = dated.filter(pl.col("day").is_between(low - reach, high + reach))
    unit, starts = _periods(kept["day"])
    counts = kept.group_by(pl.col("day").dt.truncate(_STEPS[unit])).agg(**SHARE_COUNTS)
    counts = starts.to_frame("day").join(counts, "day", how="left", maintain_order="left")
    counts = counts.fill_null(0)
    periods = [Period(*_names(c["day"], unit), shares(c)[0]) for c in counts.iter_rows(named=True)]
    halfway = (counts["own"].cum_sum() - counts["own"].sum() / 2).abs().arg_min() or 0
    middle = min(halfway + 1, counts.height - 1)
    before, after = (
        shares(half.drop("day").sum().row(0, named=True))
        for half in (counts.head(middle), counts.slice(middle))
    )
    first, last = (spelt(cast(date, day)) for day in (kept["day"].min(), kept["day"].max()))
    undated, stray = rows.height - dated.height, dated.height - kept.height
    halves = spelt(starts[middle]), before[1], after[1], after[0].against(before[0])
    return Trend(unit, periods, first, last, undated, stray, *halves)


def _periods(days: pl.Series) -> tuple[str, pl.Series]:
    """The finest unit that gives a readable chart, and the day on which each period starts."""
    distinct, units = days.unique().sort(), list(_STEPS)
    for whole in ("month", "year"):  # The column may name no finer unit.
        if (distinct.dt.truncate(_STEPS[whole]) == distinct).all() and len(distinct) > 1:
            units = units[units.index(whole) :]
    choices = []
    for unit in units:
        ends = distinct.dt.truncate(_STEPS[unit])
        choices.append((unit, pl.date_range(ends[0], ends[-1], _STEPS[unit], eager=True)))
    for (unit, starts), (_, coarser) in pairwise(choices):
        full = len(days) >= _ROWS_A_PERIOD * len(starts) or len(coarser) < _FEWEST_PERIODS
        if len(starts) <= _MOST_PERIODS and full:
            return unit, starts
    return choices[-1]


def _names(start: date, unit: str) -> tuple[str, str]:
    """A period's name in full, and as the chart's axis has it."""
    if unit in ("day", "week"):
        return f"{'week of ' * (unit == 'week')}{spelt(start)}", f"{start.day} {start:%b}"
    within = {"month": f"{start:%b} ", "quarter": f"Q{(start.month + 2) // 3} ", "year": ""}[unit]
    return (name := f"{within}{start.year}"), name

"""`--date`: the rows of each period, and what has lately risen or fallen among them."""

from datetime import date, timedelta
from itertools import pairwise, product
from typing import NamedTuple, cast

import numpy as np
import polars as pl
from scipy.special import bdtr

from tatparya.report.dates import spelt
from tatparya.report.tallies import RISK, Share, is_negative

_STEPS = {"day": "1d", "week": "1w", "month": "1mo", "quarter": "1q", "year": "1y"}
_MOST_PERIODS, _FEWEST_PERIODS = 36, 3
_ROWS_A_PERIOD = 10
# A date further than this from the middle half of the dates is a slip, or a stand-in for none.
_REACH, _LEAST_REACH = 20, timedelta(days=3 * 365)
_EARLIER = 4  # The last periods are tested against up to so many times as many before them.
_NOTICEABLE = 1.2  # a ratio of rates


class Period(NamedTuple):
    name: str
    tick: str
    share: Share


class Change(NamedTuple):
    """The rows from `since` on, against those from `start` until then. Copies are left out.

    `by_share` and `by_count` are 1 for a rise, -1 for a fall and else 0. One of them has passed
    the corrected test. `rates` are the rows in a period, before and after.
    """

    start: str
    since: str
    before: Share
    after: Share
    rates: tuple[float, float]
    by_share: int
    by_count: int
    is_new: bool

    @property
    def direction(self) -> int:
        """Not 0 only if share and count agree: fewer compliments are not more complaints."""
        return self.by_share if self.by_share == self.by_count else 0


class Trend:
    """`undated` rows have no readable date, and `stray` ones lie years away from the rest."""

    def __init__(self, read: pl.DataFrame, days: pl.Series) -> None:
        """`read` is as in `Tallies`."""
        rows = read.select("row", "side", "copy", day=days.gather(read["row"]))
        dated = rows.drop_nulls("day")
        kept = _near_the_rest(dated)
        self.column = days.name
        self.undated, self.stray = rows.height - dated.height, dated.height - kept.height
        self.unit, self.first, self.last, self.periods = "day", "", "", list[Period]()
        self.negative: Change | None = None
        if kept.is_empty():
            return
        first, last = (cast(date, day) for day in (kept["day"].min(), kept["day"].max()))
        self.first, self.last = spelt(first), spelt(last)
        self.unit, self._starts = _periods(kept["day"])
        self._rows = kept.with_columns(period=self._starts.search_sorted(kept["day"], "right") - 1)
        self._lengths = _lengths(kept["day"], self._starts, self.unit)
        negative = kept.filter(is_negative)["row"]
        shares = map(Share, self.counts(negative).tolist(), self.counts(kept["row"]).tolist())
        self.periods = [
            Period(*_names(start, self.unit), share)
            for start, share in zip(self._starts, shares, strict=True)
        ]
        self._wholes = self.counts(kept["row"], copies=False)
        self.negative = self.change(negative)

    def names(self, count: int) -> pl.Series:
        """The period of each of the table's `count` rows, if it has one."""
        found = pl.repeat(None, count, dtype=pl.String, eager=True)
        if not self.periods:
            return found
        names = pl.Series([period.name for period in self.periods])
        return found.scatter(self._rows["row"], names.gather(self._rows["period"]))

    def counts(self, rows: pl.Series, copies: bool = True) -> np.ndarray:
        """How many of `rows` each period has."""
        own = self._rows.filter(pl.col("row").is_in(rows.implode()), ~pl.col("copy") | copies)
        return np.bincount(own["period"], minlength=len(self._starts))

    def change(self, rows: pl.Series, comparisons: int = 1) -> Change | None:
        """The latest clear change in how many rows are among `rows`, of `comparisons` such sets."""
        parts = self.counts(rows, copies=False)
        sizes = range(1, len(parts) - len(parts) // 3)
        # Each size has two tests, in two directions.
        limit = RISK / 4 / comparisons / max(len(sizes), 1)
        for size, sign in product(sizes, (1, -1)):
            if self._p_value(parts, size, sign) < limit and self._lasts(parts, size, sign):
                clearest = min(sizes, key=lambda size: self._p_value(parts, size, sign))
                return self._change(parts, clearest)
        return None

    def _p_value(self, parts: np.ndarray, size: int, sign: int) -> float:
        return min(self._by_share(parts, size, sign), self._by_count(parts, size, sign))

    def _split(self, values: np.ndarray, size: int) -> tuple[int, int]:
        return values[-(1 + _EARLIER) * size : -size].sum().item(), values[-size:].sum().item()

    def _shares(self, parts: np.ndarray, size: int) -> tuple[Share, Share]:
        before, after = map(Share, self._split(parts, size), self._split(self._wholes, size))
        return before, after

    def _by_share(self, parts: np.ndarray, size: int, sign: int) -> float:
        higher, lower = self._shares(parts, size)[::-sign]
        return higher.p_value(lower)

    def _by_count(self, parts: np.ndarray, size: int, sign: int) -> float:
        """The chance of so few on the lower side, if rows come at a steady rate."""
        counts, lengths = (self._split(each, size)[::sign] for each in (parts, self._lengths))
        return float(bdtr(counts[0], sum(counts), lengths[0] / sum(lengths)))

    def _lasts(self, parts: np.ndarray, size: int, sign: int) -> bool:
        """A change is over if the last period has clearly turned back."""
        return size == 1 or self._by_share(parts, 1, -sign) > RISK

    def _change(self, parts: np.ndarray, size: int) -> Change:
        by_share = sum(each for each in (1, -1) if self._by_share(parts, size, each) < RISK / 2)
        before, after = self._shares(parts, size)
        lengths = self._split(self._lengths, size)
        early, late = before.part / lengths[0], after.part / lengths[1]
        by_count = int(late > _NOTICEABLE * early) - int(early > _NOTICEABLE * late)
        start, since = (self._starts[max(len(parts) - n * size, 0)] for n in (1 + _EARLIER, 1))
        is_new = not parts[:-size].any()
        return Change(
            spelt(start), spelt(since), before, after, (early, late), by_share, by_count, is_new
        )


def _near_the_rest(dated: pl.DataFrame) -> pl.DataFrame:
    if dated.is_empty():
        return dated
    ordered = dated["day"].sort()
    low, high = (ordered[(len(ordered) * quarter) // 4] for quarter in (1, 3))
    reach = min(max(_REACH * (high - low), _LEAST_REACH), low - date.min, date.max - high)
    return dated.filter(pl.col("day").is_between(low - reach, high + reach))


def _lengths(days: pl.Series, starts: pl.Series, unit: str) -> np.ndarray:
    """The share of each period that the dates cover."""
    if days.is_in(starts.implode()).all():  # They name whole periods.
        return np.ones(len(starts))
    edges = pl.concat([starts, starts.tail(1).dt.offset_by(_STEPS[unit])]).to_physical().to_numpy()
    numbers = days.to_physical().to_numpy()
    return np.diff(edges.clip(numbers.min(), numbers.max() + 1)) / np.diff(edges)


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

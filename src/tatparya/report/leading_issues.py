"""The ranked issues of a report, each with its trend, its worst branch and its cost in stars."""

from dataclasses import dataclass

import polars as pl

from tatparya.report.comparison import worst_for
from tatparya.report.leading_subjects import Subject, leading, named, tallied
from tatparya.report.ratings import Ratings
from tatparya.report.tallies import NEGATIVE, NEUTRAL, POSITIVE, is_negative
from tatparya.report.trend import Change, Trend
from tatparya.report.typical import QuotePicker

_COMPLAINTS, _OTHERS, _RISING = 12, 5, 5
# Shares of the rows. Rarer praise, in a file of complaints, is mostly misread.
_LEAST_PRAISE, _LEAST_REQUESTS = 0.01, 0.002
_TESTED, _FEWEST_TESTED = 60, 4  # issues, and the rows of each


@dataclass
class Issues:
    """`complaints` are the leading ones of `total`, and any smaller that are among the `rising`.

    `stating` rows state an issue, and `venting` ones are negative without one.
    """

    complaints: list[Subject]
    rising: list[Subject]
    praise: list[Subject]
    requests: list[Subject]
    total: int
    stating: int
    venting: int
    untroubled: float | None


def leading_issues(
    picker: QuotePicker, trend: Trend | None, ratings: Ratings | None, keys: pl.Series | None
) -> Issues | None:
    """`keys` are the rows' branches."""
    tallies = picker.tallies
    if tallies.issues.is_empty():
        return None
    lines = named(tallies.issues, NEGATIVE)
    ranked = tallied(lines)
    rows = {name: own["row"] for (name,), own in lines.group_by("name")}
    changes = changes_of(lines, trend)
    rising = [name for name, change in changes.items() if change and change.direction > 0]
    shown = {*ranked["name"].head(_COMPLAINTS), *rising[:_RISING]}
    own = lines.filter(pl.col("name").is_in(list(shown)))
    complaints = leading(picker, own, NEGATIVE, len(shown), "issues", 2)
    costs = ratings.costs(lines) if ratings else {}
    for issue in complaints:
        issue.change = changes.get(issue.key)
        issue.rating, issue.cost = costs.get(issue.key, (None, None))
        if trend and trend.periods:
            issue.course = trend.counts(rows[issue.key]).tolist()
        if keys is not None:
            issue.worst = worst_for(tallies, keys, rows[issue.key], len(complaints))
    return Issues(
        complaints,
        [issue for issue in complaints if issue.key in rising],
        _common(picker, POSITIVE, _LEAST_PRAISE),
        _common(picker, NEUTRAL, _LEAST_REQUESTS),
        ranked.height,
        lines["row"].n_unique(),
        tallies.read.filter(is_negative).join(lines, "row", "anti").height,
        ratings.untroubled(lines) if ratings else None,
    )


def changes_of(lines: pl.DataFrame, trend: Trend | None) -> dict[str, Change | None]:
    """For each of the commoner issues in `lines`."""
    if not (trend and trend.periods):
        return {}
    tested = tallied(lines).filter(pl.col("own") >= _FEWEST_TESTED)["name"].head(_TESTED)
    return {name: trend.change(lines.filter(name=name)["row"], len(tested)) for name in tested}


def _common(picker: QuotePicker, side: str, least: float) -> list[Subject]:
    lines = named(picker.tallies.issues, side)
    lines = lines.filter(pl.len().over("name") >= least * picker.tallies.read.height)
    return leading(picker, lines, side, _OTHERS, "issues")

"""A job's findings in the shapes that the report and the workbook's sheets count in."""

from collections.abc import Sequence
from functools import cached_property
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy.special import gammaln

from tatparya.pipeline.job import Findings
from tatparya.report.masking import masked_name
from tatparya.report.quotes import shortened
from tatparya.tasks import status
from tatparya.tasks.issues import table
from tatparya.tasks.sentiment import LABELS

RISK = 0.05
_FEWEST = 5  # rows on each side of a comparison
NEGATIVE, POSITIVE, NEUTRAL = SIDES = ("negative", "positive", "neutral")
SIDE_OF = {"complaint": NEGATIVE, "praise": POSITIVE, "request": NEUTRAL}
_LIGHT = ("language", "sentiment", "sentiment_score", "unsure", "sarcasm", "topic")

is_negative = pl.col("side").eq_missing(NEGATIVE)
is_own = ~pl.col("copy")
# The counts that `shares` takes.
SHARE_COUNTS = {
    "negative": is_negative.sum(),
    "rows": pl.len(),
    "own_negative": (is_negative & is_own).sum(),
    "own": is_own.sum(),
}


class Share(NamedTuple):
    """A share of some rows."""

    part: int
    whole: int

    @property
    def value(self) -> float:
        return self.part / self.whole if self.whole else 0

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval."""
        z = NormalDist().inv_cdf(1 - RISK / 2)
        centre = (self.part + z * z / 2) / (self.whole + z * z)
        reach = z * sqrt(self.part * (1 - self.value) + z * z / 4) / (self.whole + z * z)
        return (centre - reach if self.part else 0), (centre + reach if self.value < 1 else 1)

    def without(self, other: "Share") -> "Share":
        return Share(self.part - other.part, self.whole - other.whole)

    def p_value(self, other: "Share") -> float:
        """Fisher's exact test: the chance of a share this much higher, if the two do not differ."""
        both = self.part + other.part
        own = np.arange(self.part, min(both, self.whole) + 1)
        ways = _log_choose(self.whole, own) + _log_choose(other.whole, both - own)
        return float(np.exp(ways - _log_choose(self.whole + other.whole, both)).sum())

    def against(self, other: "Share", comparisons: int = 1) -> int:
        """1 if this is clearly the higher, -1 if clearly the lower, and else 0.

        The test has Bonferroni's correction for the `comparisons` made.
        """
        if min(self.whole, other.whole) < _FEWEST:
            return 0
        sign = 1 if self.value > other.value else -1
        higher, lower = (self, other)[::sign]
        return sign * (higher.p_value(lower) < RISK / 2 / comparisons)


def _log_choose(count: int, chosen: np.ndarray | int) -> np.ndarray:
    return gammaln(count + 1) - gammaln(chosen + 1) - gammaln(count - chosen + 1)


def shares(counts: dict[str, int]) -> tuple[Share, Share]:
    """The negative share of all rows, and of those that are no copies."""
    return Share(counts["negative"], counts["rows"]), Share(counts["own_negative"], counts["own"])


class Tallies:
    """`names` are the rows' numbers, or the names of a folder's files."""

    def __init__(self, findings: Findings, names: Sequence[str] | Sequence[int]) -> None:
        self.job, self.rows, self.names = findings.job, findings.rows, names
        self.unit = "row" if isinstance(names, range) else "file"

    def has(self, column: str) -> bool:
        return column in self.rows.columns

    def place(self, row: int) -> str:
        """What a page calls a row, without its unit."""
        return (
            str(self.names[row])
            if self.unit == "row"
            else shortened(masked_name(str(self.names[row])))
        )

    def source(self, row: int) -> str:
        return f"row {self.place(row)}" if self.unit == "row" else self.place(row)

    def texts(self, rows: Sequence[int] | pl.Series) -> list[str]:
        return [self.rows["text"][row] for row in rows]

    @cached_property
    def labels(self) -> dict[str, str | None]:
        """Each sentiment label, with the side that it stands for. A user's own may have none."""
        if not self.has("sentiment"):
            return {}
        own = self.job.own.get("sentiment")
        sides = {name: side for side in SIDES for name in (side, side[:3])}
        found = {label: sides.get(label.lower()) for label in (own.labels if own else LABELS)}
        order = [NEGATIVE, NEUTRAL, None, POSITIVE]
        return dict(sorted(found.items(), key=lambda item: order.index(item[1])))

    @property
    def has_sides(self) -> bool:
        return NEGATIVE in self.labels.values()

    @cached_property
    def read(self) -> pl.DataFrame:
        """The rows that were analysed: `row`, `side`, `copy`, and the columns that hold labels."""
        side, copy = pl.lit(None, pl.String), pl.lit(False)
        if self.labels:
            side = pl.col("sentiment").replace_strict(
                self.labels, default=None, return_dtype=pl.String
            )
        if self.has("duplicate_of"):
            copy = pl.col("duplicate_of").is_not_null()
        light = self.rows.select("status", *filter(self.has, _LIGHT), side=side, copy=copy)
        return light.with_row_index("row").filter(pl.col("status") == status.OK)

    def listed(self, column: str) -> pl.DataFrame:
        """A line for each item in a column of lists: `row`, `copy` and the item."""
        items = self.rows[column].gather(self.read["row"])
        lines = self.read.select("row", "copy").with_columns(items)
        return lines.explode(column, empty_as_null=False).drop_nulls(column)

    @cached_property
    def themes(self) -> pl.DataFrame:
        """A line for each row with a theme: `row`, `copy`, `name` and `side`."""
        return self.read.select("row", "copy", "side", name="topic").drop_nulls("name")

    @cached_property
    def aspects(self) -> pl.DataFrame:
        """The same for each aspect of a row and side, with its `term`, `start` and `end`."""
        lines = self.listed("aspects").unnest("aspects").rename({"polarity": "side"})
        lines = lines.with_columns(name=self.listed("aspect_names")["aspect_names"].struct["term"])
        term = pl.col("term").str.to_lowercase().str.replace_all(r"\s+", " ")
        lines = lines.drop_nulls("side").with_columns(term, pl.col("side").cast(pl.String))
        return lines.unique(["row", "name", "side"], keep="first", maintain_order=True)

    @cached_property
    def issues(self) -> pl.DataFrame:
        """The same for each issue, praise and request of a row, with the `words` that state it."""
        side = pl.col("side").replace_strict(SIDE_OF)
        lines = table.lines(self.rows).with_columns(pl.col("row").cast(pl.UInt32), side)
        return lines.join(self.read.select("row", "copy"), "row", maintain_order="left")

    @cached_property
    def copy_groups(self) -> pl.DataFrame:
        """A line for each row that others resemble, those with most copies first.

        It has `first`, `stock`, `size`, the lists `copies` and `similar`, and their `kinds`.
        """
        is_copy = pl.col("duplicate_of").is_not_null()
        first = pl.coalesce("duplicate_of", "similar_to")
        links = self.rows.select("stock", is_copy=is_copy, first=first, kind="duplicate_kind")
        groups = links.with_row_index("row").drop_nulls("first").group_by("first")
        found = groups.agg(
            pl.col("stock").first(),
            copies=pl.col("row").filter("is_copy"),
            similar=pl.col("row").filter(~pl.col("is_copy")),
            kinds=pl.col("kind").sort_by("is_copy", descending=True, maintain_order=True),
            size=pl.len() + 1,
        )
        order = pl.col("copies").list.len(), "stock", "size", "first"
        return found.sort(order, descending=[True, False, True, False])


def ranked(lines: pl.DataFrame, column: str) -> pl.DataFrame:
    """A column's distinct values with their `count`, commonest first."""
    counts = lines.group_by(column).agg(count=pl.len()).drop_nulls(column)
    return counts.sort("count", column, descending=[True, False])

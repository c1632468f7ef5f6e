"""`--by`: branches or products side by side."""

from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from tatparya.files.cells import as_strings
from tatparya.report import leading_subjects
from tatparya.report.leading_subjects import Worst
from tatparya.report.masking import masked_name
from tatparya.report.quotes import shortened
from tatparya.report.tallies import NEGATIVE, SHARE_COUNTS, Share, Tallies, is_own, ranked, shares
from tatparya.text.normalize import normalize

_NAME_LENGTH = 500
_SHOWN, _STANDING_OUT = 20, 5
_BLANK = "(blank)"


def group_names(column: pl.Series) -> pl.Series:
    """Values that differ only by case, spacing or Unicode form get their commonest spelling."""
    names = as_strings(column).fill_null("").str.head(_NAME_LENGTH).str.strip_chars()
    keys = names.str.replace_all(r"\s+", " ").str.to_lowercase()
    unusual = keys.filter(keys.str.contains("[^ -~]")).unique()
    rows = pl.DataFrame({"name": names, "key": keys.replace({k: normalize(k) for k in unusual})})
    counts = rows.group_by("key", "name").len().sort("len", "name", descending=[True, False])
    commonest = counts.unique("key", keep="first")
    spelt = rows.select("key").join(commonest, "key", how="left", maintain_order="left")
    return spelt["name"].alias(column.name)


class ComparedGroup(NamedTuple):
    """`standing` is 1 if clearly more negative than the rest, and -1 if clearly less."""

    name: str
    share: Share
    standing: int
    labels: list[tuple[str, int]]  # the commonest, where sentiment has labels of the user's own
    subject: str = ""
    subject_count: int = 0


@dataclass(frozen=True)
class GroupComparison:
    """`rest` adds up the `left_out` smaller members."""

    column: str
    members: list[ComparedGroup]
    left_out: int
    rest: Share

    @property
    def worst(self) -> ComparedGroup | None:
        return next((m for m in self.members if m.standing > 0 and m.name != _BLANK), None)


def comparison(
    tallies: Tallies, keys: pl.Series, lines: pl.DataFrame | None, by_share: bool
) -> GroupComparison:
    """`keys` are `group_names`. Of the issues, themes or aspects in `lines`, each shows one."""
    rows = tallies.read.select("row", "side", "copy", key=keys.gather(tallies.read["row"]))
    counts = rows.group_by("key").agg(pl.col("row").min(), **SHARE_COUNTS)
    counts = counts.sort("rows", "row", descending=[True, False])
    whole, own = shares(rows.select(**SHARE_COUNTS).row(0, named=True))

    def standing(each: dict[str, int]) -> int:
        share = shares(each)[1]
        return share.against(own.without(share), counts.height) if by_share else 0

    # A small member that is clearly the worst must not be lost among the rest.
    smaller = counts.slice(_SHOWN).sort("own_negative", descending=True, maintain_order=True)
    clear = [each for each in smaller.head(1000).iter_rows(named=True) if standing(each) > 0]
    clear.sort(key=lambda each: -shares(each)[1].interval[0])
    shown = [*counts.head(_SHOWN).iter_rows(named=True), *clear[:_STANDING_OUT]]
    if lines is not None:
        lines = leading_subjects.named(lines, NEGATIVE if by_share else None)
        lines = lines.with_columns(key=keys.gather(lines["row"]))
    members, rest = [], whole
    for each in shown:
        subject = () if lines is None else _commonest(tallies, lines.filter(key=each["key"]))
        labels = _labels(tallies, rows["key"] == each["key"])
        name = _shown(tallies, each["key"], each["row"])
        members.append(ComparedGroup(name, shares(each)[0], standing(each), labels, *subject))
        rest = rest.without(members[-1].share)
    if by_share:
        members.sort(key=lambda member: -member.share.value)
    return GroupComparison(shortened(keys.name), members, counts.height - len(members), rest)


def worst_for(tallies: Tallies, keys: pl.Series, rows: pl.Series, issues: int) -> Worst | None:
    """Where the `rows` of one of so many `issues` are commonest, if that is no chance."""
    stating, own = pl.col("row").is_in(rows.implode()), pl.col("own")
    read = tallies.read.select("row", own=is_own, key=keys.gather(tallies.read["row"]))
    counts = {
        "part": stating.sum(),
        "whole": pl.len(),
        "own": (stating & own).sum(),
        "of": own.sum(),
    }
    found = (
        read.group_by("key").agg(pl.col("row").min(), **counts).sort("own", "row", descending=True)
    )
    totals = read.select(**counts).row(0)
    clear = []
    for key, row, *sums in found.filter(pl.col("key") != "").head(_SHOWN).iter_rows():
        share, tested = Share(*sums[:2]), Share(*sums[2:])
        if tested.against(Share(*totals[2:]).without(tested), issues * found.height) > 0:
            clear.append(Worst(_shown(tallies, key, row), share, Share(*totals[:2]).without(share)))
    return max(clear, key=lambda each: each.share.interval[0], default=None)


def _shown(tallies: Tallies, name: str, row: int) -> str:
    if (safe := masked_name(name)) != name:
        safe += f" ({tallies.source(row)})"
    return shortened(safe) or _BLANK


def _labels(tallies: Tallies, chosen: pl.Series) -> list[tuple[str, int]]:
    if tallies.has_sides or not tallies.labels:
        return []
    counts = ranked(tallies.read.select("sentiment").filter(chosen), "sentiment")
    return [
        (shortened(label), count)
        for label, count in counts.head(leading_subjects.LEADERS).iter_rows()
    ]


def _commonest(tallies: Tallies, lines: pl.DataFrame) -> tuple[str, int]:
    for name, count, _ in leading_subjects.tallied(lines).head(1).iter_rows():
        return leading_subjects.shown_name(tallies, name, lines.filter(name=name)["row"]), count
    return "", 0

"""The phrases that run through a whole collection, from the keywords of its rows."""

from collections.abc import Iterable, Sequence

import numpy as np
import polars as pl

from tatparya.tasks.keywords.selection import Keyword, Phrase
from tatparya.tasks.keywords.word_facts import word_facts
from tatparya.text.tokens import Batch

# A phrase gives way to a longer one that stands in this share of its rows.
_MOSTLY = 0.5
_LONGEST_PART = 8  # words
# An everyday word says less than a rare word or a phrase that is in as many rows.
_EVERYDAY, _LEAST_WEIGHT = 40, 0.3


def _parts(spellings: list[str]) -> pl.DataFrame:
    """A line for each run of words of each spelling, with the sum of the run's stem hashes."""
    batch = Batch(spellings)
    facts = word_facts().facts(batch.key_list)[batch.ids]  # A phrase is too short to tell a guest.
    words = np.flatnonzero(~(facts["hyphen"] | facts["dot"]))
    owners, totals = batch.rows[words], np.append(0, facts["stem"][words].cumsum())
    sizes = np.bincount(owners, minlength=len(batch))
    runs = []
    for size in range(1, min(_LONGEST_PART, len(words)) + 1):
        at = np.flatnonzero(owners[size - 1 :] == owners[: len(owners) - size + 1])
        at = at[sizes[owners[at]] > size]
        runs.append(pl.DataFrame({"spelling": owners[at], "code": totals[at + size] - totals[at]}))
    commonness = np.bincount(owners, facts["commonness"][words], len(batch))
    everyday = commonness * (sizes == 1) / _EVERYDAY
    wholes = pl.DataFrame(
        {
            "spelling": np.arange(len(batch)),
            "code": np.diff(totals[np.append(0, sizes.cumsum())]),
            "weight": np.maximum(1 - everyday, _LEAST_WEIGHT),
        }
    )
    return pl.concat([wholes, *runs], how="diagonal")


def _uses(
    keywords: Sequence[list[Keyword]] | pl.Series, rows: Iterable[int] | None
) -> pl.DataFrame:
    """A line for each keyword of each wanted row, with its rank there."""
    if rows is None:
        rows = np.arange(len(keywords))
    wanted = pl.Series(
        rows if isinstance(rows, pl.Series | np.ndarray) else [*rows], dtype=pl.Int64
    )
    if isinstance(keywords, pl.Series):
        lists = pl.DataFrame({"row": wanted, "text": keywords.gather(wanted)})
        lists = lists.with_columns(rank=pl.int_ranges(pl.col("text").list.len()))
        return lists.explode("text", "rank", empty_as_null=False).drop_nulls()
    lines = [(row, k.base, rank) for row in wanted for rank, k in enumerate(keywords[row])]
    return pl.DataFrame(lines, {"row": pl.Int64, "text": pl.String, "rank": pl.Int64}, orient="row")


def _tallies(uses: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
    """A line for each phrase, and a line for each phrase (`code`) that is part of a `whole` one.

    A phrase's `uses` are as a keyword of its own, while its `rows` also have it inside another.
    """
    spellings = uses.group_by("text").agg("row", uses=pl.len(), rank=pl.col("rank").min())
    parts = _parts(spellings["text"].to_list())
    spellings = spellings.hstack(parts.head(len(spellings)))
    parts = parts.select("spelling", "code").join(spellings, "code", "semi")
    parts = parts.join(spellings.select("spelling", "row", whole="code"), "spelling")
    holders = parts.select("code", "row").explode("row", empty_as_null=False)
    phrases = (
        spellings.sort("uses", "text", descending=[True, False])
        .group_by("code")
        .agg(pl.col("text", "weight").first(), pl.col("rank").min(), pl.col("uses").sum())
        .join(holders.group_by("code").agg(rows=pl.col("row").unique()), "code")
        .with_columns(count=pl.col("rows").list.len(), first=pl.col("rows").list.min())
    )
    return phrases, parts.select("code", "whole").filter(pl.col("code") != pl.col("whole")).unique()


def leading_phrases(
    results: Sequence[list[Keyword]] | pl.Series, top: int, rows: Iterable[int] | None
) -> list[Phrase]:
    uses = _uses(results, rows)
    if uses.is_empty():
        return []
    phrases, links = _tallies(uses)
    outdone = (
        links.join(phrases.select("code", "count"), "code")
        .join(phrases.select(whole="code", longer="count"), "whole")
        .filter(pl.col("longer") >= (_MOSTLY * pl.col("count")).clip(2))
    )
    merit = pl.col("weight") * pl.col("uses").sqrt() * pl.col("count").sqrt()
    ranked = phrases.join(outdone, "code", "anti").sort(
        pl.col("count") == 1, -merit, "rank", "first", "text"
    )
    chosen = ranked[_apart(ranked["code"], links, top)]
    chosen = chosen.sort("count", descending=True, maintain_order=True)
    lines = chosen.select(pl.col("text").str.replace_all(r"\s+", " "), pl.col("rows").list.sort())
    return [Phrase(*line) for line in lines.iter_rows()]


def _apart(codes: pl.Series, links: pl.DataFrame, top: int) -> list[int]:
    """The positions of the first `top` phrases that neither hold nor are held by an earlier one."""
    parts, wholes = links["code"].to_numpy(), links["whole"].to_numpy()
    chosen: list[int] = []
    barred: set[int] = set()
    for at, code in enumerate(codes):
        if len(chosen) == top:
            break
        if code not in barred:
            chosen.append(at)
            barred.update(parts[wholes == code].tolist(), wholes[parts == code].tolist())
    return chosen

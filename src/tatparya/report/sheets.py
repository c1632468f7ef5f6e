"""The workbook of `analyze`: all rows, then issues, themes, aspects, copies and rows to review."""

from pathlib import Path

import polars as pl

from tatparya.atomic import replacing
from tatparya.files import ledger
from tatparya.files.xlsx import Sheet, write_xlsx
from tatparya.pipeline.annotation import named
from tatparya.report.tallies import NEGATIVE, SIDE_OF, SIDES, Tallies, is_own

REVIEW_ROWS = 1000
_PLACES, _TERMS = 20, 8
_SHARES = ("share", "negative share")


def write(
    frame: pl.DataFrame, columns: dict[str, str], tallies: Tallies, given: pl.DataFrame, path: Path
) -> None:
    """`columns` say what `frame` calls the text and each column that was added.

    `given` are the findings as the models gave them, by which `train` tells corrections.
    """
    labels = list(tallies.labels)
    further = [
        (ledger.ISSUES, "statements", _issues),
        (ledger.THEMES, "topic", _themes),
        (ledger.ASPECTS, "aspects", _aspects),
        (ledger.COPIES, "duplicate_of", _copies),
        (ledger.REVIEW, "sentiment", _review),
    ]
    sheets = [Sheet(frame, ledger.RESULTS, {columns["sentiment"]: labels} if labels else {})]
    for title, needed, make in further:
        if tallies.has(needed):
            sheets.append(Sheet(make(tallies), title, {ledger.CORRECTED: labels}, _SHARES, "text"))
    sheets.append(Sheet(_ledger(tallies, columns, given).frame(), ledger.TITLE, hidden=True))
    with replacing(path) as draft:
        write_xlsx(sheets, draft)


def _places(tallies: Tallies, rows: pl.Expr) -> pl.Expr:
    """The first of a list of rows, as text."""
    names = rows.list.head(_PLACES).list.eval(named(pl.element(), tallies.names).cast(pl.String))
    more = pl.when(rows.list.len() > _PLACES).then(pl.lit(", …")).otherwise(pl.lit(""))
    return names.list.join(", ") + more


def _tally(
    tallies: Tallies, lines: pl.DataFrame, title: str, sided: bool, **more: pl.Expr
) -> pl.DataFrame:
    """A line for each issue, theme or aspect, with the most complained of first."""
    row, side, units = pl.col("row"), pl.col("side"), f"{tallies.unit}s"
    counts = lines.group_by("name").agg(
        *((side == each).sum().alias(each) for each in SIDES),
        count=row.n_unique(),
        own=row.filter(is_own).n_unique(),
        places=row.filter(side == NEGATIVE) if sided else row,
        **more,
    )
    order = [NEGATIVE] * sided + ["count"]
    sides = [*map(pl.col, SIDES), (pl.col(NEGATIVE) / pl.col("count")).alias("negative share")]
    return counts.sort(*order, "name", descending=[True] * len(order) + [False]).select(
        pl.col("name").alias(title),
        pl.col("count").alias(units),
        (pl.col("count") / tallies.read.height).alias("share"),
        *[pl.col("own").alias("without copies")] * tallies.has("duplicate_of"),
        *sides * sided,
        *(pl.col(name).list.join(", ") for name in more),
        _places(tallies, pl.col("places")).alias(f"first {'negative ' * sided}{units}"),
    )


def _issues(tallies: Tallies) -> pl.DataFrame:
    """Complaints, then praise, then requests."""
    words = pl.col("words").sort_by("score", descending=True).unique(maintain_order=True).head(3)
    return pl.concat(
        _tally(
            tallies, tallies.issues.filter(side=side), "issue", False, **{"stated as": words}
        ).insert_column(1, pl.lit(kind).alias("kind"))
        for kind, side in SIDE_OF.items()
    )


def _themes(tallies: Tallies) -> pl.DataFrame:
    return _tally(tallies, tallies.themes, "theme", tallies.has_sides)


def _aspects(tallies: Tallies) -> pl.DataFrame:
    terms = pl.col("term").unique(maintain_order=True).head(_TERMS)
    return _tally(tallies, tallies.aspects, "aspect", True, **{"written as": terms})


def _copies(tallies: Tallies) -> pl.DataFrame:
    groups = tallies.copy_groups
    return groups.select(
        named(pl.col("first"), tallies.names).alias(f"first {tallies.unit}"),
        times="size",
        kinds=pl.col("kinds").list.unique(maintain_order=True).list.join(", "),
        **{"stock phrase": pl.when("stock").then(pl.lit("yes")).otherwise(pl.lit("no"))},
        copies=_places(tallies, pl.col("copies")),
        similar=_places(tallies, pl.col("similar")),
        text=tallies.rows["text"].gather(groups["first"]),
    )


def _review(tallies: Tallies) -> pl.DataFrame:
    """The texts whose label is most in doubt, each once."""
    mocking = pl.col("sarcasm").eq_missing("sarcastic") if tallies.has("sarcasm") else pl.lit(False)
    doubted = tallies.read.filter(is_own & (pl.col("unsure") | mocking))
    doubted = doubted.with_columns(text=tallies.rows["text"].gather(doubted["row"]))
    doubted = doubted.unique("text", keep="first").sort("sentiment_score", "row").head(REVIEW_ROWS)
    return doubted.select(
        named(pl.col("row"), tallies.names).alias(tallies.unit),
        pl.col("text").alias(ledger.TEXT),
        pl.col("sentiment").alias(ledger.GIVEN),
        pl.lit(None, pl.String).alias(ledger.CORRECTED),
        score="sentiment_score",
        why=pl.when(mocking).then(pl.lit("likely sarcasm")).otherwise(pl.lit("unsure")),
    )


def _ledger(tallies: Tallies, columns: dict[str, str], given: pl.DataFrame) -> ledger.Ledger:
    kept = ledger.Ledger(
        {k: columns[k] for k in ("text", "sentiment", "status", "topic") if k in columns}
    )
    if tallies.labels:
        keys, labels = ledger.keys(given["text"]), given["sentiment"]
        for label in tallies.labels:
            kept.labels[label] = (
                keys.filter(labels == label).unique(maintain_order=True).str.join().item()
            )
    if tallies.has("topic"):
        kept.topics = ledger.topic_counts(given["topic"])
    if own := tallies.job.own.get("sentiment"):
        kept.model = own.adapted or ledger.CLASSIFIER
    return kept

"""A job's findings as the columns that `analyze` adds to a table."""

from collections.abc import Sequence

import polars as pl

# Rows are numbered as a spreadsheet numbers the output, whose first row is the header.
FIRST_ROW = 2
ROW_LINKS = ("duplicate_of", "similar_to")  # the columns that name another row
_ORDER = (
    "language",
    "sentiment",
    "sentiment_score",
    "sarcasm",
    "aspects",
    "topic",
    "keywords",
    "tag",
    "senses",
    *ROW_LINKS,
    "status",
)


def columns(rows: pl.DataFrame, names: Sequence[str] | Sequence[int] | None = None) -> pl.DataFrame:
    """`names` are what the user calls each row; the links to other rows then give those."""
    term, polarity = (pl.element().struct.field(name) for name in ("term", "polarity"))
    entry = term.str.replace_all(r"\s+", " ") + ": " + polarity.fill_null("unreadable")
    entries = pl.col("aspects").list.eval(entry).list.unique(maintain_order=True)
    cells = {
        "aspects": entries.list.join("; ").replace("", None),
        "keywords": pl.col("keywords").list.join("; "),
    }
    if names is not None and "duplicate_of" in rows:
        rows = rows.with_columns(named(pl.col(link), names) for link in ROW_LINKS)
    return rows.select(**{name: cells.get(name, name) for name in _ORDER if name in rows})


def named(positions: pl.Expr, names: Sequence[str] | Sequence[int]) -> pl.Expr:
    """What the user calls the rows at `positions`."""
    if isinstance(names, range):
        return positions + names.start
    return positions.replace_strict(range(len(names)), names, return_dtype=pl.String)

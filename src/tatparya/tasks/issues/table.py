"""The columns that a row's statements give, by its sentiment, which a person may have corrected."""

import polars as pl

from tatparya.models.reading import LABELS, SIDES
from tatparya.models.runs import lists

COMPLAINT, PRAISE, REQUEST = SIDES
SIDE_COLUMNS = {COMPLAINT: "issues", PRAISE: "praise", REQUEST: "requests"}
GIVES = ("issues", "issue_words", "praise", "requests")
AGREEING = {COMPLAINT: "negative", PRAISE: "positive"}
OPPOSITE = {COMPLAINT: "positive", PRAISE: "negative"}


def lines(rows: pl.DataFrame) -> pl.DataFrame:
    """A line for each issue of each row: `row`, and the fields of its best statement.

    A statement against the row's sentiment counts only if it is `sure`. Where that sentiment is not
    the model's own `tone`, only those count that agree with it. All complaints count in a row
    whose issues a person has `checked`.
    """
    given = pl.col("sentiment") if "sentiment" in rows else pl.col("tone")
    label = pl.when(given.is_in(LABELS)).then(given).otherwise("tone")
    checked = pl.col("checked") if "checked" in rows else pl.lit(False)
    found = rows.select("statements", "tone", label=label, checked=checked).with_row_index("row")
    found = found.explode("statements", empty_as_null=False).unnest("statements")
    side, label = pl.col("side"), pl.col("label")
    agrees, opposes = (label == side.replace(labels) for labels in (AGREEING, OPPOSITE))
    stands = (label == pl.col("tone")) & (pl.col("sure") | ~opposes)
    is_set = pl.col("checked") & (side == COMPLAINT)
    found = found.filter(agrees | stands | is_set | (side == REQUEST))
    found = found.drop("tone", "label", "checked")
    best = found.sort("score", descending=True, maintain_order=True)
    return best.unique(["row", "side", "name"], keep="first").sort("row", "start", "end")


def columns(rows: pl.DataFrame) -> dict[str, pl.Series]:
    """`GIVES`, from `statements`, `tone` and any `sentiment`."""
    stated, found = lines(rows), {}
    for side, name in SIDE_COLUMNS.items():
        own = stated.filter(side=side)
        found[name] = lists(own["name"], own["row"].to_numpy(), len(rows))
        if side == COMPLAINT:
            found["issue_words"] = lists(own["words"], own["row"].to_numpy(), len(rows))
    return found

"""The values of the column to compare by, each in one spelling."""

import polars as pl

from tatparya.files.cells import as_strings
from tatparya.text.normalize import normalize

_NAME_LENGTH = 500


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

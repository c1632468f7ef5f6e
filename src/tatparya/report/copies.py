"""The largest groups of copies, each with its first text beside one that differs."""

from typing import NamedTuple

import polars as pl

from tatparya.report.quotes import Quote, differences, quote
from tatparya.report.survey import Survey

_GROUPS, _PLACES, _SEARCHED = 5, 6, 200


class CopyGroup(NamedTuple):
    """`quotes` are the first text and, if any differs from it, such a copy."""

    size: int
    kind: str
    places: list[str]
    quotes: list[Quote]


def copied(survey: Survey) -> pl.DataFrame:
    return survey.copy_groups.filter(pl.col("copies").list.len() > 0)


def largest(survey: Survey) -> list[CopyGroup]:
    groups = []
    for group in copied(survey).head(_GROUPS).iter_rows(named=True):
        first, copies = group["first"], group["copies"][:_SEARCHED]
        [original] = survey.texts([first])
        differs = survey.rows["text"].gather(copies) != original
        at = differs.arg_max() or 0
        rows = first, copies[at]
        texts = survey.texts(rows)
        quotes = [
            quote(survey.source(row), text, marks)
            for row, text, marks in zip(rows, texts, differences(*texts), strict=True)
        ]
        places = [survey.place(row) for row in [first, *copies][:_PLACES]]
        kind = group["kinds"][at]
        groups.append(CopyGroup(len(group["copies"]) + 1, kind, places, quotes[: 1 + differs[at]]))
    return groups

"""A finished job's rows, to be filtered and corrected."""

from collections import defaultdict
from typing import Any, Literal

import polars as pl
from pydantic import BaseModel, ConfigDict, Field
from starlette.exceptions import HTTPException

from tatparya.notebook.frames import ROW_LINKS
from tatparya.pipeline.annotation import FIRST_ROW
from tatparya.server.order import Analysed
from tatparya.server.shapes import Shape
from tatparya.tasks.evidence import Polarity
from tatparya.tasks.status import OK

_SHOWN = 2000  # characters of a text
_FACETS = ("sentiment", "language", "sarcasm", "topic", "group")
_MOST_VALUES = 100
_KINDS = {
    "unsure": ("unsure", pl.col("unsure") & (pl.col("status") == OK)),
    "copies": ("duplicate_of", pl.col("duplicate_of").is_not_null()),
    "corrected": ("corrected", pl.col("corrected").list.len() > 0),
    "skipped": ("status", pl.col("status") != OK),
}


class Filter(BaseModel):
    model_config = ConfigDict(extra="forbid")

    search: str | None = Field(None, max_length=200, description="A part of the text, in any case")
    sentiment: str | None = None
    language: str | None = None
    sarcasm: str | None = None
    topic: str | None = None
    group: str | None = Field(None, description="A value of the job's `by` column")
    only: Literal["unsure", "copies", "corrected", "skipped"] | None = None
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(50, ge=1, le=500)


class Correction(Shape):
    """A person's labels. Null brings back the model's label; a field left out stays as it is."""

    sentiment: Polarity | None = None
    sarcasm: Literal["sarcastic", "literal"] | None = None
    topic: str | None = Field(None, min_length=1, max_length=200)


class Term(Shape):
    term: str
    start: int
    end: int
    polarity: str | None


class Row(BaseModel):
    """The field of a task that did not run is null."""

    row: int = Field(description="The row's number in the downloaded table")
    text: str = Field(description=f"The first {_SHOWN:,} characters")
    length: int = Field(description="Of the whole text")
    status: str
    corrected: list[str] = Field(description="The labels that a person set")
    language: str | None = None
    sentiment: str | None = None
    sentiment_score: float | None = None
    unsure: bool | None = None
    sarcasm: str | None = None
    aspects: list[Term] | None = None
    topic: str | None = None
    keywords: list[str] | None = None
    duplicate_of: int | None = Field(None, description="The `row` that it copies")
    similar_to: int | None = Field(None, description="A `row` that is only similar")
    duplicate_kind: str | None = None
    group: str | None = None


class RowPage(Shape):
    matching: int
    rows: list[Row]
    counts: dict[str, dict[str, int]] = Field(
        description="For each filter, its commonest values among all rows"
    )


class Review:
    def __init__(self, analysed: Analysed) -> None:
        self.analysed = analysed
        self.corrections: dict[str, dict[int, str]] = defaultdict(dict)

    def correct(self, row: int, correction: Correction) -> None:
        rows, at = self.analysed.rows, row - FIRST_ROW
        if not 0 <= at < rows.height:
            raise HTTPException(404, "the job has no such row")
        if (state := rows["status"][at]) != OK:
            raise HTTPException(409, f"the row was skipped ({state}), so it has no labels")
        labels = correction.model_dump(exclude_unset=True)
        if missing := [task for task in labels if task not in rows]:
            raise HTTPException(409, f"the job did not run {missing[0]}")
        # A new dictionary each time, since another thread may be reading the old one.
        changed = defaultdict(dict, {task: dict(own) for task, own in self.corrections.items()})
        for task, label in labels.items():
            changed[task].pop(at, None)
            if label is not None:
                changed[task][at] = label
        self.corrections = changed

    def corrected_columns(self) -> dict[str, pl.Series]:
        """The findings' columns that corrections change. A person's sentiment is certain."""
        rows, columns = self.analysed.rows, dict[str, pl.Series]()
        for task, labels in self.corrections.items():
            at = sorted(labels)
            changes: dict[str, Any] = {task: [labels[position] for position in at]}
            if task == "sentiment":
                changes |= {"sentiment_score": 1.0, "unsure": False}
            if at:
                columns |= {n: rows[n].clone().scatter(at, v) for n, v in changes.items()}
        return columns

    def page(self, wanted: Filter) -> RowPage:
        rows = self._listed()
        counts = {name: _commonest(rows[name]) for name in _FACETS if name in rows}
        kinds = {name: test.sum() for name, (needs, test) in _KINDS.items() if needs in rows}
        counts["only"] = rows.select(**kinds).row(0, named=True)
        found = rows.filter(_tests(wanted, rows.columns))
        shown = found.slice(wanted.offset, wanted.limit)
        return RowPage(matching=found.height, rows=_as_rows(shown), counts=counts)

    def row(self, row: int) -> Row:
        return _as_rows(self._listed().slice(row - FIRST_ROW, 1))[0]

    def _listed(self) -> pl.DataFrame:
        position = pl.int_range(pl.len())
        marks = [
            pl.when(position.is_in(list(self.corrections.get(task, ())))).then(pl.lit(task))
            for task in Correction.model_fields
        ]
        groups = {} if self.analysed.groups is None else {"group": self.analysed.groups}
        return self.analysed.rows.with_columns(
            **self.corrected_columns(),
            row=position + FIRST_ROW,
            corrected=pl.concat_list(marks).list.drop_nulls(),
            **groups,
        )


def _commonest(column: pl.Series) -> dict[str, int]:
    counts = column.drop_nulls().alias("value").value_counts()
    return dict(counts.sort("count", "value", descending=[True, False]).head(_MOST_VALUES).rows())


def _tests(wanted: Filter, columns: list[str]) -> list[pl.Expr]:
    """A filter on a task that did not run matches nothing."""
    tests = [(n, pl.col(n) == v) for n in _FACETS if (v := getattr(wanted, n)) is not None]
    if wanted.only:
        tests.append(_KINDS[wanted.only])
    if wanted.search:
        lower = pl.col("text").str.to_lowercase()
        tests.append(("text", lower.str.contains(wanted.search.lower(), literal=True)))
    return [pl.lit(True), *(test if needs in columns else pl.lit(False) for needs, test in tests)]


def _as_rows(rows: pl.DataFrame) -> list[Row]:
    text = pl.col("text")
    links = pl.selectors.by_name(ROW_LINKS, require_all=False) + FIRST_ROW
    shown = rows.with_columns(links, text.str.head(_SHOWN), length=text.str.len_chars())
    return [Row(**row) for row in shown.iter_rows(named=True)]

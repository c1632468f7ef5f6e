"""A finished job's rows, to be filtered and corrected."""

from collections import defaultdict
from functools import cached_property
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
_MOST_VALUES = 5000
_IMPLIED = {"sarcastic": "negative", "literal": "positive"}
_KINDS = {
    "unsure": ("unsure", pl.col("unsure") & (pl.col("status") == OK)),
    "copies": ("duplicate_of", pl.col("duplicate_of").is_not_null()),
    "corrected": ("corrected", pl.col("corrected").list.len() > 0),
    "skipped": ("status", pl.col("status") != OK),
}
_COUNTED = ["row", *_FACETS, *(needs for needs, _ in _KINDS.values())]


class Filter(BaseModel):
    model_config = ConfigDict(extra="forbid")

    search: str | None = Field(None, max_length=200, description="A part of the text, in any case")
    sentiment: str | None = None
    language: str | None = None
    sarcasm: str | None = None
    topic: str | None = None
    group: str | None = Field(None, description="A value of the job's `by` column")
    only: Literal["unsure", "copies", "corrected", "skipped"] | None = None
    after: int | None = Field(
        None, ge=0, le=10**9, description="Give the first rows after this one"
    )
    before: int | None = Field(
        None, ge=0, le=10**9, description="Give the last rows before this one"
    )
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
    passed: int = Field(description="How many of the matching rows come before these")
    rows: list[Row]
    counts: dict[str, dict[str, int]] = Field(
        description=f"For each filter, up to {_MOST_VALUES:,} values in rows that pass the rest"
    )
    totals: dict[str, dict[str, int]] = Field(description="`sentiment` and `only`, in all rows")
    unlearnt: bool = Field(description="Have sentiments been corrected since the last learning?")


class Review:
    def __init__(self, analysed: Analysed) -> None:
        self.analysed = analysed
        self.corrections: dict[str, dict[int, str]] = defaultdict(dict)

    def checked(self, row: int, correction: Correction) -> tuple[int, dict[str, str | None]]:
        """The row's position and the labels, if the row can take them."""
        rows, at = self.analysed.rows, row - FIRST_ROW
        if not 0 <= at < rows.height:
            raise HTTPException(404, "the job has no such row")
        if (state := rows["status"][at]) != OK:
            raise HTTPException(409, f"the row was skipped ({state}), so it has no labels")
        labels = correction.model_dump(exclude_unset=True)
        if missing := [task for task in labels if task not in rows]:
            raise HTTPException(409, f"the job did not run {missing[0]}")
        return at, labels

    def correct(self, at: int, labels: dict[str, str | None]) -> None:
        # A new dictionary each time, since another thread may be reading the old one.
        changed = defaultdict(dict, {task: dict(own) for task, own in self.corrections.items()})
        for task, label in labels.items():
            changed[task].pop(at, None)
            if label is not None:
                changed[task][at] = label
        self.corrections = changed

    def sentiments(self) -> dict[int, str]:
        """Those that a person set or implied: mock praise is negative, and sincere praise not."""
        rows, implied = self.analysed.rows, {}
        for at, label in self.corrections.get("sarcasm", {}).items():
            if "sentiment" in rows and (label == "sarcastic") != (
                rows["sarcasm"][at] == "sarcastic"
            ):
                implied[at] = _IMPLIED[label]
        return implied | self.corrections.get("sentiment", {})

    def corrected_columns(self) -> dict[str, pl.Series]:
        """The findings' columns that corrections change. A person's sentiment is certain."""
        rows, columns = self.analysed.rows, dict[str, pl.Series]()
        for task, labels in (self.corrections | {"sentiment": self.sentiments()}).items():
            at = sorted(labels)
            changes: dict[str, Any] = {task: [labels[position] for position in at]}
            if task == "sentiment":
                changes |= {"sentiment_score": 1.0, "unsure": False}
            if at:
                columns |= {n: rows[n].clone().scatter(at, v) for n, v in changes.items()}
        return columns

    def page(self, wanted: Filter) -> RowPage:
        rows = self._listed()
        passing = rows.select(**_tests(wanted, rows.columns)).to_dict()
        if needle := _folded(pl.Series([wanted.search or ""]))[0]:
            passing["search"] = self._searched.str.contains(needle, literal=True)
        light = rows.select(pl.selectors.by_name(_COUNTED, require_all=False))

        def without(name: str | None) -> pl.DataFrame:
            others = [test for own, test in passing.items() if own != name]
            return light.filter(*others) if others else light

        numbers = without(None)["row"]
        if wanted.before is None:
            start = numbers.search_sorted(wanted.after or 0, "right") + wanted.offset
            end = start + wanted.limit
        else:
            end = numbers.search_sorted(wanted.before)
            start = max(end - wanted.limit, 0)
        names = [name for name in (*_FACETS, "only") if name in rows or name == "only"]
        return RowPage(
            matching=len(numbers),
            passed=min(start, len(numbers)),
            rows=_as_rows(rows[numbers[start:end] - FIRST_ROW]),
            counts={name: _counts(without(name), name) for name in names},
            totals={name: _counts(rows, name) for name in names if name in ("sentiment", "only")},
            unlearnt=self.sentiments() != self.analysed.taught,
        )

    @cached_property
    def _searched(self) -> pl.Series:
        return _folded(self.analysed.rows["text"])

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


def _folded(texts: pl.Series) -> pl.Series:
    """Without the differences that a reader does not see."""
    texts = texts.str.normalize("NFKD").str.to_lowercase().str.replace_all(r"\p{Cf}", "")
    return texts.str.replace_all("[‘’ʼ`]", "'").str.replace_all(r"\s+", " ").str.strip_chars()


def _counts(rows: pl.DataFrame, name: str) -> dict[str, int]:
    if name == "only":
        kinds = {kind: test.sum() for kind, (needs, test) in _KINDS.items() if needs in rows}
        return rows.select(**kinds).row(0, named=True)
    counts = rows[name].drop_nulls().alias("value").value_counts()
    return dict(counts.sort("count", "value", descending=[True, False]).head(_MOST_VALUES).rows())


def _tests(wanted: Filter, columns: list[str]) -> dict[str, pl.Expr]:
    """By filter. One on a task that did not run matches nothing."""
    tests = {n: (n, pl.col(n) == v) for n in _FACETS if (v := getattr(wanted, n)) is not None}
    if wanted.only:
        tests["only"] = _KINDS[wanted.only]
    nothing = pl.col("row") < 0
    return {name: test if needs in columns else nothing for name, (needs, test) in tests.items()}


def _as_rows(rows: pl.DataFrame) -> list[Row]:
    text = pl.col("text")
    links = pl.selectors.by_name(ROW_LINKS, require_all=False) + FIRST_ROW
    shown = rows.with_columns(links, text.str.head(_SHOWN), length=text.str.len_chars())
    return [Row(**row) for row in shown.iter_rows(named=True)]

"""A finished job's rows, a page at a time and behind filters."""

import datetime
from dataclasses import dataclass
from typing import Literal

import polars as pl
from pydantic import BaseModel, ConfigDict, Field

from tatparya.notebook.frames import ROW_LINKS
from tatparya.pipeline.annotation import FIRST_ROW
from tatparya.server.shapes import Shape
from tatparya.tasks.issues.table import SIDE_COLUMNS, lines
from tatparya.tasks.status import OK

_SHOWN = 2000  # characters of a text
_LISTS = tuple(SIDE_COLUMNS.values())
_FACETS = ("sentiment", "language", "sarcasm", "topic", "group", "period", *_LISTS)
_MOST_VALUES = 5000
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
    period: str | None = Field(None, description="The name of a period in the findings")
    issues: str | None = Field(None, description="The name of an issue that the row states")
    praise: str | None = None
    requests: str | None = None
    only: Literal["unsure", "copies", "corrected", "skipped"] | None = None
    after: int | None = Field(
        None, ge=0, le=10**9, description="Give the first rows after this one"
    )
    before: int | None = Field(
        None, ge=0, le=10**9, description="Give the last rows before this one"
    )
    offset: int = Field(0, ge=0, le=10**9)
    limit: int = Field(50, ge=1, le=500)


class Term(Shape):
    term: str
    start: int
    end: int
    polarity: str | None


class Statement(Shape):
    name: str
    side: str = Field(description="complaint, praise or request")
    start: int
    end: int


class Row(BaseModel):
    """The field of a task that did not run is null."""

    row: int = Field(description="The row's number in the downloaded table")
    id: str = Field(description="Its id in the user's file, or its row there")
    date: datetime.date | None = None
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
    stated: list[Statement] = []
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


@dataclass(frozen=True)
class Listing:
    """`rows` have their corrections and context. `searched` are their `folded` texts."""

    rows: pl.DataFrame
    unlearnt: bool
    searched: pl.Series

    def page(self, wanted: Filter) -> RowPage:
        rows = self.rows
        passing = rows.select(**_tests(wanted, rows.columns)).to_dict()
        if needle := folded(pl.Series([wanted.search or ""]))[0]:
            passing["search"] = self.searched.str.contains(needle, literal=True)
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
            rows=self.shown(numbers[start:end].to_list()),
            counts={name: _counts(without(name), name) for name in names},
            totals={name: _counts(rows, name) for name in names if name in ("sentiment", "only")},
            unlearnt=self.unlearnt,
        )

    def shown(self, numbers: list[int]) -> list[Row]:
        rows, text = self.rows[pl.Series(numbers, dtype=pl.Int64) - FIRST_ROW], pl.col("text")
        links = pl.selectors.by_name(ROW_LINKS, require_all=False) + FIRST_ROW
        shown = rows.with_columns(links, text.str.head(_SHOWN), length=text.str.len_chars())
        found = [Row(**row) for row in shown.iter_rows(named=True)]
        if "statements" in rows:
            for line in lines(rows).select("row", *Statement.model_fields).iter_rows(named=True):
                found[line.pop("row")].stated.append(Statement(**line))
        return found


def folded(texts: pl.Series) -> pl.Series:
    """Without the differences that a reader does not see."""
    texts = texts.str.normalize("NFKD").str.to_lowercase().str.replace_all(r"\p{Cf}", "")
    return texts.str.replace_all("[‘’ʼ`]", "'").str.replace_all(r"\s+", " ").str.strip_chars()


def _counts(rows: pl.DataFrame, name: str) -> dict[str, int]:
    if name == "only":
        kinds = {kind: test.sum() for kind, (needs, test) in _KINDS.items() if needs in rows}
        return rows.select(**kinds).row(0, named=True)
    values = rows[name].explode(empty_as_null=False) if name in _LISTS else rows[name]
    counts = values.drop_nulls().alias("value").value_counts()
    return dict(counts.sort("count", "value", descending=[True, False]).head(_MOST_VALUES).rows())


def _tests(wanted: Filter, columns: list[str]) -> dict[str, pl.Expr]:
    """By filter. One on a task that did not run matches nothing."""
    tests = {}
    for name in _FACETS:
        if (value := getattr(wanted, name)) is not None:
            own = pl.col(name)
            tests[name] = (name, own.list.contains(value) if name in _LISTS else own == value)
    if wanted.only:
        tests["only"] = _KINDS[wanted.only]
    nothing = pl.col("row") < 0
    return {name: test if needs in columns else nothing for name, (needs, test) in tests.items()}

"""What a person can correct in a row, and the columns of the findings that follow from it."""

from typing import Annotated, Any, Literal

import polars as pl
from pydantic import Field

from tatparya.server.shapes import Shape
from tatparya.tasks.aspects.translations import english_names
from tatparya.tasks.evidence import Polarity
from tatparya.tasks.issues.table import COMPLAINT

Name = Annotated[str, Field(min_length=1, max_length=200)]


class Judged(Shape):
    start: int = Field(ge=0)
    end: int = Field(ge=1)
    polarity: Polarity


class Correction(Shape):
    """A person's labels. Null brings back the model's label; a field left out stays as it is."""

    sentiment: Polarity | None = None
    sarcasm: Literal["sarcastic", "literal"] | None = None
    topic: Name | None = None
    issues: list[Name] | None = Field(None, max_length=100, description="All that the row states")
    aspects: list[Judged] | None = Field(None, max_length=1000, description="All of the row's")


def columns(rows: pl.DataFrame, task: str, labels: dict[int, Any]) -> dict[str, pl.Series]:
    """The columns that change with the `labels` of a task, by position."""
    at = sorted(labels)
    own, given = rows[at], [labels[position] for position in at]
    changes: dict[str, Any] = {task: given}
    if task == "sentiment":
        changes |= {"sentiment_score": [1.0] * len(at), "unsure": [False] * len(at)}
    elif task == "aspects":
        terms = list(map(_terms, own["text"], given))
        changes = {"aspects": terms, "aspect_names": list(map(_named, terms))}
    elif task == "issues":
        rows = rows.with_columns(checked=False)
        stated = map(_statements, own["text"], own["statements"].to_list(), given)
        changes = {"statements": list(stated), "checked": [True] * len(at)}
    # polars cannot scatter lists.
    places = pl.int_range(len(rows), eager=True).scatter(at, range(len(rows), len(rows) + len(at)))
    return {
        name: pl.concat([rows[name], pl.Series(values, dtype=rows[name].dtype)]).gather(places)
        for name, values in changes.items()
    }


def _terms(text: str, aspects: list[dict[str, Any]]) -> list[dict[str, Any]]:
    ordered = sorted(aspects, key=lambda aspect: aspect["start"])
    return [{"term": text[aspect["start"] : aspect["end"]]} | aspect for aspect in ordered]


def _named(terms: list[dict[str, Any]]) -> list[dict[str, Any]]:
    names = english_names([term["term"] for term in terms])
    return [term | {"term": name} for term, name in zip(terms, names, strict=True)]


def _statements(text: str, found: list[dict[str, Any]], sources: list[str]) -> list[dict[str, Any]]:
    """The whole text states an issue that the model did not find."""
    kept = [each for each in found if each["side"] != COMPLAINT or each["source"] in sources]
    stated = {each["source"] for each in kept if each["side"] == COMPLAINT}
    whole = {"start": 0, "end": len(text), "words": text, "score": 0.0, "sure": True}
    added = [source for source in sources if source not in stated]
    return kept + [whole | {"name": own, "source": own, "side": COMPLAINT} for own in added]

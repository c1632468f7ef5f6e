"""A finished job, with what a person has corrected and renamed."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import polars as pl
from pydantic import Field
from starlette.exceptions import HTTPException

from tatparya.pipeline.annotation import FIRST_ROW
from tatparya.server import corrections, edited_table
from tatparya.server.corrections import Correction
from tatparya.server.listing import Listing
from tatparya.server.order import Analysed
from tatparya.server.overview import Overview, overview
from tatparya.server.shapes import Shape
from tatparya.tasks import issues
from tatparya.tasks.issues import table as issue_table
from tatparya.tasks.status import OK

Changes = dict[int, dict[str, Any]]  # by position, and then by task; None undoes one
_IMPLIED = {"sarcastic": "negative", "literal": "positive"}


class Renaming(Shape):
    name: str = Field(description="An issue, praise or request, as the findings name it")
    to: str | None = Field(
        max_length=200,
        description="Another's name merges the two, `hide` hides it, and null undoes all of that",
    )


@dataclass(frozen=True)
class Review:
    """It never changes, so a thread may read it. `names` are a person's, by the issue's own."""

    analysed: Analysed
    corrections: dict[str, dict[int, Any]] = field(default_factory=dict)
    names: dict[str, str] = field(default_factory=dict)

    def checked(self, row: int, correction: Correction) -> tuple[int, dict[str, Any]]:
        """The row's position and the labels, if the row can take them."""
        rows, at = self.analysed.rows, row - FIRST_ROW
        if not 0 <= at < rows.height:
            raise HTTPException(404, "the job has no such row")
        if (state := rows["status"][at]) != OK:
            raise HTTPException(409, f"the row was skipped ({state}), so it has no labels")
        labels = correction.model_dump(exclude_unset=True)
        if missing := [task for task in labels if task not in rows]:
            raise HTTPException(409, f"the job did not run {missing[0]}")
        if labels.get("issues"):
            labels["issues"] = self._sources(at, labels["issues"])
        length = len(rows["text"][at])
        if not all(each.start < each.end <= length for each in correction.aspects or ()):
            raise HTTPException(422, "an aspect must be a part of the row's text")
        return at, labels

    def edits_in(self, cells: pl.DataFrame) -> Changes:
        """Those in a table of this job's results, whenever it was downloaded."""
        found = self.analysed
        unlearnt = found.rows.with_columns(found.unlearnt)
        if "statements" in unlearnt:
            unlearnt = unlearnt.with_columns(**issue_table.columns(unlearnt))
        edits = edited_table.corrections(cells, [unlearnt, found.rows, self.listing.rows])
        return dict(self.checked(at + FIRST_ROW, correction) for at, correction in edits.items())

    def corrected(self, changes: Changes) -> "Review":
        changed = {task: dict(self.corrections.get(task, {})) for task in Correction.model_fields}
        for at, labels in changes.items():
            for task, label in labels.items():
                changed[task].pop(at, None)
                if label is not None:
                    changed[task][at] = label
        return replace(self, corrections=changed)

    def after(self, analysed: Analysed, kept: int) -> "Review":
        """With another analysis, which has the first `kept` of these rows."""
        corrections = {
            task: {at: label for at, label in labels.items() if at < kept}
            for task, labels in self.corrections.items()
        }
        return Review(analysed, corrections, self.names)

    def new_names(self, renaming: Renaming) -> dict[str, str]:
        """For each issue that now goes by the `name`."""
        sources = [own for own, name in self._present.items() if name == renaming.name]
        if self._present.get(renaming.name) == issues.HIDE:
            sources = sources or [renaming.name]
        if not sources:
            raise HTTPException(404, "the job has no such issue")
        if renaming.to is None:
            return {source: source for source in sources}
        return dict.fromkeys(sources, self._spelt(renaming.to, renaming.name))

    @cached_property
    def _present(self) -> dict[str, str]:
        """What each issue is now called."""
        added = [name for own in self.corrections.get("issues", {}).values() for name in own]
        return {own: self.names.get(own, own) for own in (*self.analysed.sources, *added)}

    def _spelt(self, typed: str, instead_of: str | None = None) -> str:
        """As any other issue of this name spells it."""
        (name,) = issues.checked({typed: typed})
        known = (*self._present.values(), issues.HIDE)
        return next((n for n in known if n != instead_of and n.casefold() == name.casefold()), name)

    def _sources(self, at: int, names: list[str]) -> list[str]:
        """A row's issues are kept by their own names, so that they follow later renamings."""
        stated, found = self.analysed.rows["statements"][at].struct["source"].to_list(), []
        for name in map(self._spelt, names):
            sources = [own for own, present in self._present.items() if present == name]
            found += [own for own in sources if own in stated] or sources[:1] or [name]
        return list(dict.fromkeys(found))

    def sentiments(self) -> dict[int, str]:
        """Those that a person set or implied: mock praise is negative, and sincere praise not."""
        rows, implied = self.analysed.rows, {}
        for at, label in self.corrections.get("sarcasm", {}).items():
            if "sentiment" in rows and (label == "sarcastic") != (
                rows["sarcasm"][at] == "sarcastic"
            ):
                implied[at] = _IMPLIED[label]
        return implied | self.corrections.get("sentiment", {})

    @cached_property
    def corrected_columns(self) -> dict[str, pl.Series]:
        """The findings' columns that edits change."""
        rows, columns = self.analysed.rows, dict[str, pl.Series]()
        for task, labels in (self.corrections | {"sentiment": self.sentiments()}).items():
            if labels:
                columns |= corrections.columns(rows, task, labels)
        if self.names:
            stated = columns.get("statements", rows["statements"])
            columns["statements"] = issues.renamed(stated.alias("statements"), self.names)
        if columns and "statements" in rows:
            columns |= issue_table.columns(rows.with_columns(**columns))
        return columns

    @cached_property
    def listing(self) -> Listing:
        position, found = pl.int_range(pl.len()), self.analysed
        marks = [
            pl.when(position.is_in(list(self.corrections.get(task, ())))).then(pl.lit(task))
            for task in Correction.model_fields
        ]
        rows = found.rows.hstack(found.context).with_columns(
            **self.corrected_columns,
            row=position + FIRST_ROW,
            corrected=pl.concat_list(marks).list.drop_nulls(),
        )
        return Listing(rows, self.sentiments() != found.taught, found.searched)

    @cached_property
    def overview(self) -> Overview:
        return overview(self.listing.rows, self.names)

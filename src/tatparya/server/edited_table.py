"""A table of results that comes back, and the corrections that a person made in it."""

import re
from collections.abc import Sequence
from typing import Any

import polars as pl
from pydantic import ValidationError

from tatparya.errors import TatparyaError
from tatparya.files import ledger
from tatparya.files.corrected import read_corrected
from tatparya.files.table import places_of
from tatparya.server.corrections import Correction
from tatparya.server.uploads import Upload, result_column, without_command_line
from tatparya.tasks.status import OK

_LABELS = ("sentiment", "sarcasm")
# These depend on all of a job's rows, so a table of other rows says nothing about them.
_COMPARED = ("topic", "issues")


@without_command_line()
def cells(upload: Upload) -> pl.DataFrame:
    """Each row's `key`, `place` and labels. A workbook knows which sentiments were `edited`."""
    with upload.on_disk() as path:
        corrected = read_corrected(path)
    table = corrected.table if corrected else upload.table()
    if not result_column(table, "sentiment_score"):
        raise TatparyaError(f"{upload.name} is not a table that tatparya wrote")
    found = pl.DataFrame(
        {"key": ledger.keys(pl.Series(table.texts, dtype=pl.String)), "place": places_of(table)}
    )
    for task in (*_LABELS, *_COMPARED):
        if name := result_column(table, task):
            found = found.with_columns(pl.Series(task, table.strings(name), pl.String))
    if corrected:
        edited = corrected.labelled.select("key", edited="label")
        found = found.drop("sentiment").join(edited, "key", "left", maintain_order="left")
    return found


def corrections(found: pl.DataFrame, states: Sequence[pl.DataFrame]) -> dict[int, Correction]:
    """By position: the `cells` that differ from each of the states that the job's rows have had."""
    rows = states[-1]
    nth = pl.col("key").cum_count().over("key").alias("nth")
    places = ledger.keys(rows["text"]).to_frame("key").with_columns(nth).with_row_index("at")
    matched = found.with_columns(nth).join(places, ["key", "nth"], maintain_order="left")
    if matched.is_empty():
        raise TatparyaError("none of this table's texts is in the open file: add it as a file")
    tasks = _LABELS + _COMPARED * (matched.height == rows.height)
    matched = matched.filter(rows["status"].gather(matched["at"]) == OK)
    edits: dict[tuple[int, str], dict[str, Any]] = {}
    for task in tasks:
        column = "edited" if task == "sentiment" and "edited" in matched else task
        if task in rows and column in matched:
            known = [state[task].gather(matched["at"]).to_list() for state in states]
            lines = matched.select("at", "place", column).rows()
            for (at, place, cell), *usual in zip(lines, *known, strict=True):
                label = _label(task, cell or "")
                if label is not None and label not in (usual[-1:] if column != task else usual):
                    edits.setdefault((at, place), {})[task] = label
    return {at: _checked(labels, place) for (at, place), labels in edits.items()}


def _label(task: str, cell: str) -> str | list[str] | None:
    if task == "issues":
        return [name for name in re.split(r"\s*;\s*", cell.strip()) if name]
    return (cell.strip().lower() if task in _LABELS else cell.strip()) or None


def _checked(labels: dict[str, Any], place: str) -> Correction:
    try:
        return Correction(**labels)
    except ValidationError as error:
        fault = error.errors()[0]
        raise TatparyaError(f"change the {fault['loc'][0]} in {place}: {fault['msg']}") from None

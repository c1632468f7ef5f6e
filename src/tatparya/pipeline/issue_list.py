"""The small table in which a user names, merges, splits and hides issues."""

from pathlib import Path

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.files import write
from tatparya.files.read import read
from tatparya.tasks import issue_model
from tatparya.tasks.issues import Edits, checked, table

NAME, COVERS = "name", "covers"
_EXAMPLES = 12  # of a discovered issue


def edits_of(source: Edits | str | Path) -> dict[str, list[str]]:
    """From a table with the columns `name` and `covers`, or as `tp.issues` takes them."""
    if not isinstance(source, str | Path):
        return checked(source)
    given = read(Path(source), column=COVERS)
    edits: dict[str, list[str]] = {}
    lines = zip(given.row_numbers, given.strings(given.find(NAME)), given.texts, strict=True)
    for row, name, covers in lines:
        if bool(name.strip()) != bool(covers.strip()):
            raise TatparyaError(
                f"row {row} of {given.name} needs both a {NAME} and what it {COVERS}"
            )
        if name.strip():
            edits.setdefault(name, []).append(covers)
    return checked(edits)


def save(rows: pl.DataFrame, edits: Edits, path: Path) -> None:
    lines = listed(rows, edits)
    write.write(pl.DataFrame(lines, {NAME: pl.String, COVERS: pl.String}, orient="row"), path)


def listed(rows: pl.DataFrame, edits: Edits) -> list[tuple[str, str]]:
    """The `edits` as they were given, and then the further issues of these findings' `rows`.

    A discovered issue is listed with its most typical phrases, by which a later run knows it.
    """
    lines = [(name, covers) for name, own in edits.items() for covers in own]
    taken, known = (
        {covers.casefold() for _, covers in lines},
        set(issue_model.shipped(False).names),
    )
    stated = table.lines(rows).sort("score", descending=True, maintain_order=True)
    phrases = pl.col("words").unique(maintain_order=True).head(_EXAMPLES)
    found = stated.group_by("side", "name", "source").agg(phrases, count=pl.len())
    ranked = found.sort("side", "count", "source", descending=[False, True, False])
    for name, source, typical in ranked.select("name", "source", "words").iter_rows():
        for covers in [source] if source in known or name != source else typical:
            if covers.casefold() not in taken:
                taken.add(covers.casefold())
                lines.append((name, covers))
    return lines

"""The sentiment labels that a user changed or confirmed in a workbook from `analyze`."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.files import ledger
from tatparya.files.read import read
from tatparya.files.table import Table, places_of
from tatparya.files.workbook import own_sheets
from tatparya.tasks.status import OK
from tatparya.tasks.topics.labels import label_key

_COLUMNS = ["key", "text", "label", "place"]


@dataclass(frozen=True)
class Corrected:
    """`labelled` has the user's own labels: `key`, `text`, `label`, `place`, one line a text.

    `left_out` are the places of labels whose text was edited, or has no sentiment to correct.
    """

    table: Table
    ledger: ledger.Ledger
    labelled: pl.DataFrame
    untouched: list[str]
    left_out: list[str]

    def labels(self) -> list[str]:
        """A label for each row of the main sheet: the user's, or else the one that stands there."""
        own = dict(self.labelled.select("key", "label").iter_rows())
        standing = self.table.strings(self.ledger.columns["sentiment"])
        return list(
            map(own.get, ledger.keys(pl.Series(self.table.texts, dtype=pl.String)), standing)
        )

    @property
    def topics_changed(self) -> bool:
        if (column := self.ledger.columns.get("topic")) not in self.table.frame.columns:
            return False
        topics = pl.Series(self.table.strings(column or ""), dtype=pl.String)
        return ledger.topic_counts(topics) != self.ledger.topics


def read_corrected(source: Path, column: str | None = None) -> Corrected | None:
    """None unless `source` is a workbook in which `analyze` wrote a sentiment."""
    kept, titles = own_sheets(source)
    if not (kept and kept.labels):
        return None
    table, given = read(source, column=column), kept.given()
    if (name := kept.columns["sentiment"]) not in table.frame.columns:
        raise TatparyaError(f"{table.name} no longer has its column {name!r}: put that name back")
    main = _lines(table, name, "", kept)
    known = pl.col("key").is_in(given["key"].implode())
    status = kept.columns["status"]
    states = table.strings(status) if status in table.frame.columns else [OK] * main.height
    added = pl.Series(states, dtype=pl.String) == ""  # The user typed this row in.
    labelled = [_changed(main.filter(known | added), given)]
    left_out = main.filter(~known & ~added).drop_nulls("label")["place"].to_list()
    if ledger.REVIEW in titles:
        review = read(source, sheet=ledger.REVIEW, column=ledger.TEXT)
        where = f" of the sheet {ledger.REVIEW}"
        answered = _lines(review, ledger.CORRECTED, where, kept).drop_nulls("label")
        overtyped = _changed(_lines(review, ledger.GIVEN, where, kept).filter(known), given)
        labelled += [answered, overtyped.join(answered, "key", how="anti")]
    found = _agreed(pl.concat(labelled), table.name)
    untouched = main.filter(known).join(found, "key", how="anti").unique("key").sort("key")
    return Corrected(table, kept, found, untouched["text"].to_list(), left_out)


def _lines(table: Table, column: str, where: str, kept: ledger.Ledger) -> pl.DataFrame:
    """Each row, with its label spelt as the ledger spells it. A blank one is null."""
    spellings = {label_key(label): label for label in kept.labels} | {"": None}
    cells = table.strings(column)
    usual = {cell: spellings.get(label_key(cell), cell.strip()) for cell in set(cells)}
    texts = pl.Series(table.texts, dtype=pl.String)
    places = [place + where for place in places_of(table)]
    lines = [ledger.keys(texts), texts, list(map(usual.get, cells)), places]
    return pl.DataFrame(dict(zip(_COLUMNS, lines, strict=True)), dict.fromkeys(_COLUMNS, pl.String))


def _changed(lines: pl.DataFrame, given: pl.DataFrame) -> pl.DataFrame:
    return lines.drop_nulls("label").join(
        given, ["key", "label"], how="anti", maintain_order="left"
    )


def _agreed(lines: pl.DataFrame, name: str) -> pl.DataFrame:
    """In an order that does not depend on how the user sorted the rows."""
    lines = lines.filter(pl.col("text").str.strip_chars() != "")
    lines = lines.unique(["key", "label"], keep="first").sort("key", "place")
    if (torn := lines.filter(pl.col("key").is_duplicated())).height:
        a, b = torn.head(2).iter_rows(named=True)
        raise TatparyaError(
            f"{name} gives one text two labels, {a['label']!r} in {a['place']} and "
            f"{b['label']!r} in {b['place']}: make them agree"
        )
    return lines

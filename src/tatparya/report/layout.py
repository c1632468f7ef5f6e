"""What shapes a report besides the texts: dates, ratings, branches and the kind of page."""

from collections.abc import Callable
from dataclasses import dataclass, field

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.files.columns import header_words, listed
from tatparya.files.table import Table
from tatparya.lang import word_list
from tatparya.report import dates
from tatparya.report.ratings import ratings

REVIEWS, ARTICLES = PAGES = ("reviews", "articles")
_PLAINLY = 0.8  # the share of a column's filled cells that must be read


@dataclass(frozen=True)
class Layout:
    """Each column keeps its name. `notes` tell the user what was found, or why nothing was."""

    days: pl.Series | None = None
    ratings: pl.Series | None = None
    by: pl.Series | None = None
    page: str | None = None
    notes: list[str] = field(default_factory=list)


def layout(
    table: Table,
    date: str | None = None,
    date_order: str | None = None,
    rating: str | None = None,
    by: str | None = None,
    page: str | None = None,
) -> Layout:
    """A column of dates or ratings that is not named is found, if it is plain. "" names none."""
    if page not in (None, *PAGES):
        raise TatparyaError(f"there is no page {page!r}: choose from {', '.join(PAGES)}")
    notes: list[str] = []
    days = _column(table, "date", date, lambda cells: dates.days(cells, date_order), notes)
    if days is None and date_order is not None:
        raise TatparyaError("--date-order says how to read the column that --date names: give both")
    stars = _column(table, "rating", rating, ratings, notes)
    return Layout(days, stars, None if by is None else table.frame[table.find(by)], page, notes)


def _column(
    table: Table,
    kind: str,
    named: str | None,
    read: Callable[[pl.Series], pl.Series],
    notes: list[str],
) -> pl.Series | None:
    if named is not None:
        return read(table.frame[name := table.find(named)]).alias(name) if named else None
    found = {}
    for name in _likely(table, kind):
        try:
            values = read(table.frame[name])
        except dates.UnclearOrder as error:
            notes.append(f"The report has no trend, since {error}.")
            return None
        except TatparyaError:
            continue
        if values.count() >= _PLAINLY * sum(bool(cell.strip()) for cell in table.strings(name)):
            found[name] = values.alias(name)
    preferred = [name for name in found if header_words(name) & word_list(f"main_{kind}_headers")]
    names = preferred or list(found)
    if len(names) > 1:
        notes.append(f"The report uses no {kind}s: give --{kind} with one of {listed(names)}.")
    elif names:
        notes.append(f"The {kind}s are from the column {names[0]!r}.")
        return found[names[0]]
    return None


def _likely(table: Table, kind: str) -> list[str]:
    """The columns whose names or types say that they hold the texts' own dates, or ratings."""
    names = []
    for name, stored in table.frame.schema.items():
        words = header_words(name)
        typed = kind == "date" and stored in (pl.Date, pl.Datetime)
        fits = typed or words & word_list(f"{kind}_headers")
        if fits and name != table.column and not words & word_list("other_headers"):
            names.append(name)
    return names

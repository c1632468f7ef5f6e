"""A column of dates as people write them."""

import re
from collections.abc import Iterable
from datetime import date
from itertools import chain

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.files.cells import as_strings
from tatparya.lang import LANGUAGES, NATIVE_SCRIPTS

DAY_FIRST, MONTH_FIRST, YEAR_FIRST = ORDERS = ("day-first", "month-first", "year-first")
_LONGEST = 100
_TYPOS = 0.01  # the share of dates that may contradict the order of the others
_YEARS = range(1700, 2100)
_LAST_CENTURY_FROM = 69
_SERIALS, _SERIAL_OF_1970 = (20_000, 73_000), 25_569  # Excel's day numbers, from 1954 on
_SECONDS = (8e8, 4e9)  # since 1970, from 1995 on
ASCII_DIGITS = {d: str(at) for script in NATIVE_SCRIPTS for at, d in enumerate(script.digits)}
_UNWRITTEN = [*"".join(script.nukta for script in NATIVE_SCRIPTS), *"\u200c\u200d\u200e\u200f"]
_MONTH_OF = {
    name: month
    for language in LANGUAGES.values()
    for month, names in enumerate(language.months, 1)
    for name in names.split()
}
_CLOCK = (
    r"(?:^|[t\s,_])(?:[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?\s*(?:[ap]\.?m\.?)?"
    r"|[0-9]{1,2}(?:\.[0-9]{2}){0,2}\s*[ap]\.?m\b)"
    r"(?:\s*(?:gmt|utc)?\s*[+-][0-9]{1,2}(?::?[0-9]{2})?)?"
)
_WORD = re.compile(f"[a-z{''.join(script.letters + script.marks for script in NATIVE_SCRIPTS)}]+")
_NUMBER = re.compile("[0-9]+")
_TRIPLE = re.compile(
    r"(?<![0-9])([0-9]{1,4})[-/.\\ –]{1,3}([0-9]{1,2})[-/.\\ –]{1,3}([0-9]{1,4})\b"
)
_COMPACT = re.compile(r"([0-9]{8})(?:t?[0-9]{6}z?|\.0)?")
_PERIOD = re.compile(r"([0-9]{4})(?:[-/]?([0-9]{1,2}))?|([0-9]{1,2})[-/.]([0-9]{4})")

# What a text can mean, by order. A text that has no order to choose is filed under None.
Readings = dict[str | None, date]


class UnclearOrder(TatparyaError):
    """The column holds dates, but they can be read in two ways."""


def days(column: pl.Series, order: str | None = None) -> pl.Series:
    """Each cell's day, or null. `order` is needed only where the column does not show it."""
    if order not in (None, *ORDERS):
        raise TatparyaError(f"there is no date order {order!r}: choose from {', '.join(ORDERS)}")
    name, column = column.name, column.alias("")
    found = (
        column.dt.date() if column.dtype in (pl.Date, pl.Datetime) else _read(column, order, name)
    )
    found = found.set(~found.dt.year().is_in(_YEARS).fill_null(True), None)
    if len(found) and found.is_null().all():
        filled = [cell for cell in as_strings(column).drop_nulls().head(100) if cell.strip()]
        example = f"it holds {filled[0][:40]!r}" if filled else "it is empty"
        raise TatparyaError(f"the column {name!r} has no dates such as 25/11/2026: {example}")
    return found


def _read(column: pl.Series, order: str | None, name: str) -> pl.Series:
    cells = as_strings(column).str.head(_LONGEST).str.to_lowercase()
    cells = cells.str.replace_many(ASCII_DIGITS | dict.fromkeys(_UNWRITTEN, ""))
    cells = cells.str.replace(_CLOCK, " ").str.strip_chars(" \t\n\r\xa0'\"")
    counted = _counted(cells.cast(pl.Float64, strict=False))
    texts = cells.filter(counted.is_null()).drop_nulls().unique(maintain_order=True).to_list()
    readings = {text: found for text in texts if (found := _readings(text))}
    chosen = order or _order(readings, name)
    meant = {text: found.get(chosen) or min(found.values()) for text, found in readings.items()}
    read = counted.fill_null(cells.replace_strict(meant, default=None, return_dtype=pl.Date))
    if column.dtype == pl.Object:
        return _unswapped(read, column, readings.values(), order, name)
    return read


def _counted(numbers: pl.Series) -> pl.Series:
    """The days of Excel's serial numbers, and of timestamps in seconds or finer units."""
    number = pl.col("number")
    stamps = [number / unit for unit in (1, 1e3, 1e6, 1e9)]
    day = pl.coalesce(
        pl.when(number.is_between(*_SERIALS)).then(number - _SERIAL_OF_1970),
        *(pl.when(stamp.is_between(*_SECONDS)).then(stamp / 86_400) for stamp in stamps),
    )
    return numbers.to_frame("number").select(day.floor().cast(pl.Int32).cast(pl.Date)).to_series()


def _readings(text: str) -> Readings:
    fields: dict[str | None, tuple[str, str | int, str]] = {}  # year, month, day
    if match := _TRIPLE.search(text):
        a, b, c = match.groups()
        if len(a) == 4:
            fields = {None: (a, b, c)}
        else:
            fields = {DAY_FIRST: (c, b, a), MONTH_FIRST: (c, a, b), YEAR_FIRST: (a, b, c)}
    elif match := _COMPACT.fullmatch(text):
        n = match[1]
        fields = {None: (n[:4], n[4:6], n[6:])}
        if not _day(*fields[None]):
            fields = {DAY_FIRST: (n[4:], n[2:4], n[:2]), MONTH_FIRST: (n[4:], n[:2], n[2:4])}
    elif match := _PERIOD.fullmatch(text):
        fields = {None: (match[1] or match[4], match[2] or match[3] or 1, "1")}
    elif months := [_MONTH_OF[word] for word in _WORD.findall(text) if word in _MONTH_OF]:
        numbers = sorted(_NUMBER.findall(text), key=lambda number: len(number) == 4)
        if len(numbers) == 2 or [*map(len, numbers)] == [4]:
            fields = {None: (numbers[-1], months[0], numbers[0] if len(numbers) == 2 else "1")}
    return {order: day for order, parts in fields.items() if (day := _day(*parts))}


def _day(year: str, month: str | int, day: str) -> date | None:
    full = int(year)
    if len(year) == 2:
        full += 1900 if full >= _LAST_CENTURY_FROM else 2000
    try:
        return date(full, int(month), int(day)) if full in _YEARS and len(day) <= 2 else None
    except ValueError:
        return None


def _order(readings: dict[str, Readings], name: str) -> str:
    """The order that the column's dates prove, or any if that makes no difference."""
    ordered = {text: found for text, found in readings.items() if None not in found}
    fitting = {order: [f[order] for f in ordered.values() if order in f] for order in ORDERS}
    # Any dd/mm/yy can be read as yy/mm/dd. That is a rival only if it spans fewer years.
    years = {order: len({day.year for day in found}) for order, found in fitting.items()}
    most = max(map(len, fitting.values()))
    best, *others = sorted((DAY_FIRST, MONTH_FIRST), key=lambda order: -len(fitting[order]))
    if len(fitting[YEAR_FIRST]) == most and years[YEAR_FIRST] < years[best]:
        others.append(YEAR_FIRST)
    for other in others:
        proofs, against = (
            sum(a in found and b not in found for found in ordered.values())
            for a, b in ((best, other), (other, best))
        )
        if proofs and against <= _TYPOS * proofs:
            continue
        for text, found in ordered.items():
            if len({found.get(best), found.get(other)} - {None}) == 2:
                raise UnclearOrder(
                    f"{text!r} in the column {name!r} may be {spelt(found[best])} or "
                    f"{spelt(found[other])}: give --date-order {best} or --date-order {other}"
                )
    return best


def _unswapped(
    read: pl.Series, column: pl.Series, readings: Iterable[Readings], order: str | None, name: str
) -> pl.Series:
    """Undo what a spreadsheet does to dates that are not in its own order.

    It takes 05/11/2026 for 11 May, and leaves 25/11/2026 as text.
    """
    typed = {row: read[row] for row, cell in enumerate(column) if isinstance(cell, date)}
    written = [found for found in readings if None not in found]
    made = set(filter(None, typed.values()))
    if not (made and written) or any(day.day > 12 for day in made):
        return read
    if any({DAY_FIRST, MONTH_FIRST} <= found.keys() for found in written):
        return read
    own = DAY_FIRST if DAY_FIRST in written[0] else MONTH_FIRST
    swapped = {day: date(day.year, day.day, day.month) for day in made}
    texts = [found[own] for found in written if own in found]
    spans = [max(chain(d, texts)) - min(chain(d, texts)) for d in (made, swapped.values())]
    if spans[0] <= spans[1]:
        return read
    if order is None:
        day = min(day for day in made if swapped[day] != day)
        raise UnclearOrder(
            f"a spreadsheet seems to have swapped day and month in part of the column {name!r} "
            f"({spelt(day)} for {spelt(swapped[day])}): give --date-order {own} to undo that"
        )
    return (
        read.scatter([*typed], [swapped.get(d) for d in typed.values()]) if order == own else read
    )


def spelt(day: date) -> str:
    return f"{day.day} {day:%b %Y}"

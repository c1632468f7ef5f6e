from datetime import UTC, date, datetime

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tatparya import TatparyaError
from tatparya.report.dates import days

DAY = date(2026, 11, 25)


def read(cells, order=None):
    mixed = len({type(cell) for cell in cells if cell is not None}) > 1
    return days(pl.Series("when", cells, pl.Object if mixed else None), order).to_list()


def test_one_day_as_people_write_it():
    cells = [
        "2026-11-25", "2026/11/25", "2026-11-25T23:30:00+05:30", "2026-11-25T10:00:00.123Z",
        "25/11/2026", "25-11-26", "25.11.2026", " 25 / 11 / 2026 ", "'25/11/2026",
        "25/11/2026 9:05 PM", "25/11/26, 10.30 am", "2026/11/25 3:04:05 PM GMT+5:30",
        "25 Nov 2026", "25-Nov-26", "25Nov2026", "25th November, 2026", "Nov 25, 2026",
        "Wednesday, 25 November 2026 at 10:15", "Wed Nov 25 10:11:12 +0000 2026", "2026-Nov-25",
        "Reviewed in India on 25 November 2026", "25 नवंबर 2026", "२५ नवम्बर २०२६", "२५/११/२०२६",
        "ನವೆಂಬರ್ ೨೫, ೨೦೨೬", "20261125", "25112026", "20261125103000", "46351", "46351.75",
        "1795600000", "1795600000123", 46351, 20261125, DAY, datetime(2026, 11, 25, 23, 59),
    ]  # fmt: skip
    assert dict(zip(cells, read(cells), strict=True)) == dict.fromkeys(cells, DAY)


@pytest.mark.parametrize(
    "cells", [[DAY], [datetime(2026, 11, 25, 9, tzinfo=UTC)], [46351.2], [1795600000]]
)
def test_typed_columns(cells):
    assert read([*cells, None]) == [DAY, None]


def test_a_month_or_a_year_alone_is_its_first_day():
    assert read(["Nov 2026", "2026-11", "11/2026"]) == [date(2026, 11, 1)] * 3
    assert read([2026]) == [date(2026, 1, 1)]


def test_what_is_no_date_is_missing():
    cells = ["", None, "N/A", "yesterday", "31/02/2026", "10:30", "7", "9845012345", "25 Nov"]
    assert read([*cells, "25/11/2026"]) == [None] * len(cells) + [DAY]


@given(
    st.lists(st.dates(date(2024, 1, 1), date(2024, 12, 31)), max_size=8),
    st.sampled_from(["%d/%m/%Y", "%m/%d/%Y", "%d-%m-%y", "%m/%d/%y %H:%M", "%d %b %y", "%Y%m%d"]),
)
def test_one_telling_date_settles_the_whole_column(given_days, form):
    given_days.append(date(2024, 3, 28))
    assert read([day.strftime(form) for day in given_days]) == given_days


@pytest.mark.parametrize(
    ("cells", "meanings", "order", "first"),
    [
        (["05/11/2026", "06/11/2026"], "5 Nov 2026 or 11 May", "day-first", date(2026, 11, 5)),
        (["05/11/2026", "06/11/2026"], "5 Nov 2026 or 11 May", "month-first", date(2026, 5, 11)),
        (["05/11/26", "25/11/26", "11/26/26"], "'05/11/26'", "day-first", date(2026, 11, 5)),
        (["26-11-05", "26-11-06"], "26 Nov 2005 or 5 Nov 2026", "year-first", date(2026, 11, 5)),
        (
            [date(2026, 5, 11), "25/11/2026"],
            "11 May 2026 for 5 Nov",
            "day-first",
            date(2026, 11, 5),
        ),
    ],
)
def test_an_ambiguous_column_stops_until_the_order_is_given(cells, meanings, order, first):
    with pytest.raises(TatparyaError, match=f"{meanings}.*--date-order {order}"):
        read(cells)
    assert read(cells, order)[0] == first


def test_no_order_is_needed_where_it_changes_nothing():
    assert read(["05/05/2026"]) == [date(2026, 5, 5)]
    assert read([date(2026, 11, 5), "25/11/2026"]) == [date(2026, 11, 5), DAY]
    assert days(pl.Series("when", [], pl.String)).is_empty()


@pytest.mark.parametrize(
    ("cells", "order", "cause"),
    [(["Mysuru"], None, "'when'.*'Mysuru'"), ([None], None, "empty"), ([DAY], "dmy", "day-first")],
)
def test_mistakes(cells, order, cause):
    with pytest.raises(TatparyaError, match=cause):
        read(cells, order)

"""What the report concludes from dates and ratings, and which page it chooses."""

import random
from datetime import date
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import fisher_exact

from tatparya.files.read import read
from tatparya.report.layout import layout
from tatparya.report.ratings import ratings
from tatparya.report.tallies import Share

EXAMPLE = Path(__file__).parents[2] / "examples" / "comments.csv"
LATE, RUDE, GOOD = "The delivery was two hours late", "The staff were very rude", "Very good"
NEWS = [
    "Floods kill 40 in Assam as the Brahmaputra rises",
    "Assam floods: toll rises to 52 as Brahmaputra swells",
    "Brahmaputra floods leave 60 dead in Assam",
    "North Korea tests a new missile, says Seoul",
    "Reserve Bank of India holds the repo rate at 6.5%",
    "Kohli named captain for the series in Australia",
    "ISRO schedules its next launch from Sriharikota for March",
]


def months(*counts):
    """Columns with so many of each text in each month."""
    rows = [
        (text, date(2026, month, 1 + at % 28))
        for month, own in enumerate(counts, 1)
        for text, count in own.items()
        for at in range(count)
    ]
    return dict(zip(["text", "date"], map(list, zip(*rows, strict=True)), strict=True))


@given(st.tuples(*[st.integers(0, 40)] * 4))
def test_the_test_is_fishers(cells):
    a, b, c, d = cells
    expected = fisher_exact([[a, b], [c, d]], "greater").pvalue
    assert Share(a, a + b).p_value(Share(c, c + d)) == pytest.approx(expected)


def test_the_example_shows_its_new_issue(wording):
    words = wording(EXAMPLE)
    assert "New or rising: “Extra fees or hidden charges”" in words and "New since" in words


def test_the_readme_gives_the_examples_real_headline(wording):
    readme = (EXAMPLE.parents[1] / "README.md").read_text("utf-8")
    [headline] = [line[2:] for line in readme.splitlines() if line.startswith("> ")]
    assert headline.replace("**", "") in wording(EXAMPLE)


def test_a_year_that_ends_in_a_rise_did_not_fall(wording):
    shares = [60] * 6 + [20, 18, 17, 16, 22, 54]
    words = wording(months(*({LATE: n, GOOD: 100 - n} for n in shares)), "sentiment,issues")
    assert "rose from 18% before 1 Dec 2026 to 54% since" in words and "fell" not in words
    assert "New or rising: “Late delivery”" in words


def test_fewer_compliments_are_not_more_complaints(wording):
    words = wording(months(*({LATE: 28, GOOD: n} for n in [168] * 5 + [28])), "sentiment,issues")
    assert "only because fewer other rows came" in words
    assert "rose" not in words and "rising" not in words


def test_more_of_everything_is_no_rise(wording):
    words = wording(months(*({LATE: n, GOOD: n} for n in [28] * 5 + [140])), "sentiment,issues")
    assert "with no clear change in share" in words and "rising" not in words


def test_chance_makes_no_trend_and_no_worst_branch(wording):
    rows = pl.read_csv(EXAMPLE).select(text="comment", date="date", branch="branch")
    for seed in range(4):
        mixed = rows.with_columns(
            text=pl.Series(random.Random(seed).sample([*rows["text"]], len(rows)))
        )
        words = wording(mixed.to_dict(), "sentiment,issues", by="branch")
        assert (
            "rising" not in words
            and "falling" not in words
            and "Worst in " not in words.partition("Each issue")[2]
        )


def test_what_an_issue_costs_and_where_rating_and_text_disagree(wording):
    rated = [(GOOD, 5)] * 6 + [
        (LATE, 1),
        (LATE, 5),
        (f"{LATE}. {RUDE}", 1),
        (RUDE, 4),
        (LATE, None),
    ]
    texts, stars = map(list, zip(*rated, strict=True))
    words = wording({"text": texts, "Star Rating": stars}, "sentiment,issues")
    # Of the ten rated rows' shortfall of 9 stars, lateness has 4 + 0 + 2, and rudeness 2 + 1.
    assert "4.10 mean rating, of 5" in words
    assert "Late delivery 4 36% 0.60 Rude staff 2 18% 0.30" in words
    assert "2 rows read as negative but are rated 4 or more" in words


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (["4", "4.5", "3,5", "", "0", "n/a"], [4, 4.5, 3.5, None, None, None]),
        (["4/5", "2 stars", "Rated 1.0 out of 5", "FIVE", "★★★☆☆", "४"], [4, 2, 1, 5, 3, 4]),
        ([0, 10, 7], [0, 10, 7]),
    ],
)
def test_ratings_as_people_export_them(cells, expected):
    assert ratings(pl.Series("r", cells)).to_list() == expected


@pytest.mark.parametrize(
    ("header", "cells", "used", "note"),
    [
        ("at,repliedAt,score", "2026-01-25,2026-01-26,4", ("at", "score"), "from the column 'at'"),
        ("Review Date,Order Date,id", "25/1/2026,20/1/2026,4", ("Review Date", None), "'Review"),
        ("Start Date,End Date,n", "25/1/2026,26/1/2026,4", (None, None), "give --date with one of"),
        ("date,Food rating,Staff rating", "soon,3,4", (None, None), "give --rating with one of"),
        ("date,Food rating,Overall rating", "1/2/2026,3,4", (None, "Overall rating"), "date-order"),
        ("Date of birth,sentiment_score,score", "25/1/1990,0.9,87", (None, None), ""),
    ],
)
def test_dates_and_ratings_are_found_only_when_plain(tmp_path, header, cells, used, note):
    (path := tmp_path / "in.csv").write_text(f"comment,{header}\n{LATE},{cells}\n")
    found = layout(read(path))
    assert (
        tuple(None if each is None else each.name for each in (found.days, found.ratings)) == used
    )
    assert note in " ".join(found.notes) and bool(note) == bool(found.notes)
    assert layout(read(path), date="", rating="").notes == []


def test_the_first_quote_is_in_english_if_any_is(wording):
    hindi = [f"डिलीवरी {n} घंटे देर से आई" for n in range(2, 900)]
    words = wording({"text": [*hindi, "delivery late"]}, "language,sentiment,issues")
    assert words.index("delivery late row 900") < words.index("डिलीवरी")


def test_headlines_get_stories_and_no_praise(wording):
    words = wording({"text": NEWS})
    assert "1 event is reported more than once" in words and "3 reports rows 2, 3, 4" in words
    assert "praise" not in words.partition("Models and their limits")[0]
    assert "are negative" in wording({"text": NEWS}, page="reviews").replace("is neg", "are neg")
    assert "What to fix" not in wording(EXAMPLE, page="articles")


@pytest.mark.parametrize("sampled", [7, 6])
def test_a_story_can_be_recounted_in_the_table(cli, tmp_path, monkeypatch, sampled):
    monkeypatch.setattr("tatparya.report.stories._MOST_COMPARED", sampled)  # Six skip the fourth.
    texts = [NEWS[at] for at in (0, 3, 1, 2, 4, 5, 6, 0)]
    pl.DataFrame({"text": texts}).write_csv(source := tmp_path / "news.csv")
    cli("analyze", source, "-o", tmp_path / "out.csv", "--report", tmp_path / "r.html")
    assert pl.read_csv(tmp_path / "out.csv")["story"].to_list() == [1, None, 1, 1, *[None] * 4]
    assert "Story 1: 3 reports" in (tmp_path / "r.html").read_text("utf-8")

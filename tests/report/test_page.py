import re
from datetime import date, timedelta
from pathlib import Path

import polars as pl
import pytest

import tatparya as tp
from tatparya.report.layout import layout

EXAMPLE = Path(__file__).parents[2] / "examples" / "comments.csv"
BAD, GOOD = "The delivery was terrible", "The food was excellent"


def test_the_figures_are_those_of_the_table(outputs, wording):
    frame, words = outputs(EXAMPLE).frame, wording(EXAMPLE, date="date", by="branch")
    read = frame.filter(status="ok")
    negative = read.filter(sentiment="negative")
    assert f"{negative.height} of {read.height} rows (" in words
    assert f"{frame.height} rows read {frame.height - read.height} skipped" in words
    own = [part["duplicate_of"].null_count() for part in (negative, read)]
    assert "Without copies {} of {}".format(*own) in words
    theme, count = negative["topic"].value_counts(sort=True).row(0)
    assert f"{theme} {count} " in words
    late = read.filter(pl.col("issues").str.contains("Late delivery"))
    assert f"Fix first: “Late delivery” ({late.height})" in words
    there = [part.filter(branch="Whitefield").height for part in (late, read)]
    assert "Worst in Whitefield: {} of its {} rows".format(*there) in words
    assert f"rated {late['rating'].cast(float, strict=False).mean():.1f} on average" in words
    assert f"{read['rating'].cast(float, strict=False).mean():.2f} mean rating" in words
    blamed = read["aspect_names"].str.contains("(^|; )food: negative").sum()
    assert f" food {blamed} " in words
    assert "Whitefield stands out" in words and "Negative share by week" in words


def test_a_pasted_complaint_does_not_lead(wording):
    pasted = ["The parking was terrible and nobody should ever come to this place again"] * 30
    own = ["Terrible food.", "The food was cold and stale", "ಊಟ ಕೆಟ್ಟದಾಗಿತ್ತು", "खाना बहुत खराब था"]
    words = wording({"text": pasted + own}, "sentiment,aspects,duplicates")
    assert re.search(r"complain most about “food” \(\d\).*“parking” \(30\)", words)
    assert "30 times rows 2, 3, 4" in words and "1 without copies" in words


def test_the_trend_counts_rows_without_a_date(wording):
    days = [date(2026, 1, 1) + timedelta(3 * n) for n in range(60)]
    cells = [day.strftime("%d/%m/%Y") for day in days] + ["", "soon", "01/01/1970"]
    words = wording({"text": [GOOD] * 30 + [BAD] * 33, "on": cells}, "sentiment", date="on")
    assert "33 of 63 rows" in words and "rose from 0% before 1 Apr 2026 to 100% since" in words
    assert "2 rows with no readable date" in words and "1 row dated years away" in words


def test_branches_are_merged_by_spelling_and_chance_is_no_finding(wording):
    branches = ["Mysuru", "mysuru ", "Mysuru", "MYSURU", None, "Hubli"] * 5
    texts = [BAD, GOOD, GOOD, BAD, GOOD, GOOD] * 5
    words = wording({"text": texts, "branch": branches}, "sentiment", by="Branch")
    assert "Mysuru ▲ worse 20 50% 10" in words and "(blank) 5 0% 0" in words
    few = {"text": [BAD, BAD, GOOD], "branch": ["a", "a", "b"]}
    assert "stands out" not in wording(few, "sentiment", by="branch")


def test_a_small_branch_that_stands_out_is_not_lost_among_many(wording):
    branches = [f"b{n % 40}" for n in range(800)] + ["tiny"] * 10
    words = wording({"text": [GOOD] * 800 + [BAD] * 10, "in": branches}, "sentiment", by="in")
    assert "tiny stands out" in words and "20 smaller ones 400 0%" in words


def test_the_page_stays_small_whatever_the_cells_hold(report):
    huge = "ಊಟ bad खराब <&> " * 5000
    texts = [huge, huge + "!", "x" * 50_000, *[BAD] * 1500]
    days = [date(1, 1, 1) + timedelta(2400 * n) for n in range(len(texts))]
    columns = {"text": texts, "by": [f"{n}{'<' * 2000}" for n in range(len(texts))], "on": days}
    assert report(columns, date="on", by="by").stat().st_size < 500_000


def test_private_details_appear_nowhere(wording):
    signed = "Bad {} from @quixotl_k, mail zanzibo at gmail dot com or call 98450 12345"
    texts = [signed.format(thing) for thing in ("food", "food!", "coffee", "service", "parcel")]
    columns = {"text": [*texts, "zanzibo@example.com"], "agent": ["zanzibo@example.com"] * 6}
    for tasks in (None, "topic,keywords"):
        words = wording(columns, tasks, by="agent").lower()
        assert "[number]" in words and not re.search("quixotl|zanzibo|98450|12345|gmail", words)


def test_articles_get_topics_and_no_complaints(wording, tmp_path):
    (folder := tmp_path / "news").mkdir()
    story = "The council approved a terrible new bus route to the airport on Monday. " * 12
    for name, text in {"a": story, "b": story, "c": "ಮೈಸೂರಿನಲ್ಲಿ ದಸರಾ ಆರಂಭವಾಯಿತು. " * 20}.items():
        (folder / f"{name}.txt").write_text(text, "utf-8")
    words = wording(folder)
    assert "3 files analysed" in words and "2 times a.txt, b.txt" in words and "Keywords" in words
    assert "complain" not in words.partition("Models and their limits")[0]


def test_labels_of_a_users_own(wording, tmp_path):
    texts = ["green tea leaves", "a cup of tea", "hot tea", "the city bus", "bus stop", "a red bus"]
    tp.Classifier().fit(texts, ["Negative"] * 3 + ["Positive"] * 3).save(tmp_path / "sided")
    assert "3 of 6 rows (50%) are negative" in wording({"text": texts}, "", [tmp_path / "sided"])
    tp.Classifier().fit(texts, ["mixed"] * 3 + ["neutral"] * 3).save(tmp_path / "other")
    words = wording({"text": texts, "in": ["x"] * 6}, "", [tmp_path / "other"], by="in")
    assert "50% are mixed" in words and "mixed 50%" in words and "negative" not in words


@pytest.mark.parametrize("texts", [["123"], ["very bad food"]])
@pytest.mark.parametrize(
    "tasks", [None, "issues", "aspects", "topic", "duplicates", "sarcasm", "keywords"]
)
def test_little_to_show(outputs, tmp_path, texts, tasks):
    made = outputs({"text": texts, "on": ["25/11/2026"], "stars": [2]}, tasks)
    made.layout = layout(made.table, date="on", by="on")
    made.write_report(tmp_path / "r.html")
    made.write_table(tmp_path / "t.xlsx")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert ("No row holds" in page) == (texts == ["123"]) and "@font-face" not in page


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"by": "shop"}, "no column 'shop'"),
        ({"date": "branch"}, "no dates.*Jayanagar"),
        ({"date": "", "date_order": "day-first"}, "give both"),
        ({"rating": "branch"}, "no ratings from 1 to 5"),
        ({"page": "news"}, "choose from reviews, articles"),
    ],
)
def test_columns_are_checked_before_any_work(outputs, options, cause):
    with pytest.raises(tp.TatparyaError, match=cause):
        layout(outputs(EXAMPLE, "language").table, **options)


def test_identical_copies_are_quoted_once(report):
    text = "The parcel came two days late and the box was torn at both ends"
    for other, quotes in [(text, 1), (f"Fwd: {text}", 2), (f"{text} again", 0)]:
        page = report({"text": [text, other]}, "duplicates").read_text("utf-8")
        assert page.count("The parcel came") == quotes

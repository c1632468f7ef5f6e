import io
import json
import sys
from itertools import count, islice
from pathlib import Path

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.report.quotes import quote

EXAMPLE = Path(__file__).parents[1] / "cases" / "orders.csv"
ADDED = [
    "language",
    "sentiment",
    "sentiment_score",
    "sarcasm",
    "issues",
    "issue_words",
    "praise",
    "requests",
    "aspects",
    "aspect_names",
    "topic",
    "keywords",
    "duplicate_of",
    "similar_to",
    "status",
]


def sheet(path):
    header, *rows = openpyxl.load_workbook(path).worksheets[0].iter_rows(values_only=True)
    return [dict(zip(header, row, strict=True)) for row in rows]


def lines(output):
    return [json.loads(line) for line in output.splitlines()]


def test_the_main_job(cli, tmp_path):
    status, out, message = cli(
        "analyze", EXAMPLE, "-o", tmp_path / "o.xlsx", "--report", tmp_path / "r.html"
    )
    assert (status, out) == (0, "") and "40 rows" in message
    given, rows = pl.read_csv(EXAMPLE, infer_schema=False), sheet(tmp_path / "o.xlsx")
    assert list(rows[0]) == given.columns + ADDED
    assert [tuple(row.values())[:4] for row in rows] == given.rows()
    assert {row["language"] for row in rows} == {
        "hi",
        "kn",
        "en",
        "hi-Latn",
        "kn-Latn",
        "ta",
        "und",
    }
    skipped = [row for row in rows if row["status"] != "ok"]
    assert [row["status"] for row in skipped] == ["empty"]
    assert not any(row[name] for row in skipped for name in ADDED[1:-1])
    originals = [rows[row["duplicate_of"] - 2]["order_id"] for row in rows if row["duplicate_of"]]
    assert originals == ["004620", "004620"]
    page = (tmp_path / "r.html").read_text("utf-8")
    for heading in ("What to fix", "What people praise", "How many are unhappy", "Copies"):
        assert f"<h2>{heading}</h2>" in page
    assert "<mark>" in page and "http" not in page.replace("http-equiv", "")


def test_a_folder_names_copies_by_file(cli, tmp_path):
    article = "The council approved a new bus route to the airport on Monday. " * 12
    (folder := tmp_path / "news").mkdir()
    for name, text in {
        "a.txt": article,
        "b.txt": article,
        "c.txt": "ಮೈಸೂರಿನಲ್ಲಿ ದಸರಾ ಆರಂಭವಾಯಿತು.",
    }.items():
        (folder / name).write_text(text, "utf-8")
    status, out, _ = cli("analyze", folder, "--report", tmp_path / "r.html")
    assert (status, [row["duplicate_of"] for row in lines(out)]) == (0, [None, "a.txt", None])
    assert "3 files analysed" in (tmp_path / "r.html").read_text("utf-8")


def test_standard_input_and_chosen_tasks(cli, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("very good\nबहुत बुरा\n".encode())))
    rows = lines(cli("analyze", "-", "--tasks", "Sentiment, tag")[1])
    assert [row["sentiment"] for row in rows] == ["positive", "negative"]
    assert list(rows[0]) == ["text", "sentiment", "sentiment_score", "tag", "status"]


@pytest.mark.parametrize("content", ["text\n", "text\n123\n", "text\nhello\n", "text\nਧੰਨਵਾਦ ਜੀ\n"])
@pytest.mark.parametrize("tasks", [[], ["--tasks", "keywords"], ["--tasks", "sentiment"]])
def test_inputs_with_little_or_nothing_to_read(cli, tmp_path, content, tasks):
    (source := tmp_path / "in.csv").write_text(content, "utf-8")
    status, out, _ = cli("analyze", source, "--report", tmp_path / "r.html", *tasks)
    assert (status, len(lines(out))) == (0, content.count("\n") - 1)
    assert "</html>" in (tmp_path / "r.html").read_text("utf-8")


def test_the_report_keeps_text_as_text_and_masks_private_details(cli, tmp_path):
    text = "Terrible &lt;script>alert(1) service @ravi_k, call 90000 00000 or ravi@example.com"
    pl.DataFrame({"text": [text]}).write_csv(source := tmp_path / "in.csv")
    cli("analyze", source, "--report", tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text("utf-8")
    assert "&lt;script&gt;" in page
    assert not any(part in page for part in ("<script>", "ravi", "90000"))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["-o", EXAMPLE], "is the input"),
        (["--report", "out.xlsx"], ".html"),
        (["--tasks", "magic"], "no task 'magic'"),
        (["--column", "remarks"], "comment"),
        (["--model", "nowhere"], "not a model"),
        (["--colour"], "--colour"),
    ],
)
def test_a_mistake_is_one_line(cli, arguments, cause):
    status, out, message = cli("analyze", EXAMPLE, *arguments)
    assert status and not out and message.count("\n") == 1 and cause in message


def test_named_topics_cross_languages():
    texts = ["The parcel was delivered late", "ಬೆಲೆ ತುಂಬಾ ಜಾಸ್ತಿ", "कीमत बहुत ज़्यादा है", ""]
    found = [result.topic for result in tp.analyze(texts, topics="price,delivery")]
    assert found == ["delivery", "price", "price", None]


@pytest.mark.parametrize(
    ("labels", "column"),
    [
        (("positive", "negative"), "sentiment"),
        (("sarcastic", "literal"), "sarcasm"),
        (("tea", "bus"), "topic"),
    ],
)
def test_a_users_model_fills_the_column_that_it_is_for(cli, tmp_path, labels, column):
    texts = ["green tea leaves", "a cup of tea", "hot tea", "the city bus", "bus stop", "a red bus"]
    tp.Classifier().fit(texts, [labels[0]] * 3 + [labels[1]] * 3).save(tmp_path / "model")
    (source := tmp_path / "in.csv").write_text("text\nsome tea for me\nthis bus is full\n")
    out = cli("analyze", source, "--model", tmp_path / "model", "--report", tmp_path / "r.html")[1]
    assert tuple(row[column] for row in lines(out)) == labels


def test_a_report_quotes_rows_whose_evidence_is_not_words(cli, tmp_path):
    texts = ["green tea leaves", "a cup of tea", "hot tea", "the city bus", "bus stop", "a red bus"]
    model = tp.Classifier(method="srs").fit(texts, ["positive"] * 3 + ["negative"] * 3)
    model.save(tmp_path / "model")
    (source := tmp_path / "in.csv").write_text("text\nsome tea for me\nthis bus is full\n")
    cli("analyze", source, "--model", tmp_path / "model", "--report", tmp_path / "r.html")
    page = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert "some tea for me" in page
    assert "this bus is full" in page


def test_a_placeholder_is_empty_and_another_language_is_not_read():
    found = tp.analyze(["NA", " null ", "None", "na jao", "ਖਾਣਾ ਵਧੀਆ ਸੀ"], "sentiment")
    assert [each.status for each in found] == ["empty"] * 3 + ["ok", "unsupported language"]


def test_analyze_is_lazy_and_ordered():
    results = list(islice(tp.analyze(f"very good tea {n}" for n in count()), 3))
    assert [result.text for result in results] == [f"very good tea {n}" for n in range(3)]
    assert (results[0].language, results[0].sentiment.label, results[0].status) == (
        "en",
        "positive",
        "ok",
    )


def test_tasks_that_compare_texts_run_when_named():
    texts = ["bus 500 was very late today", "ಊಟ ಚೆನ್ನಾಗಿದೆ", "Bus 500 was very late today!"]
    assert [result.duplicate_of for result in tp.analyze(texts, ["duplicates"])] == [None, None, 0]


@given(st.integers(0, 400), st.integers(0, 400), st.booleans())
def test_a_cut_never_shows_part_of_a_phone_number(before, after, marked):
    text = "a " * (before // 2) + "98765 43210" + " b" * (after // 2)
    parts = quote("", text, [(len(text) - 1, len(text))] if marked else []).parts
    assert not any(character.isdigit() for part in parts for character in part.text)


@pytest.mark.full
def test_real_comments_as_a_workbook_and_articles_as_a_folder(cli, data, tmp_path):
    texts = [
        t
        for name in ("kannada-codemix", "hinglish-sentimix")
        for t in data.texts(f"sentiment/{name}", "test")
    ]
    pl.DataFrame({"comment": texts}).write_excel(workbook := tmp_path / "comments.xlsx")
    articles = data.texts("duplicates/ntrex", "documents")
    (folder := tmp_path / "articles").mkdir()
    for number, article in enumerate(articles):
        (folder / f"{number:03}.txt").write_text(article, "utf-8")
    for source, column, given_texts in ((workbook, "comment", texts), (folder, "text", articles)):
        assert (
            cli("analyze", source, "-o", tmp_path / "o.xlsx", "--report", tmp_path / "r.html")[0]
            == 0
        )
        rows = sheet(tmp_path / "o.xlsx")
        assert [row[column] for row in rows] == given_texts
        assert sum(row["status"] == "ok" for row in rows) > 0.97 * len(rows)

import io
import tempfile
import time
import zipfile

import openpyxl
import polars as pl
import pytest

import tatparya as tp
from tatparya.server.uploads import reworded
from tatparya.tasks.sentiment.adapted import Adapted

FORMULA = '=HYPERLINK("x") <img src=x onerror=alert(1)> very bad service'


@pytest.fixture(autouse=True)
def nothing_is_left_on_disk(monkeypatch, tmp_path_factory):
    folder = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    yield
    assert list(folder.iterdir()) == []


@pytest.fixture
def job(client, comments):
    content = comments.read_bytes() + b'9,2026-11-30,,"%s"\n' % FORMULA.replace('"', '""').encode()
    address = client.start(content, name="ಗ್ರಾಹಕ <b>.csv", date="date", by="branch")
    assert client.until(address)["state"] == "done"
    yield address
    client.delete(address)


def table(client, job):
    return pl.read_csv(client.get(f"{job}/table?format=csv").content, infer_schema=False)


def workbook(**sheets):
    book, content = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(content)
    return content.getvalue()


def test_a_job_gives_what_the_command_gives(client, comments, cli, tmp_path):
    job = client.start(comments.read_bytes())
    assert client.until(job).items() >= {"state": "done", "column": "comment", "total": 40}.items()
    assert cli("analyze", comments, "-o", tmp_path / "out.csv")[0] == 0
    assert client.get(f"{job}/table?format=csv").content == (tmp_path / "out.csv").read_bytes()
    assert client.delete(job).status_code == 204 and client.get(job).status_code == 404


def test_the_preview_asks_for_sheet_and_column(client):
    rows = [["left", "right"], ["the tea was cold", "the soup was hot"]]
    content = workbook(May=rows, June=[*rows, ["late", "again"]])

    def preview(name="book.xlsx", content=content, **query):
        return client.post("/api/preview", params={"name": name, **query}, content=content).json()

    first, second = preview(), preview(sheet="June")
    assert first["sheets"] == ["May", "June"] and "which sheet of book.xlsx" in first["question"]
    assert (second["columns"], second["column"], second["rows"]) == (rows[0], None, 2)
    assert second["sample"][0] == rows[1] and "--" not in first["question"] + second["question"]
    assert preview(sheet="June", column="right")["question"] is None
    assert preview("mine.csv", b"") == {"detail": "mine.csv is empty"}
    job = client.start(content, name="book.xlsx", sheet="June", column="right", tasks="language")
    client.until(job)
    assert [row["text"] for row in client.get(f"{job}/rows").json()["rows"]][1:] == ["again"]
    assert client.get(f"{job}/rows?only=copies&topic=a").json()["matching"] == 0
    assert client.patch(f"{job}/rows/2", json={"sentiment": "neutral"}).status_code == 409


def test_a_mistake_fails_the_job_with_its_cause(client, comments):
    job = client.start(comments.read_bytes(), by="shop")
    found = client.until(job)
    assert found["state"] == "failed" and "rows.csv has no column 'shop'" in found["error"]
    assert client.get(f"{job}/rows").status_code == client.get(f"{job}/report").status_code == 409


def test_filters_agree_with_the_table(client, job):
    whole = table(client, job).with_row_index("row", 2)
    for query, test in [
        (
            {"sentiment": "negative", "group": "Mysuru"},
            {"sentiment": "negative", "branch": "Mysuru"},
        ),
        ({"language": "kn"}, {"language": "kn"}),
        ({"only": "copies"}, pl.col("duplicate_of").is_not_null()),
        ({"only": "skipped"}, pl.col("status") != "ok"),
        ({"search": "hyperlink("}, pl.col("row") == 42),
        ({"group": ""}, pl.col("row") == 42),
    ]:
        expected = whole.filter(**test) if isinstance(test, dict) else whole.filter(test)
        rows = client.get(f"{job}/rows", params=query).json()["rows"]
        assert rows and [row["row"] for row in rows] == expected["row"].to_list()
        firsts = [row["duplicate_of"] for row in rows]
        assert firsts == expected["duplicate_of"].cast(int).to_list()
    page = client.get(f"{job}/rows?offset=39&limit=5").json()
    assert page["matching"] == 41 and [row["row"] for row in page["rows"]] == [41, 42]
    assert page["counts"]["sentiment"]["negative"] == (whole["sentiment"] == "negative").sum()


def test_corrections_reach_the_downloads_and_can_be_undone(client, job):
    before, report = table(client, job), client.get(f"{job}/report").text
    row = client.patch(f"{job}/rows/2", json={"sentiment": "negative", "topic": "=1+1"}).json()
    assert (row["sentiment"], row["corrected"]) == ("negative", ["sentiment", "topic"])
    after = table(client, job)
    assert after.select("sentiment", "topic").row(0) == ("negative", "'=1+1")
    assert after[1:].equals(before[1:]) and client.get(f"{job}/report").text != report
    assert client.get(f"{job}/rows?only=corrected").json()["matching"] == 1

    answer = client.get(f"{job}/table")
    assert answer.headers["content-disposition"] == 'attachment; filename="analysed.xlsx"'
    sheet = openpyxl.load_workbook(io.BytesIO(answer.content)).worksheets[0]
    cells = {cell.value: cell.data_type for line in sheet.iter_rows() for cell in line}
    assert cells[FORMULA] == cells["=1+1"] == "s" and "<img" not in report

    client.patch(f"{job}/rows/2", json={"sentiment": None, "topic": None})
    assert table(client, job).equals(before)
    for row, labels, status in [(1, {}, 404), (43, {}, 404), (2, {"sentiment": "sad"}, 422)]:
        assert client.patch(f"{job}/rows/{row}", json=labels).status_code == status


def test_train_learns_the_corrections_in_a_downloaded_workbook(client, job, cli, tmp_path):
    client.patch(f"{job}/rows/2", json={"sentiment": "negative"})
    (tmp_path / "out.xlsx").write_bytes(client.get(f"{job}/table").content)
    assert "to 1 correction " in cli("train", tmp_path / "out.xlsx", "-o", tmp_path / "model")[2]


def test_learning_relabels_other_rows_and_gives_the_model(client, tmp_path):
    things = "parcel order box bag lunch dinner cake gift book shirt phone lamp".split()  # noqa: SIM905
    texts = [f"the {thing} was nice and zorbex" for thing in things]
    job = client.start("\n".join(["text", *texts, "I love this wonderful shop"]).encode())
    client.until(job)
    assert client.post(f"{job}/learn").status_code == client.get(f"{job}/model").status_code == 409
    before = table(client, job)["sentiment"].to_list()
    for row in range(2, 10):
        client.patch(f"{job}/rows/{row}", json={"sentiment": "negative"})
    assert client.post(f"{job}/learn").status_code == 202
    found, after = client.until(job), table(client, job)["sentiment"].to_list()
    assert (
        after == ["negative"] * 12 + ["positive"] and "adapted" in client.get(f"{job}/report").text
    )
    assert found["learnt_from"] == 8
    assert (
        found["relabelled"] == sum(a != b for a, b in zip(before[8:], after[8:], strict=True)) > 0
    )
    zipfile.ZipFile(io.BytesIO(client.get(f"{job}/model").content)).extractall(tmp_path)
    [result] = tp.analyze(texts[-1:], "sentiment", model=tmp_path / "sentiment-model")
    assert result.sentiment.label == "negative"


def test_a_long_job_blocks_nothing_limits_the_queue_and_can_be_cancelled(new_client, long_file):
    with new_client(most_waiting_jobs=1) as client:
        long, short = client.start(long_file), client.start(b"text\ngood", tasks="language")
        client.until(long, "running")
        refused = client.post("/api/jobs?name=a.csv", content=b"text\ngood")
        assert refused.status_code == 429 and refused.headers["retry-after"]
        assert client.post("/api/sentiment", json={"text": "good"}).status_code == 200
        assert [client.get(job).json()["state"] for job in (long, short)] == ["running", "waiting"]
        assert client.post(f"{short}/cancel").json()["state"] == "cancelled"
        client.start(long_file)
        assert client.post(f"{long}/cancel").json()["state"] == "cancelled"


def test_an_unused_job_is_forgotten(new_client):
    with new_client(most_kept_jobs=1, keep_seconds=0.2) as client:
        job = client.start(b"text\ngood", tasks="language")
        while client.post("/api/jobs?name=a.csv", content=b"").status_code == 429:
            time.sleep(0.05)
        assert client.get(job).status_code == 404


def test_groups_are_spelt_as_in_the_report(client):
    content = b"text,Branch\ngood food,Mysuru\nlate bus,mysuru \nrude staff,Mysuru\nok,Hubballi\n"
    address = client.start(content, by="branch", tasks="sentiment")
    assert client.until(address)["by"] == "Branch"
    assert client.get(f"{address}/rows").json()["counts"]["group"] == {"Mysuru": 3, "Hubballi": 1}
    client.delete(address)


def test_a_corrected_row_leaves_the_complaints(client):
    job = client.start(b"text\nThe delivery was two hours late\nMy delivery came very late\n")
    client.until(job)
    assert "“Late delivery”</b>&nbsp;(2)" in client.get(f"{job}/report").text
    client.patch(f"{job}/rows/2", json={"sentiment": "positive"})
    assert table(client, job)["issues"].to_list() == [None, "Late delivery"]
    assert "“Late delivery”</b>&nbsp;(1)" in client.get(f"{job}/report").text


def learnt(client):
    """A job that has learnt that four of its rows are negative."""
    things = "parcel order box bag lunch dinner".split()  # noqa: SIM905
    job = client.start("\n".join(["text", *(f"the {x} was very good" for x in things)]).encode())
    client.until(job)
    for row in range(2, 6):
        client.patch(f"{job}/rows/{row}", json={"sentiment": "negative"})
    client.post(f"{job}/learn")
    assert client.until(job)["learnt_from"] == 4
    return job


def test_after_learning_a_workbook_still_holds_the_corrections(client, cli, tmp_path):
    (tmp_path / "out.xlsx").write_bytes(client.get(f"{learnt(client)}/table").content)
    assert "to 4 corrections" in cli("train", tmp_path / "out.xlsx", "-o", tmp_path / "model")[2]


def test_after_learning_an_undone_label_leaves_the_row_and_the_model(client, tmp_path):
    job = learnt(client)
    assert not client.get(f"{job}/rows").json()["unlearnt"]
    assert client.patch(f"{job}/rows/2", json={"sentiment": None}).json()["sentiment"] == "positive"
    assert client.get(f"{job}/rows").json()["unlearnt"]
    zipfile.ZipFile(io.BytesIO(client.get(f"{job}/model").content)).extractall(tmp_path)
    assert Adapted.load(tmp_path / "sentiment-model").taught == 3


def test_sarcasm_that_is_corrected_takes_its_sentiment_along(client):
    job = client.start(
        "text\nwah kya service hai, sirf do ghante late aaya khana 👏\nGreat food".encode()
    )
    client.until(job)

    def labels(row, **given):
        found = client.patch(f"{job}/rows/{row}", json=given).json()
        return found["sarcasm"], found["sentiment"]

    assert labels(2, sarcasm="literal") == ("literal", "positive")
    assert labels(2, sentiment="neutral") == ("literal", "neutral")
    assert labels(2, sarcasm=None, sentiment=None) == ("sarcastic", "negative")
    assert labels(3, sarcasm="sarcastic") == ("sarcastic", "negative")


def test_counts_follow_the_other_filters_and_list_every_branch(client):
    rows = [f"{'bad' if n % 3 else 'good'} food,b{n % 150}" for n in range(300)]
    job = client.start("\n".join(["text,branch", *rows]).encode(), by="branch", tasks="sentiment")
    client.until(job)
    assert len(client.get(f"{job}/rows").json()["counts"]["group"]) == 150
    page = client.get(f"{job}/rows?group=b0&sentiment=negative").json()
    assert page["counts"]["sentiment"] == {"positive": 2} and len(page["counts"]["group"]) == 100
    assert page["matching"] == 0 and page["totals"]["sentiment"] == {
        "negative": 200,
        "positive": 100,
    }
    for query, passed, numbers in [("after=5", 2, [8, 11]), ("before=11", 1, [5, 8])]:
        page = client.get(f"{job}/rows?sentiment=positive&limit=2&{query}").json()
        assert (page["passed"], [row["row"] for row in page["rows"]]) == (passed, numbers)


@pytest.mark.parametrize(
    ("search", "row"),
    [("\u095e\u094b\u0928", 2), ("\u0938\u093e\u092b\u093c", 3), (" DON'T  like", 4)],
)
def test_search_finds_what_looks_the_same(client, search, row):
    texts = ["text", "\u092b\u093c\u094b\u0928 खराब", "\u0938\u093e\u095e कमरा", "Don’t like it"]
    job = client.start("\n".join(texts).encode(), tasks="language")
    client.until(job)
    found = client.get(f"{job}/rows", params={"search": search}).json()["rows"]
    assert [each["row"] for each in found] == [row]
    client.delete(job)


@pytest.mark.parametrize(
    ("given", "shown"),
    [
        ("it is text, give --encoding with the right one", "it is text, choose its encoding"),
        ("Which? Give --sheet with one of 'a'", "Which? Give the sheet, one of 'a'"),
        (
            ": give --date-order day-first or --date-order x",
            ": set the date order to day-first or x",
        ),
        ("so --sheet does not apply", "so the sheet does not apply"),
    ],
)
def test_messages_name_no_command_options(given, shown):
    assert reworded(given) == shown


@pytest.mark.parametrize(("corrected", "status"), [(False, 202), (True, 429)])
def test_an_abandoned_job_gives_way_unless_it_holds_work(
    new_client, monkeypatch, corrected, status
):
    with new_client(most_kept_jobs=1) as client:
        client.until(job := client.start(b"text\ngood", tasks="sentiment"))
        if corrected:
            client.patch(f"{job}/rows/2", json={"sentiment": "neutral"})
        assert client.post("/api/jobs?name=a.csv", content=b"text").status_code == 429
        monkeypatch.setattr("tatparya.server.jobs._ABANDONED", 0)
        assert client.post("/api/jobs?name=a.csv", content=b"text").status_code == status

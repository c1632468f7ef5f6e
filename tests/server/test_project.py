import io
from datetime import date

import polars as pl
import pytest

from tatparya import TatparyaError
from tatparya.server.project import File, whole

MAY = b"id,date,stars,comment\n1,2026-05-02,1,late bus\n2,2026-05-09,5,good bus\n"


def parquet(**columns):
    pl.DataFrame(columns).write_parquet(content := io.BytesIO())
    return content.getvalue()


def add(client, job, content, name="june.csv", **query):
    answer = client.post(f"{job}/files", params={"name": name, **query}, content=content)
    return client.until(job) if answer.status_code == 202 else answer


def test_files_of_other_shapes_keep_every_column():
    june = parquet(Date=[date(2026, 6, 1)], review=["rude driver"], comment=["seen"], file=["x"])
    table, layout, ids = whole([File("may.csv", MAY), File("j.parquet", june, "review")], None)
    assert table.texts == ["late bus", "good bus", "rude driver"]
    assert table.frame.row(2, named=True) == {
        **{"id": None, "date": "2026-06-01", "stars": None, "comment": "rude driver"},
        **{"comment_2": "seen", "file": "x", "file_2": "j.parquet"},
    }
    assert layout.days.dt.month().to_list() == [5, 5, 6]
    assert layout.ratings.to_list() == [1, 5, None]
    assert ids.to_list() == ["id 1", "id 2", "row 1 of j.parquet"]


def test_a_file_without_rows_takes_further_ones():
    assert whole([File("a.csv", b"text\n"), File("b.csv", MAY)], None).ids.len() == 2


def test_serial_numbers_make_no_overlap():
    files = [File("a.csv", b"id,text\n1,good\n2,%s\n" % text) for text in (b"late", b"rude")]
    assert whole(files, None).table.texts == ["good", "late", "good", "rude"]


def test_overlapping_exports_count_a_row_once():
    both = MAY + b"3,2026-06-01,9,late bus\n4,2026-06-02,10,#REF!\n"
    table, layout, _ = whole([File("may.csv", MAY), File("all.csv", both)], None)
    assert table.strings("id") == ["1", "2", "3", "4"] and list(table.problems) == [3]
    assert any("2 rows, now counted once" in note for note in table.notes)
    assert layout.ratings is None and "scales differ" in table.notes[-1]
    with pytest.raises(TatparyaError, match="already here"):
        whole([File("all.csv", both), File("may.csv", MAY)], None)


def test_a_further_file_gets_the_learning_and_the_names(new_client, tmp_path):
    things = ["parcel", "order", "box", "bag", "lunch", "dinner", "cake", "book"]
    lines = [f"2026-05-0{at},the {thing} was nice and zorbex" for at, thing in enumerate(things, 1)]
    may = "\n".join(["date,text", *lines, "2026-05-20,The delivery was two hours late"]).encode()
    june = b"day,text\n2026-06-03,the gift was nice and zorbex\n2026-06-04,My delivery came late\n"
    with new_client(workspace=tmp_path) as client:
        alone, job = client.start(june), client.start(may)
        client.until(job)
        for row in range(2, 10):
            client.patch(f"{job}/rows/{row}", json={"sentiment": "negative"})
        client.patch(f"{job}/findings", json={"name": "Late delivery", "to": "Slow"})
        client.post(f"{job}/learn")
        client.until(job)
        assert client.get(f"{alone}/rows").json()["rows"][0]["sentiment"] == "positive"
        assert "no column" in add(client, job, june, by="branch")["error"]
        assert add(client, job, june)["files"] == ["rows.csv", "june.csv"]
        assert add(client, job, june, "again.csv").status_code == 409
    with new_client(workspace=tmp_path) as client:
        table = pl.read_csv(client.get(f"{job}/table?format=csv").content)
        assert table["sentiment"][9] == "negative" and table["issues"][10] == "Slow"
        assert table["file"].to_list() == ["rows.csv"] * 9 + ["june.csv"] * 2
        assert sum(each["rows"] for each in client.get(f"{job}/findings").json()["periods"]) == 11
        assert "rows.csv and 1 more file" in client.get(f"{job}/report").text
        assert client.get(f"{job}/table").status_code == 200


def test_a_job_refuses_files_past_its_size(new_client):
    with new_client(most_upload=20) as client:
        client.until(job := client.start(b"text\ngood food 0000", tasks="language"))
        added = [add(client, job, b"text\ngood food %04d" % number) for number in range(1, 5)]
        assert added[2]["total"] == 4 and added[3].status_code == 413


def test_a_further_file_may_be_as_large_as_the_first(new_client):
    with new_client(most_json=10) as client:
        client.until(job := client.start(MAY, tasks="language"))
        assert add(client, job, b"text\nthe bus was very late")["total"] == 3


def test_the_last_file_can_be_read_again_or_removed(new_client, tmp_path):
    june = b"shop,note,comment\nx,nice tea,rude driver\n"

    def corrected():
        assert not client.until(job)["error"]
        return [row["row"] for row in client.get(f"{job}/rows?only=corrected").json()["rows"]]

    with new_client(workspace=tmp_path) as client:
        client.until(job := client.start(MAY))
        assert client.delete(f"{job}/files/last").status_code == 409
        add(client, job, june, column="comment")
        for row in (2, 4):
            client.patch(f"{job}/rows/{row}", json={"sentiment": "neutral"})
        client.post(f"{job}/learn")
        client.until(job)
        client.put(f"{job}/files/last?name=june.csv&column=comment&by=shop")
        assert corrected() == [2, 4]
        client.put(f"{job}/files/last?name=june.csv&column=note")
        assert corrected() == [2] and client.get(job).json()["learnt_from"] == 1
    with new_client(workspace=tmp_path) as client:
        assert corrected() == [2]
        assert client.get(f"{job}/rows").json()["rows"][2]["text"] == "nice tea"
        client.delete(f"{job}/files/last")
        assert client.until(job)["files"] == ["rows.csv"]
    assert b"rude driver" not in (tmp_path / "workspace.sqlite").read_bytes()

"""Tables and models that were downloaded, and come back."""

import io
import tarfile
import zipfile
from pathlib import Path

import openpyxl
import polars as pl

THINGS = ["parcel", "order", "box", "bag", "lunch", "dinner", "cake", "book"]
ROWS = "\n".join(["text", *(f"good {thing}, nice and zorbex" for thing in THINGS)]).encode()
ORDERS = b"id,comment\n1,The delivery was two hours late\n2,good tea\n3,\n4,good tea\n"


def started(client, content):
    client.until(job := client.start(content))
    return job


def labels(client, job):
    return [row["sentiment"] for row in client.get(f"{job}/rows").json()["rows"]]


def bring(client, job, content, name="t.csv"):
    return client.put(f"{job}/table", params={"name": name}, content=content).json()


def learnt(client):
    job = started(client, ROWS)
    for row in range(2, 9):
        client.patch(f"{job}/rows/{row}", json={"sentiment": "negative"})
    client.post(f"{job}/learn")
    client.until(job)
    return job


def archive(files):
    with zipfile.ZipFile(content := io.BytesIO(), "w") as packed:
        for name, data in files.items():
            packed.writestr(name, data)
    return content.getvalue()


def test_edits_in_a_sorted_table_become_corrections(client):
    job = started(client, ORDERS)
    table = pl.read_csv(client.get(f"{job}/table?format=csv").content)
    assert bring(client, job, table.write_csv().encode()) == {"rows": 0}
    table[0, "issues"], table[3, "sentiment"] = "Late delivery; No call", " Neutral"
    table[2, "sentiment"] = "negative"
    assert bring(client, job, table[[1, 3, 2, 0]].write_csv(separator=";").encode()) == {"rows": 2}
    assert labels(client, job) == ["negative", "positive", None, "neutral"]
    found = client.get(f"{job}/findings").json()["issues"]
    assert sorted(issue["name"] for issue in found) == ["Late delivery", "No call"]


def test_a_table_that_does_not_fit_changes_nothing(client):
    job = started(client, ORDERS)
    table = pl.read_csv(client.get(f"{job}/table?format=csv").content)
    table[0, "sentiment"], table[1, "sentiment"] = "neutral", "postive"
    assert "sentiment in row 3" in bring(client, job, table.write_csv().encode())["detail"]
    assert "not a table that tatparya wrote" in bring(client, job, ORDERS)["detail"]
    other = table.with_columns(comment=pl.lit("other words")).write_csv().encode()
    assert "none of this table's texts" in bring(client, job, other)["detail"]
    assert labels(client, job)[0] == "negative"


def test_a_workbook_gives_what_a_person_set_and_not_what_was_learnt(client):
    book = openpyxl.load_workbook(io.BytesIO(client.get(f"{learnt(client)}/table").content))
    column = [cell.value for cell in book["results"][1]].index("sentiment") + 1
    book["results"].cell(2, column, "neutral")
    book.save(content := io.BytesIO())
    job = started(client, ROWS)
    assert bring(client, job, content.getvalue(), "t.xlsx") == {"rows": 7}
    assert labels(client, job) == ["neutral", *["negative"] * 6, "positive"]


def test_a_model_labels_another_job_and_is_kept(client, new_client, tmp_path):
    model = client.get(f"{learnt(client)}/model").content
    with new_client(workspace=tmp_path) as other:
        job = started(other, b"text\ngood gift, nice and zorbex\ngood tea\n")
        other.put(f"{job}/model", content=model)
        assert other.until(job)["brought_model"]
    with new_client(workspace=tmp_path) as other:
        other.patch(f"{job}/rows/3", json={"sentiment": "neutral"})
        other.post(f"{job}/learn")
        assert other.until(job)["learnt_from"] == 1
        assert labels(other, job) == ["negative", "neutral"]


def test_a_released_model_comes_in_and_a_damaged_one_does_not(client):
    with tarfile.open(Path(__file__).parents[1] / "corrections/saved/model.tar.xz") as saved:
        files = {f"../{each.name}": saved.extractfile(each).read() for each in saved}
    job = started(client, ROWS)
    for content, cause in [
        (b"no archive", "no archive of"),
        (archive(files | {"../weights.safetensors": b"x"}), "this archive is damaged"),
    ]:
        client.put(f"{job}/model", content=content)
        progress = client.until(job)
        assert cause in progress["error"] and not progress["brought_model"]
    client.put(f"{job}/model", content=archive(files))
    assert client.until(job)["brought_model"]

from pathlib import Path

import polars as pl
import pytest

EXAMPLE = Path(__file__).parents[2] / "examples" / "comments.csv"
LATE, COLD = "Late delivery", "Food arrived or served cold"
FEW = """Ticket id,note,comment
A1,rude staff,The delivery was two hours late
A2,good tea,The food was cold
A3,slow,The tea was great
"""


@pytest.fixture
def job(client):
    address = client.start(FEW.encode(), column="comment")
    client.until(address)
    yield address
    client.delete(address)


def column(client, job, name):
    return pl.read_csv(client.get(f"{job}/table?format=csv").content)[name].to_list()


def counts(findings):
    return {issue["name"]: issue["rows"] for issue in findings.raise_for_status().json()["issues"]}


def test_each_figure_counts_the_rows_of_its_filter(client):
    job = client.start(EXAMPLE.read_bytes(), by="branch")
    client.until(job)
    found = client.get(f"{job}/findings").json()

    def page(**wanted):
        return client.get(f"{job}/rows", params=wanted).json()

    for side in ("issues", "praise"):
        assert len(found[side]) > 5
        for issue in found[side]:
            listed = page(**{side: issue["name"]})
            assert listed["matching"] == issue["rows"]
            assert all(issue["name"] in [s["name"] for s in r["stated"]] for r in listed["rows"])
    for name in ("period", "group"):
        assert sum(each["rows"] for each in found[f"{name}s"]) == found["read"]
        for each in found[f"{name}s"]:
            negative = page(**{name: each["name"]}, sentiment="negative")
            assert negative["matching"] == each["negative"]
    assert "rising" in [issue["trend"] for issue in found["issues"]]
    first, given = page()["rows"][0], pl.read_csv(EXAMPLE, infer_schema=False).row(0, named=True)
    assert (first["id"], first["date"]) == (f"order_id {given['order_id']}", given["date"])
    client.delete(job)


def test_a_row_without_an_id_has_its_number_in_the_file(client):
    job = client.start(b"Survey of May\n\nname,comment\nRavi,good food\nRavi,bad food\n")
    client.until(job)
    assert [row["id"] for row in client.get(f"{job}/rows").json()["rows"]] == ["row 4", "row 5"]
    client.delete(job)


def test_issues_are_renamed_merged_hidden_and_brought_back(client, job):
    def rename(name, to):
        return client.patch(f"{job}/findings", json={"name": name, "to": to})

    assert counts(rename(LATE, " Slow  riders")) == {"Slow riders": 1, COLD: 1}
    assert counts(rename(COLD, "slow riders")) == {"Slow riders": 2}
    assert column(client, job, "issues") == ["Slow riders", "Slow riders", None]
    assert "“Slow riders”</b>&nbsp;(2)" in client.get(f"{job}/report").text
    assert rename("Slow riders", "Hide").json()["hidden"] == [COLD, LATE]
    assert column(client, job, "issues") == [None] * 3
    assert counts(rename(LATE, None)) == {LATE: 1}
    assert [rename("none", "a").status_code, rename(LATE, "a;b").status_code] == [404, 422]


def test_a_rows_issues_are_corrected_and_follow_a_renaming(client, job):
    client.patch(f"{job}/rows/2", json={"issues": []})
    client.patch(f"{job}/findings", json={"name": COLD, "to": "Cold"})
    row = client.patch(f"{job}/rows/4", json={"issues": ["cold", "Too sweet"]}).json()
    assert (row["sentiment"], row["corrected"]) == ("positive", ["issues"])
    client.patch(f"{job}/findings", json={"name": "Cold", "to": "Not hot"})
    client.patch(f"{job}/findings", json={"name": "Too sweet", "to": "Sugar"})
    cells = column(client, job, "issues")
    assert cells[:2] == [None, "Not hot"] and sorted(cells[2].split("; ")) == ["Not hot", "Sugar"]
    assert "“Not hot”</b>&nbsp;(2)" in client.get(f"{job}/report").text
    assert client.get(f"{job}/table").status_code == 200
    client.patch(f"{job}/rows/2", json={"issues": None})
    assert counts(client.get(f"{job}/findings")) == {"Not hot": 2, LATE: 1, "Sugar": 1}


def test_a_rows_aspects_are_corrected(client, job):
    def correct(row, *aspects):
        return client.patch(f"{job}/rows/{row}", json={"aspects": aspects})

    tea = {"start": 4, "end": 7, "polarity": "negative"}
    assert correct(4, tea).json()["aspects"] == [tea | {"term": "tea"}]
    assert correct(3).json()["aspects"] == []
    for name in ("aspects", "aspect_names"):
        cells = column(client, job, name)
        assert cells[1] is None and "tea" in cells[2] and "positive" not in cells[2]
    assert correct(4, tea | {"end": 99}).status_code == 422


def test_another_column_is_read_without_another_upload(client, job):
    source = {"name": "rows.csv", "file_of": job.rpartition("/")[2]}
    assert client.post("/api/preview", params=source).json()["columns"][1] == "note"
    other = client.start(b"", column="note", **source)
    assert client.until(other)["choices"]["column"] == "note"
    first = client.get(f"{other}/rows").json()["rows"][0]
    assert (first["text"], first["id"]) == ("rude staff", "Ticket id A1")
    client.delete(other)

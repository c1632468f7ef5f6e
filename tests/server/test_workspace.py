import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tatparya import TatparyaError
from tatparya.server.workspace import FILE, FORMAT, Workspace

SAVED = Path(__file__).parent / "saved"


def seen(client, job):
    paths = (job, f"{job}/rows", f"{job}/table?format=csv", "/api/jobs")
    return [client.get(path).raise_for_status().text for path in paths]


def test_results_corrections_and_learning_outlive_the_server(new_client, comments, tmp_path):
    folder = tmp_path / "new" / "workspace"
    with new_client(workspace=folder) as client:
        job = client.start(comments.read_bytes(), name="ಗ್ರಾಹಕ.csv", by="branch", date="date")
        client.until(job)
        client.patch(f"{job}/rows/2", json={"sentiment": "neutral", "topic": "it's; --"})
        client.patch(f"{job}/rows/3", json={"sentiment": "neutral"})
        client.post(f"{job}/learn")
        assert client.until(job)["learnt_from"] == 2
        model = client.get(f"{job}/model").content
        client.patch(f"{job}/rows/3", json={"sentiment": None})
        judged = [{"start": 0, "end": 3, "polarity": "neutral"}]
        client.patch(f"{job}/rows/2", json={"issues": ["No spoon"], "aspects": judged})
        client.patch(f"{job}/findings", json={"name": "Late delivery", "to": "Slow"})
        before = seen(client, job)
        assert "No spoon" in before[2] and "Slow" in before[2]
    assert [path.stat().st_mode & 0o077 for path in (folder, folder / FILE)] == [0, 0]
    with new_client(workspace=folder) as client:
        assert seen(client, job) == before
        (listed,) = client.get("/api/jobs").json()
        assert listed.items() >= {"name": "ಗ್ರಾಹಕ.csv", "rows": 40, "corrected": 1}.items()
        assert client.get(f"{job}/rows").json()["unlearnt"]
        client.patch(f"{job}/rows/3", json={"sentiment": "neutral"})
        assert client.get(f"{job}/model").content == model


def test_a_job_that_was_cut_short_starts_again(new_client, tmp_path):
    with new_client(workspace=tmp_path) as client:
        job = client.start(b"a,b\nthe tea was cold,good food\n", column="b", tasks="sentiment")
    with new_client(workspace=tmp_path) as client:
        assert client.get("/api/jobs").json()[0]["rows"] is None
        assert client.until(job)["state"] == "done"
        (row,) = client.get(f"{job}/rows").json()["rows"]
        assert (row["text"], row["sentiment"], row["topic"]) == ("good food", "positive", None)


def test_abandoned_jobs_block_nothing_and_deleted_ones_leave_nothing(new_client, tmp_path):
    with new_client(workspace=tmp_path, most_kept_jobs=1) as client:
        jobs = []
        for number in range(4):
            jobs.append(client.start(b"text\nzorbex %d" % number, tasks="language"))
            client.until(jobs[-1])
        assert client.until(client.start(b"", name="zorbex.csv"))["state"] == "failed"
        assert [f"/api/jobs/{job['id']}" for job in client.get("/api/jobs").json()] == jobs[::-1]
        assert client.get(f"{jobs[1]}/rows").json()["rows"][0]["text"] == "zorbex 1"
        assert b"zorbex" in (tmp_path / FILE).read_bytes()
        for job in jobs:
            answers = (client.delete(job), client.delete(job), client.get(job))
            assert [answer.status_code for answer in answers] == [204, 404, 404]
        assert [b"zorbex" in path.read_bytes() for path in tmp_path.iterdir()] == [False]


def test_two_servers_share_a_workspace(new_client, tmp_path):
    with new_client(workspace=tmp_path) as one, new_client(workspace=tmp_path) as other:
        job = one.start(b"text\ngood food", tasks="sentiment")
        one.until(job)
        assert other.get(job).json()["state"] == "done"
        other.delete(job)
        assert one.patch(f"{job}/rows/2", json={"sentiment": "neutral"}).status_code == 404


def test_a_server_that_does_not_save_lists_no_job(client):
    job = client.start(b"text\ngood", tasks="language")
    assert client.get("/api/jobs").json() == [] and client.delete(job).status_code == 204


@pytest.mark.parametrize(
    ("change", "cause"),
    [(f"user_version = {FORMAT + 1}", "newer tatparya"), ("application_id = 0", "not tatparya's")],
)
def test_a_file_of_another_kind_is_left_alone(tmp_path, change, cause):
    Workspace(tmp_path).close()
    with closing(sqlite3.connect(tmp_path / FILE)) as connection:
        connection.execute(f"PRAGMA {change}")
    before = (tmp_path / FILE).read_bytes()
    with pytest.raises(TatparyaError, match=cause):
        Workspace(tmp_path)
    assert (tmp_path / FILE).read_bytes() == before


def test_format_1_opens_whole(new_client, tmp_path):
    """The fixture's model is the small one of `corrections/saved`."""
    expected = json.loads((SAVED / "expected.json").read_text("utf-8"))
    shutil.copy(SAVED / "format-1.sqlite", tmp_path / FILE)
    with new_client(workspace=tmp_path) as client:
        (listed,) = client.get("/api/jobs").json()
        job = f"/api/jobs/{listed['id']}"
        assert client.get(job).json().items() >= expected["progress"].items()
        for row, before in zip(
            client.get(f"{job}/rows").json()["rows"], expected["rows"], strict=True
        ):
            assert row.items() >= before.items()
        assert "Slow riders" in client.get(f"{job}/report").text
        for download in ("table", "model"):
            assert client.get(f"{job}/{download}").content.startswith(b"PK")

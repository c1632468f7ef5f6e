"""The real server on loopback: how it refuses a client that is still sending, and how it ends."""

import json
import subprocess
import sys
import time
from http.client import HTTPConnection

import pytest

from benchmarks.serving import SERVE, serving

pytestmark = pytest.mark.full


def test_it_refuses_politely_and_leaves_nothing_when_stopped(
    long_file, monkeypatch, tmp_path, capsys
):
    def call(method, path, body=None):
        connection = HTTPConnection("127.0.0.1", server.port)
        connection.request(method, path, body, {"Connection": "close"})
        with connection.getresponse() as answer:
            return answer.status, json.load(answer)

    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with serving((*SERVE, "--max-upload", "12")) as server:
        for body in (long_file * 3, iter([long_file] * 3)):
            status, answer = call("POST", "/api/jobs?name=secret.csv", body)
            assert status == 413 and "12 MB" in answer["detail"]
        job = call("POST", "/api/jobs?name=secret.csv", long_file)[1]["id"]
        while call("GET", f"/api/jobs/{job}")[1]["state"] == "waiting":
            time.sleep(0.05)
        assert list(tmp_path.glob("tatparya-*"))
    assert not list(tmp_path.glob("tatparya-*")) and capsys.readouterr().err == ""


def test_a_worker_runs_nothing_from_the_folder_and_ends_with_a_killed_server(tmp_path):
    (tmp_path / "multiprocessing.py").write_text("open('ran', 'w')")
    command = [sys.executable, "-P", "-m", "tatparya", "serve", "--port", "0", "--no-save"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as server:
        try:
            address = server.stderr.readline().split()[1].removeprefix("http://")
            connection = HTTPConnection(address)
            body, headers = (
                json.dumps({"text": "good " * 2000}),
                {"Content-Type": "application/json"},
            )
            connection.request("POST", "/api/sentiment", body, headers)
            assert connection.getresponse().status == 200
        finally:
            server.kill()
        # The workers share this pipe, so it ends only when they do.
        assert server.communicate(timeout=120)[1] == ""
    assert not (tmp_path / "ran").exists()

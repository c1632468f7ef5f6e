"""A real scheduler and worker processes, on loopback."""

import json
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

import tatparya as tp
from tatparya.pipeline import cluster
from tatparya.pipeline.job import Job

pytestmark = pytest.mark.full
LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def wait_for(condition):
    deadline = time.monotonic() + 240
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class Cluster:
    def __init__(self, folder, workers):
        self.processes, self.folder = [], folder
        details = folder / "scheduler.json"
        self.start("dask", "scheduler", "--port", 0, "--scheduler-file", details, *LOOPBACK)
        wait_for(lambda: details.exists() and details.read_text().strip().endswith("}"))
        self.address = json.loads(details.read_text())["address"]
        self.workers = [self.worker() for _ in range(workers)]

    def start(self, *arguments):
        command = [sys.executable, "-m", *map(str, arguments)]
        self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=subprocess.DEVNULL))
        return self.processes[-1]

    def worker(self):
        return self.start("dask", "worker", self.address, "--nthreads", 1, "--no-nanny", *LOOPBACK)


@contextmanager
def started(folder, workers):
    running = Cluster(folder, workers)
    try:
        with cluster.connected(running.address) as running.client:
            yield running
    finally:
        for process in running.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def dask(tmp_path_factory):
    with started(tmp_path_factory.mktemp("dask"), 2) as running:
        running.client.wait_for_workers(2, timeout=240)
        yield running


def test_a_cluster_without_workers_says_so_and_takes_one_that_comes(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(cluster, "_POLL_SECONDS", 0.05)
    with started(tmp_path, 0) as running:
        mapper = cluster.mapper(running.client)
        monkeypatch.setattr(cluster, "_WORKER_WAIT_SECONDS", 0.2)
        with pytest.raises(tp.TatparyaError, match="no workers"):
            list(mapper(abs, [-1]))
        assert capsys.readouterr().err.count("has no workers. Waiting") == 1

        monkeypatch.setattr(cluster, "_WORKER_WAIT_SECONDS", 240)
        worker = running.worker()
        assert list(mapper(abs, [-1, -2])) == [1, 2]

        monkeypatch.setattr(cluster, "_WORKER_WAIT_SECONDS", 0.2)
        assert list(mapper(time.sleep, [1])) == [None]
        worker.kill()
        with pytest.raises(tp.TatparyaError, match="no workers"):
            list(mapper(time.sleep, [1]))


def test_texts_give_the_same_results_on_a_cluster(dask, comments):
    texts = comments(300)["text"].to_list()
    for tasks in (None, "sentiment,topic,duplicates"):
        assert list(tp.analyze(texts, tasks, client=dask.client)) == list(tp.analyze(texts, tasks))


def test_one_file_gives_the_same_table_on_a_cluster(dask, cli, comments, tmp_path):
    comments(200).write_csv(tmp_path / "in.csv")
    alone = cli("analyze", tmp_path / "in.csv")
    assert alone[0] == 0
    assert cli("analyze", tmp_path / "in.csv", "--scheduler", dask.address)[:2] == alone[:2]


def test_each_worker_makes_a_job_once(dask):
    job = Job("topic", (), topics="price,delivery")
    assert len(set(cluster.mapper(dask.client)(id, [job] * 12))) <= 2


def test_a_mistake_on_a_worker_is_one_line(dask, cli, sharded, tmp_path):
    folder, _ = sharded(10, 2)
    (folder / "001.jsonl").write_text('{"other": "no such column"}\n')
    status, _, message = cli("analyze", folder, "-o", tmp_path / "out", "--scheduler", dask.address)
    assert status == 1 and "001.jsonl" in message and message.count("\n") == 1


@pytest.mark.parametrize("tasks", ["language,sentiment,aspects", "sentiment,topic,duplicates"])
def test_a_run_survives_a_killed_worker_and_then_a_killed_driver(
    dask, sharded, gathered, tmp_path, tasks
):
    folder, rows = sharded(6000, 60)
    out = tmp_path / "out"
    command = "analyze", folder, "-o", out, "--tasks", tasks, "--scheduler", dask.address

    def finished():
        return len(list(out.glob("_work/[0-9]*.json")))

    driver = dask.start("tatparya", *command)
    wait_for(lambda: finished() >= 4)
    dask.workers.pop().kill()
    before = finished()
    wait_for(lambda: finished() >= before + 6)
    driver.kill()
    driver.wait()
    assert not (out / "_SUCCESS").exists()
    dask.workers.append(dask.worker())

    done = finished()
    summary = tp.analyze_shards(folder, out, tasks, client=dask.client)
    assert done <= summary.resumed < 60
    tp.analyze_shards(folder, tmp_path / "alone", tasks)
    assert [row["id"] for row in gathered(out)] == rows["id"].to_list()
    assert gathered(out) == gathered(tmp_path / "alone")
    dask.client.wait_for_workers(2, timeout=240)

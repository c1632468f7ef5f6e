"""Throughput and memory of `tatparya analyze`: as a stream, and on one and two Dask workers."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import polars as pl
from distributed import Client, LocalCluster

from benchmarks import corpus
from benchmarks.memory import STATUS, peak_megabytes
from benchmarks.tools import table
from training.data import Data

PAGE = "scaling.md"
_ROWS, _SHARDED, _SHARDS = 1_000_000, 200_000, 8
_ROW_TASKS = "language,sentiment,sarcasm,aspects,keywords"
_JOBS = {
    "language, sentiment": "language,sentiment",
    "the five row tasks": _ROW_TASKS,
    "those, themes and copies": f"{_ROW_TASKS},topic,duplicates",
}
_COMMAND = f"from tatparya.cli import main; assert not main(); print(open('{STATUS}').read())"
_ONE_THREAD = dict.fromkeys(["POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS"], "1")


def _analyze(*arguments: object, **environment: str) -> tuple[float, int]:
    """The command's seconds and peak memory."""
    command = [sys.executable, "-c", _COMMAND, "analyze", *map(str, arguments)]
    start = time.perf_counter()
    done = subprocess.run(
        command, check=True, capture_output=True, text=True, env=os.environ | environment
    )
    return time.perf_counter() - start, peak_megabytes(done.stdout)


def _streams(rows: pl.DataFrame, folder: Path) -> str:
    lines = []
    for count, cores in ((_ROWS // 10, 1), (_ROWS // 10, 2), (_ROWS, 2)):
        rows.head(count).write_csv(source := folder / "in.csv")
        limits = _ONE_THREAD if cores == 1 else {}
        spent, peak = _analyze(source, "-o", folder / "out.csv", "--tasks", _ROW_TASKS, **limits)
        lines.append((count, source.stat().st_size // 10**6, cores, round(count / spent), peak))
    return table(["Rows", "File, MB", "Cores", "Rows a second", "Peak memory, MB"], lines)


def _on_workers(count: int, folder: Path) -> dict[str, tuple[int, int, int]]:
    """For each job: rows a second, and the peak memory of a worker and of the driver."""
    found = {}
    options = {"host": "127.0.0.1", "dashboard_address": None, "env": _ONE_THREAD}
    with LocalCluster(n_workers=count, threads_per_worker=1, **options) as cluster:
        address = cluster.scheduler_address
        for at, (name, tasks) in enumerate(_JOBS.items()):
            output = folder / f"out-{count}-{at}"
            spent, driver = _analyze(
                folder / "in", "-o", output, "--tasks", tasks, "--scheduler", address
            )
            with Client(address) as client:
                statuses = client.run(STATUS.read_text).values()
            found[name] = round(_SHARDED / spent), max(map(peak_megabytes, statuses)), driver
    return found


def measure(data: Data) -> str:
    rows = pl.DataFrame({"text": corpus.comments(data, _ROWS)}).with_row_index("id")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        streams = _streams(rows, folder)
        (folder / "in").mkdir()
        for at, shard in enumerate(rows.head(_SHARDED).iter_slices(_SHARDED // _SHARDS)):
            shard.write_parquet(folder / "in" / f"{at}.parquet")
        runs = {count: _on_workers(count, folder) for count in (1, 2)}
    header = ["Tasks", "Workers", "Rows a second", "Peak of a worker, MB", "Of the driver, MB"]
    workers = [(job, count, *runs[count][job]) for job in _JOBS for count in runs]
    rates = {job: runs[2][job][0] // 2 for job in list(_JOBS)[:2]}
    estimates = [
        (job, rate, 1e9 / rate / 3600, 1e9 / rate / 60 / 100) for job, rate in rates.items()
    ]
    estimated = ["Tasks", "Rows a second a worker", "Worker-hours", "Minutes on 100 workers"]
    return f"""\
`make bench PARTS=scaling` writes this section. The rows are the distinct comments of the
[speed benchmark](benchmarks.md#speed). Each time is that of one whole command, with its start.

One CSV file to another, with the five row tasks:

{streams}

{_SHARDED:,} rows in {_SHARDS} Parquet shards, on Dask workers of one thread each.
The scheduler and the driver share the same cores, and the jobs run in this order on the same
workers:

{table(header, workers)}

**An estimate, not a measurement:** a billion such rows take 10⁹ ÷ the rate of one of two workers,
if storage keeps up and there are several shards for each worker. Row tasks exchange nothing between
shards, so a worker's memory does not grow with their number.

{table(estimated, estimates)}"""

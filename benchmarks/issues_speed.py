"""What issues add to `analyze`, and how they grow."""

from benchmarks.corpus import comments
from benchmarks.memory import in_new_process, peak_megabytes
from benchmarks.tools import seconds, table
from tatparya.pipeline.job import TABLE_TASKS, Job
from training.data import Data


def _run(tasks: list[str], texts: list[str]) -> tuple[float, int]:
    job = Job(tasks, ())
    job.findings(texts[:100])
    return seconds(lambda: job.findings(texts[100:]), 1), peak_megabytes()


def _timed(tasks: list[str], texts: list[str], runs: int) -> tuple[float, int]:
    return min(in_new_process(_run, tasks, texts) for _ in range(runs))


def measure(data: Data) -> str:
    others, lines = [name for name in TABLE_TASKS if name != "issues"], []
    for count, runs in ((10_000, 3), (100_000, 1)):
        texts = comments(data, 100 + count)
        found = [_timed(tasks, texts, runs) for tasks in (others, [*TABLE_TASKS], ["issues"])]
        lines.append([count, *(f"{taken:.1f} s, {peak:,} MB" for taken, peak in found)])
    return f"""The table of `analyze` for comments in five forms, in a new process that has read 100
others first, with its peak memory. Issues alone include the sentiment that they need.

{table(["Rows", "Without issues", "With issues", "Issues alone"], lines)}"""

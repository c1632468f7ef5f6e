"""Each task in Python, on a million comments if it is quick enough."""

from functools import partial

from benchmarks.corpus import comments
from benchmarks.speed.tasks import Task, tasks
from benchmarks.speed.timing import cell, cold_seconds, peer_rate
from benchmarks.tools import table
from training.data import Data

_A_CALL = 100_000


def _in_calls(task: Task, texts: list[str]) -> None:
    step = len(texts) if task.name == "duplicates" else _A_CALL
    for start in range(0, len(texts), step):
        task.run(texts[start : start + step])


def measure(data: Data, scale: float = 1) -> str:
    mixed, rows = comments(data, round(1_000_000 * scale)), []
    words = len({word for text in mixed for word in text.split()})
    for task in tasks(data):
        if (count := round(task.most * scale)) > 10_000 * scale:
            texts = mixed[:count] if len(task.forms) == 5 else comments(data, count, task.forms)
            spent = cold_seconds(data, partial(_in_calls, task, texts))
            theirs = peer_rate(data, task, texts)
            rows.append([task.name, count, spent, cell(count / spent, theirs)])
    return f"""\
As [above](#speed), in calls of {_A_CALL:,} comments whose results are dropped; duplicates are
sought in one call. All {len(mixed):,} comments have {words:,} different words between spaces.
The slower tasks read fewer, and a peer reads a sample.

{table(["Task", "Comments", "Seconds", "A second"], rows)}"""

"""What ten times the rows, or ten times one document's length, costs."""

from functools import partial

from benchmarks.corpus import articles, comments
from benchmarks.speed.tasks import Task, tasks
from benchmarks.speed.timing import COMMENT_WORDS, cold_seconds
from benchmarks.tools import table
from training.data import Data


def _growth(data: Data, task: Task, count: int) -> list[object]:
    rows = comments(data, count)
    # A paragraph of each form by turns.
    paragraphs = articles(data, max(count * COMMENT_WORDS // 1000, 1) * 10, words=100)
    tenth, whole = ("\n\n".join(paragraphs[:end]) for end in (len(paragraphs) // 10, None))
    inputs = rows[: count // 10], rows, tenth, whole
    few, many, short, long = (cold_seconds(data, partial(task.run, given)) for given in inputs)
    return [count, many / few, len(whole.split()), long / short]


def measure(data: Data, scale: float = 1) -> str:
    rows = [
        [task.name, *_growth(data, task, min(round(10_000 * scale), 2 * task.most))]
        for task in tasks(data)
    ]
    return f"""\
The time for an input, divided by the time for its first tenth, in Python with cold caches. The
target is at most 12.

{table(["Task", "Comments", "Times as long", "Words of one document", "Times as long"], rows)}"""

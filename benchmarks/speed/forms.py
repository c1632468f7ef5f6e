"""Each task in Python, on each language form."""

from benchmarks.corpus import FORMS, articles, comments
from benchmarks.speed.tasks import tasks
from benchmarks.speed.timing import compared
from benchmarks.tools import table
from training.data import Data


def _by_form(data: Data, title: str, texts: dict[str, list[str]]) -> str:
    rows = [
        [task.name, *(compared(data, task, texts[form], form in task.forms) for form in FORMS)]
        for task in (t._replace(peer_sample=t.peer_sample // 2) for t in tasks(data))
    ]
    return table([title, *FORMS], rows)


def measure(data: Data, scale: float = 1) -> str:
    short, long = round(2000 * scale), max(round(30 * scale), 5)
    return f"""\
Texts a second, as [above](#speed); the peers' samples are half as large. Romanised words are put
in native script before they are tagged. The romanised Hindi articles are runs of tweets.

{_by_form(data, f"{short:,} comments", {form: comments(data, short, [form]) for form in FORMS})}

{_by_form(data, f"{long} articles", {form: articles(data, long, [form]) for form in FORMS})}"""

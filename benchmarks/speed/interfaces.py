"""Each task through the command line and over HTTP."""

import json
import subprocess
import sys
from contextlib import closing
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from subprocess import DEVNULL
from tempfile import TemporaryDirectory

from benchmarks.corpus import articles, comments
from benchmarks.serving import serving
from benchmarks.speed.timing import SAMPLED, figure, sample
from benchmarks.tools import seconds, table
from tatparya.server.settings import MOST_TEXTS
from training.data import Data

# Each task with the most comments that it is timed on.
_TASKS = {
    "language": 1_000_000,
    "sentiment": 10_000,
    "sarcasm": 10_000,
    "tag": 10_000,
    "keywords": 10_000,
    "duplicates": 10_000,
    "analyze": 10_000,
    "aspects": 10_000,
    "transliterate": 10_000,
    "senses": 100,
}


def _python(*arguments: str, given: bytes = b"") -> float:
    command = [sys.executable, *arguments]
    return seconds(lambda: subprocess.run(command, input=given, stdout=DEVNULL, check=True), 1)


def _command(task: str, texts: list[str]) -> float:
    lines = "\n".join(texts).encode()
    if task not in ("analyze", "duplicates"):
        return _python("-m", "tatparya", task, "--json", given=lines)
    with TemporaryDirectory() as folder:
        Path(folder, "texts.txt").write_bytes(lines)
        name = task.replace("duplicates", "dedupe")
        return _python("-m", "tatparya", name, f"{folder}/texts.txt", "-o", f"{folder}/out.csv")


def _post(port: int, path: str, bodies: list[dict[str, object]]) -> float:
    encoded = [json.dumps(body, ensure_ascii=False).encode() for body in bodies]
    with closing(HTTPConnection("127.0.0.1", port)) as connection:

        def send() -> None:
            for body in encoded:
                connection.request("POST", path, body, {"Content-Type": "application/json"})
                answer = connection.getresponse()
                content = answer.read()
                if answer.status != 200:
                    raise RuntimeError(f"{path}: {answer.status} {content[:200]!r}")

        return seconds(send, 1)


def _one_request(port: int, task: str, texts: list[str]) -> str:
    """In milliseconds."""
    if task == "duplicates":
        return ""
    return figure(1000 * _post(port, f"/api/{task}", [{"text": t} for t in texts]) / len(texts))


def _batches(port: int, task: str, texts: list[str]) -> float:
    path = f"/api/{task}" + "/batch" * (task != "duplicates")
    starts = range(0, len(texts), MOST_TEXTS)
    return _post(port, path, [{"texts": texts[at : at + MOST_TEXTS]} for at in starts])


def measure(data: Data, scale: float = 1) -> str:
    many, most = round(10_000 * scale), round(1_000_000 * scale)
    short, long = comments(data, most + many + 300), articles(data, max(round(30 * scale), 5))
    # The server remembers words, so each of its figures comes from other texts.
    single, warming, hundred, short = short[:30], short[30:200], short[200:300], short[300:]
    batches = {"100 comments": hundred, f"{many:,} comments": short[:many]}
    batches |= {f"{most:,} comments": short[many:], f"{len(long)} articles": long}

    def rates(task: str, spent: partial[float]) -> list[str]:
        cells = []
        for texts in batches.values():
            own = sample(texts, _TASKS[task])
            skipped = len(texts) == most and _TASKS[task] < 1_000_000
            marked = SAMPLED * (len(own) < len(texts))
            cells.append("" if skipped else figure(len(own) / spent(own)) + marked)
        return cells

    commands = [
        [task, _command(task, single[:1]), *rates(task, partial(_command, task))] for task in _TASKS
    ]
    requests = []
    with serving() as server:
        for task in _TASKS:
            _batches(server.port, task, sample(warming, _TASKS[task] // 5))  # Starts its worker.
            cells = rates(task, partial(_batches, server.port, task))
            requests.append([task, _one_request(server.port, task, single), *cells])
    start = min(_python("-c", "import tatparya") for _ in range(3))
    return f"""\
`python -c "import tatparya"` takes {start:.3f} s, against a target of 0.2.

Texts a second from the command line, each run a new process that loads its models. A task reads
lines from standard input and prints JSON; `analyze` and `dedupe` read a file and write CSV.

{table(["Command", "One comment, seconds", *batches], commands, 2)}

Texts a second over HTTP on loopback, from one caller, with at most {MOST_TEXTS:,} texts a
request. The server has loaded its models and keeps its caches between requests. [Server
speed](#server-speed) has many callers, and [scaling](scaling.md) has `analyze` on large files.

{table(["Endpoint", "One comment, ms", *batches], requests)}"""

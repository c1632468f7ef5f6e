"""Single-sentence sentiment requests a second, and how long the slowest wait."""

import json
import time
from typing import Any
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

from benchmarks.corpus import comments
from benchmarks.serving import Load, Server, load, serving
from benchmarks.tools import table
from training.data import Data

_SECONDS = 4
_TEXTS, _JOBS, _JOB_ROWS = 30_000, 4, 100_000


def measure(data: Data, seconds: float = _SECONDS) -> str:
    texts = comments(data, _TEXTS)
    with serving() as server:
        load(server, texts[-500:], 0.5)
        loads = {
            "1 caller": load(server, texts[0::4], seconds / 2, 1),
            "16 callers": load(server, texts[1::4], seconds),
            "500 a second, by a timetable": load(server, texts[2::4], seconds, 64, 500),
        }
        rows = "\n".join(comments(data, _JOB_ROWS)).encode()
        jobs = [_call(server, "/api/jobs?name=rows.txt", rows)["id"] for _ in range(_JOBS)]
        while _state(server, jobs[0]) == "waiting":
            time.sleep(0.1)
        loads["The same, while a job runs"] = load(server, texts[3::4], seconds, 64, 500)
        states = {_state(server, job) for job in jobs}
        assert "running" in states and "failed" not in states, states
        for job in jobs[:0:-1]:
            _call(server, f"/api/jobs/{job}/cancel", b"")
        while _state(server, jobs[0]) == "running":
            time.sleep(0.1)
        filters = _filters(server, f"/api/jobs/{jobs[0]}")
    with serving(("-m", "benchmarks.plain_server")) as server:
        loads["Peer, 16 callers"] = load(server, texts[1::4], seconds / 2)
    return (
        f"`POST /api/sentiment` with one comment a request, for {seconds:g} s on loopback. The "
        "load generator shares the server's cores. On a timetable, a wait counts from when the "
        f"request was due. A job has {_JOB_ROWS:,} rows. The peer is a plain FastAPI "
        "endpoint that calls `tp.sentiment` for each request. The target is 500 a second with the "
        "slowest 1% under 50 ms.\n\n"
        + table(
            ["Load", "Requests a second", "Median, ms", "Slowest 1%, ms", "Errors"],
            [[name, *_figures(found)] for name, found in loads.items()],
        )
        + f"\n\nThe app's requests on a finished job of {_JOB_ROWS:,} rows, in this order.\n\n"
        + table(["Request", "ms"], filters)
    )


def _filters(server: Server, job: str) -> list[list[object]]:
    def timed(name: str, path: str, body: bytes | None = None) -> Any:
        start = time.perf_counter()
        answer = _call(server, f"{job}/{path}", body, "PATCH" if body else "GET")
        found.append([name, round(1000 * (time.perf_counter() - start))])
        return answer

    found: list[list[object]] = []
    issue = timed("The findings", "findings")["issues"][0]["name"]
    timed("The first page", "rows")
    row = timed("Filter by an issue", f"rows?issues={quote(issue)}")["rows"][0]["row"]
    timed("Filter by sentiment and language", "rows?sentiment=negative&language=en")
    timed("The first search", "rows?search=late")
    timed("Another search, among the unsure", "rows?search=good&only=unsure")
    timed("Correct a row", f"rows/{row}", b'{"sentiment": "positive"}')
    timed("Filter after that", "rows?sentiment=positive")
    return found


def _figures(found: Load) -> list[object]:
    return [found.rate, found.milliseconds(50), found.milliseconds(99), found.errors]


def _state(server: Server, job: str) -> str:
    return _call(server, f"/api/jobs/{job}")["state"]


def _call(server: Server, path: str, body: bytes | None = None, method: str | None = None) -> Any:
    headers = {"Content-Type": "application/json"} if method == "PATCH" else {}
    request = Request(f"http://127.0.0.1:{server.port}{path}", body, headers, method=method)
    with build_opener(ProxyHandler({})).open(request) as answer:
        return json.load(answer)

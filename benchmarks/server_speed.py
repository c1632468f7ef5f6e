"""Single-sentence sentiment requests a second, and how long the slowest wait."""

import json
import time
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
    )


def _figures(found: Load) -> list[object]:
    return [found.rate, found.milliseconds(50), found.milliseconds(99), found.errors]


def _state(server: Server, job: str) -> str:
    return _call(server, f"/api/jobs/{job}")["state"]


def _call(server: Server, path: str, body: bytes | None = None) -> dict[str, str]:
    request = Request(f"http://127.0.0.1:{server.port}{path}", body)
    with build_opener(ProxyHandler({})).open(request) as answer:
        return json.load(answer)

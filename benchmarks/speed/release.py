"""This code beside the last release, each in a new process, on the same comments."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from shutil import unpack_archive

from benchmarks.corpus import comments
from benchmarks.speed.timing import cell, figure
from benchmarks.tools import table
from training.data import Data

RELEASE, COMMIT = "0.2.0", "056e5ec"
_ROOT = Path(__file__).parents[2]
_RUNS = 3
_PROGRAM = """
import json, re, sys, time
import tatparya as tp
name, singly, texts = json.load(sys.stdin)
tasks = ["language", "sentiment", "sarcasm", "aspects", "topic", "keywords", "duplicates"]
run = (lambda texts: list(tp.analyze(texts, tasks))) if name == "analyze" else getattr(tp, name)
run(texts[:100])
start = time.perf_counter()
results = list(map(run, texts[100:])) if singly else run(texts[100:])
rate = len(results) / (time.perf_counter() - start)
print(rate, int(re.findall(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[0]) // 1024)
"""


def _timed(source: Path, name: str, singly: bool, texts: list[str]) -> tuple[float, ...]:
    """Texts a second, and peak megabytes."""
    printed = subprocess.check_output(
        [sys.executable, "-c", _PROGRAM],
        input=json.dumps([name, singly, texts]).encode(),
        env=os.environ | {"PYTHONPATH": str(source)},
    )
    return tuple(map(float, printed.split()))


def measure(data: Data, scale: float = 1) -> str:
    texts, lines = comments(data, 100 + round(10_000 * scale)), []
    jobs = [(name, False, texts) for name in ("analyze", "sentiment", "aspects", "keywords")]
    jobs += [(name, True, texts[:600]) for name in ("sentiment", "aspects")]
    with tempfile.TemporaryDirectory() as folder:
        archive = Path(folder, "release.tar")
        subprocess.run(["git", "archive", "-o", archive, COMMIT, "src"], cwd=_ROOT, check=True)
        unpack_archive(archive, folder)
        for job in jobs:
            sources = Path(folder, "src"), _ROOT / "src"
            runs = [[_timed(source, *job) for source in sources] for _ in range(_RUNS)]
            (old, old_peak), (new, new_peak) = map(max, zip(*runs, strict=True))
            calls = "one comment a call" if job[1] else f"{len(texts) - 100:,} comments"
            peaks = f"{old_peak:.0f}, {new_peak:.0f}"
            lines.append([f"{job[0]}, {calls}", figure(old), cell(new, old), peaks])
    return f"""Texts a second in Python, in the best of {_RUNS} runs by turns. Each run is a new
process that has read 100 other comments first.

{table(["Task", RELEASE, "Now", f"Peak MB: {RELEASE}, now"], lines)}"""

"""Timing and tables, for every part of the benchmark."""

import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

import numpy as np

from training.data import Row, read_rows


def seconds(work: Callable[[], object], repeats: int = 3) -> float:
    """The shortest of a few timed runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    return min(times)


def accuracy(gold: Sequence[object], found: Sequence[object]) -> float:
    return 100 * sum(a == b for a, b in zip(gold, found, strict=True)) / len(gold)


def calibration_gap(sureness: np.ndarray, right: np.ndarray) -> float:
    """The mean gap, in points, between confidence and accuracy over ten bins of confidence."""
    gaps = np.bincount((sureness * 10).astype(int).clip(max=9), sureness - right)
    return 100 * float(abs(gaps).sum()) / len(right)


def table(header: Sequence[str], rows: Iterable[Sequence[object]], digits: int = 1) -> str:
    """A Markdown table."""

    def cell(value: object) -> str:
        if isinstance(value, float):
            return f"{value:,.{digits}f}"
        return f"{value:,}" if isinstance(value, int) else str(value or "")

    lines = [header, ["---"] * len(header), *([cell(value) for value in row] for row in rows)]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def cases(name: str) -> list[Row]:
    """The project's model-written test cases."""
    return read_rows(Path(__file__).parents[1] / "tests" / "cases" / f"{name}.jsonl")

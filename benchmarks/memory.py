"""A process's peak memory, on Linux."""

import re
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any, TypeVar

T = TypeVar("T")
STATUS = Path("/proc/self/status")


def peak_megabytes(status: str | None = None) -> int:
    """Of this process, or of the one whose `STATUS` is given.

    `getrusage` would not do: a new process starts with its parent's figure.
    """
    return int(re.findall(r"VmHWM:\s*(\d+)", status or STATUS.read_text())[0]) // 1024


def in_new_process(function: Callable[..., T], *arguments: Any) -> T:
    """So that no earlier part's memory or caches count."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(function, *arguments).result()

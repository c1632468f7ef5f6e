"""Which of some strings contain a pattern.

Polars builds a pattern's automaton anew for each call, so a few strings are searched by `regex`.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
import regex

if TYPE_CHECKING:
    import polars as pl

FEW = 300
_LONGEST = 300  # `regex` backtracks, so only polars is sure to be linear in a string's length.
_CODE = re.compile(r"\\x\{(\w+)\}")
_PARTS = re.compile(r"\\.|\[(?:\\.|[^\]])*\]|\$")


def column(strings: Sequence[str]) -> pl.Series:
    import polars as pl  # A third of the start-up time, which a short text does without.

    return pl.Series(strings, dtype=pl.String)


def contains(
    strings: Sequence[str], pattern: str, as_column: Callable[[], pl.Series]
) -> np.ndarray:
    """`pattern` is in the syntax of Rust's regex, and `as_column` gives `strings` for polars."""
    if len(strings) > FEW or max(map(len, strings), default=0) > _LONGEST:
        return as_column().str.contains(pattern).to_numpy()
    return np.fromiter(map(bool, map(_searcher(pattern), strings)), bool, len(strings))


@lru_cache(256)
def _searcher(pattern: str) -> Callable[[str], object]:
    pattern = _CODE.sub(lambda code: rf"\U{code[1]:0>8}", pattern)
    # Python's $ also matches before a final line break.
    pattern = _PARTS.sub(lambda part: r"\Z" if part[0] == "$" else part[0], pattern)
    return regex.compile(f"(?V1)(?-f){pattern}").search

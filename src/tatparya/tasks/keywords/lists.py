"""The word lists of `words.toml`."""

import tomllib
from functools import cache
from pathlib import Path


@cache
def _lists() -> dict[str, str]:
    lists = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
    return lists | lists.pop("kannada")


@cache
def own_list(name: str) -> frozenset[str]:
    return frozenset(_lists()[name].split())

"""The word lists of `lists.toml`."""

import tomllib
from functools import cache
from pathlib import Path

from tatparya.text.normalize import normalize


@cache
def listed(name: str) -> frozenset[str]:
    lists = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
    return frozenset(normalize(lists[name]).split())

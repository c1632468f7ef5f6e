"""Five minutes of requests: errors, and whether the server's memory grows."""

import psutil

from benchmarks.corpus import comments
from benchmarks.serving import load, serving
from benchmarks.tools import table
from training.data import Data

_SPELLS = 5


def measure(data: Data, seconds: float = 60, texts_a_spell: int = 120_000) -> str:
    texts, rows = comments(data, _SPELLS * texts_a_spell), []
    with serving() as server:
        memory = psutil.Process(server.pid).memory_info
        before = memory().rss / 1e6
        for spell in range(_SPELLS):
            found = load(server, texts[spell::_SPELLS], seconds)
            figures = [len(found.waits), found.rate, found.milliseconds(99), found.errors]
            rows.append([f"{(spell + 1) * seconds:g}", *figures, memory().rss / 1e6])
    return (
        "16 callers send `POST /api/sentiment` as fast as they are answered. Each spell has "
        f"{texts_a_spell:,} comments of its own, with new words among them. Before the first "
        f"request the server holds {before:,.0f} MB.\n\n"
        + table(
            ["Until, s", "Requests", "A second", "Slowest 1%, ms", "Errors", "Memory, MB"], rows
        )
    )

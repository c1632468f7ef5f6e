"""Rows searched for copies a second, beside datasketch."""

import random
from functools import partial

import tatparya as tp
from benchmarks.copies import COPIES
from benchmarks.duplicates import PEER, by_datasketch
from benchmarks.tools import seconds, table
from training.data import Data

ROWS, PEER_ROWS = 100_000, 20_000


def comments(data: Data, count: int) -> list[str]:
    """Rows joined from halves of real comments. A tenth repeat a recent row, half with an edit."""
    names = ("sentiment/hinglish-sentimix", "sentiment/kannada-codemix")
    real = [text.split() for name in names for text in data.texts(name, "train")]
    chance, rows = random.Random(0), []
    while len(rows) < count:
        a, b = chance.choices(real, k=2)
        words = a[: len(a) // 2 + 1] + b[len(b) // 2 :]
        rows.append(" ".join(words))
        if chance.random() < 1 / 9:
            copy = chance.choice(COPIES)(words, chance) if chance.random() < 0.5 else None
            rows.append(" ".join(copy or words))
    return rows[:count]


def measure(data: Data) -> str:
    texts = comments(data, ROWS)
    ours = ROWS / seconds(partial(tp.duplicates, texts), 1)
    peer = PEER_ROWS / seconds(partial(by_datasketch, texts[:PEER_ROWS]), 1)
    return (
        f"Rows a second, end to end, on {ROWS:,} generated comments of which a tenth are copies. "
        f"The peer, {PEER}, reads the first {PEER_ROWS:,} and does not check its pairs.\n\n"
        + table(["tatparya", "peer", "Ratio (target 2)"], [[round(ours), round(peer), ours / peer]])
    )

"""Keywords a second, beside YAKE."""

from functools import partial

import tatparya as tp
from benchmarks.keywords import by_yake
from benchmarks.tools import seconds, table
from training.data import Data

SETS = {"Inspec abstracts": "keywords/inspec", "Hinglish tweets": "sentiment/hinglish-sentimix"}
PEER_TEXTS = 100


def measure(data: Data) -> str:
    rows = []
    for title, name in SETS.items():
        texts = data.texts(name, "test")
        ours = len(texts) / seconds(partial(tp.keywords, texts))
        peer = PEER_TEXTS / seconds(partial(by_yake, texts[:PEER_TEXTS]))
        rows.append([title, round(ours), round(peer), ours / peer])
    return (
        f"Texts a second, the best of three runs. YAKE reads the first {PEER_TEXTS} texts.\n\n"
        + table(["Texts", "tatparya", "YAKE", "Ratio (target 10)"], rows)
    )

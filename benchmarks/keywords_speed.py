"""Keywords a second, beside YAKE."""

from collections.abc import Callable, Sequence
from functools import partial

import tatparya as tp
from benchmarks.keywords import by_yake
from benchmarks.tools import seconds, table
from tatparya.tasks.keywords.word_facts import word_facts
from training.data import Data

# A set, its split, and how many of its texts are timed one by one.
SETS = {
    "Hinglish tweets": ("sentiment/hinglish-sentimix", "train", 500),
    "Inspec abstracts": ("keywords/inspec", "train", 150),
    "DUC articles": ("keywords/duc2001", "test", 30),
}
JOINED = (30, 300)


def _one_by_one(texts: Sequence[str]) -> None:
    for text in texts:
        tp.keywords(text)


def _afresh(work: Callable[[], object]) -> float:
    """The seconds of the best of three runs, each of which starts with no word remembered."""
    times = []
    for _ in range(3):
        word_facts.cache_clear()
        tp.keywords("Load the models first.")
        times.append(seconds(work, 1))
    return min(times)


def measure(data: Data) -> str:
    rows = []
    for title, (name, split, few) in SETS.items():
        texts = data.texts(name, split)
        peer = few / seconds(partial(by_yake, texts[:few]), 2)
        alone = few / _afresh(partial(_one_by_one, texts[:few]))
        together = len(texts) / _afresh(partial(tp.keywords, texts))
        rows.append(
            [title, round(peer), round(together), together / peer, round(alone), alone / peer]
        )
    long = [" ".join(texts[:count]) for count in JOINED]
    growth = " and ".join(
        f"{_afresh(partial(tp.keywords, text)):.2f} s for {len(text):,} characters" for text in long
    )
    header = ["Texts", "YAKE", "In one call", "Ratio", "A call for each", "Ratio"]
    return (
        "Texts a second, the best of a few runs; the target ratio is 10. Every run of ours starts "
        f"with no word remembered.\n\n{table(header, rows)}\n\nOne long document takes {growth}."
    )

"""How often the keywords of a translated article agree with those of the English original."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

import tatparya as tp
from benchmarks.keywords import accurately
from benchmarks.tools import table
from tatparya.tasks.keywords import Keyword
from training import labse
from training.data import Data, Row

ALIKE = 0.7
EVERY = 4  # of the articles, for what needs the contextual encoder
LANGUAGES = {"hi": "Hindi", "kn": "Kannada"}


def articles(data: Data, every: int = 1) -> list[Row]:
    """Some of the articles, each in all three languages."""
    rows = data.rows("duplicates/ntrex", "documents")
    wanted = sorted({row["group"] for row in rows})[::every]
    return sorted((row for row in rows if row["group"] in wanted), key=lambda row: row["group"])


def _vectors(results: Sequence[list[Keyword]]) -> list[np.ndarray]:
    flat = labse.vectors([keyword.base for row in results for keyword in row])
    return np.split(flat, np.cumsum([len(row) for row in results])[:-1])


def agreement(ours: Sequence[np.ndarray], english: Sequence[np.ndarray]) -> float:
    """The share of keywords that can be paired, one to one, with a like English keyword."""
    alike = [a @ b.T >= ALIKE for a, b in zip(ours, english, strict=True)]
    paired = sum(pairs[linear_sum_assignment(pairs, maximize=True)].sum() for pairs in alike)
    return float(100 * paired / sum(map(len, ours)))


def _row(rows: list[Row], find: Callable[[list[str]], Sequence[list[Keyword]]]) -> list[object]:
    english, *others = (
        _vectors(find([row["text"] for row in rows if row["lang"] == code]))
        for code in ("en", *LANGUAGES)
    )
    unrelated = english[1:] + english[:1]
    figures = [agreement(ours, theirs) for theirs in (english, unrelated) for ours in others]
    return [len(english), *figures]


def measure(data: Data) -> str:
    few = articles(data, EVERY)
    rows = [
        ["Default", *_row(articles(data), tp.keywords)],
        ["Default", *_row(few, tp.keywords)],
        ["`accurate=True`", *_row(few, accurately)],
    ]
    names = [*LANGUAGES.values(), *(f"{name}, control" for name in LANGUAGES.values())]
    return (
        "NTREX news articles and their human translations. The figure is the percentage of a "
        "translation's ten keywords that pair, one to one, with one of the original's ten, where "
        f"two phrases pair if their LaBSE vectors have a cosine of {ALIKE} or more. So a part of a "
        "name can pair with the whole name. The control pairs them with another article's.\n\n"
        + table(["Keywords", "Articles", *names], rows)
    )

"""The public aspect sets as examples."""

import zlib
from collections.abc import Iterable

from tatparya.tasks.aspects.result import Aspect, Example
from training.data import Data, Row

RESTAURANTS, LAPTOPS, KANNADA = (f"semeval14-{name}" for name in ("restaurants", "laptops", "kn"))
CREDITS = [
    "SemEval-2014 Task 4 (Pontiki and others, 2014), and a model-written Kannada translation",
    "M-ABSA, English and Hindi (Wu, Ma, Liu and others, 2025)",
]
_DEV_ROWS = 450


def example(row: Row) -> Example:
    aspects = [Aspect(a["term"], a["start"], a["end"], a["polarity"]) for a in row["aspects"]]
    return Example(row["text"], aspects)


def sample(examples: Iterable[Example], count: int) -> list[Example]:
    """The same examples on every run, chosen by a checksum of their texts."""
    return sorted(examples, key=lambda example: zlib.crc32(example.text.encode()))[:count]


def held_out(data: Data, name: str, split: str) -> list[Example]:
    """A set's dev or test examples. A set without a dev split gives a cut of its train split."""
    if split == "dev" and name in (RESTAURANTS, LAPTOPS):
        return sample(map(example, data.train(f"aspects/{name}")), _DEV_ROWS)
    return [example(row) for row in data.rows(f"aspects/{name}", split)]


def training(data: Data, name: str) -> list[Example]:
    # The terms of M-ABSA's phone reviews are often whole opinions.
    return [example(row) for row in data.train(f"aspects/{name}") if row.get("domain") != "phone"]

"""CRFsuite and NLTK's TnT, trained as taggers."""

import tempfile
from collections.abc import Callable
from pathlib import Path

import pycrfsuite
from nltk.tag.tnt import TnT

from training.data import Row

Peer = Callable[[list[list[str]]], list[str]]


def _features(words: list[str]) -> list[list[str]]:
    lower = ["<", "<", *(word.lower() for word in words), ">", ">"]
    return [
        [
            *(f"w{offset}={lower[at + offset]}" for offset in range(-2, 3)),
            *(f"s{size}={lower[at][-size:]}" for size in range(1, 6)),
            *(f"p{size}={lower[at][:size]}" for size in range(1, 5)),
            f"before={lower[at - 1][-3:]}",
            f"after={lower[at + 1][-3:]}",
            f"shape={word.istitle()}{word.isupper()}{word.isdigit()}{'-' in word}",
        ]
        for at, word in enumerate(words, 2)
    ]


def crfsuite(rows: list[Row], passes: int = 10) -> Peer:
    trainer = pycrfsuite.Trainer("pa", {"max_iterations": passes}, verbose=False)
    for row in rows:
        trainer.append(_features(row["tokens"]), row["tags"])
    tagger = pycrfsuite.Tagger()
    with tempfile.TemporaryDirectory() as folder:
        trainer.train(str(Path(folder, "model")))
        tagger.open(str(Path(folder, "model")))
    return lambda sentences: [tag for words in sentences for tag in tagger.tag(_features(words))]


def nltk_tnt(rows: list[Row]) -> Peer:
    tagger = TnT(C=True)
    tagger.train([list(zip(row["tokens"], row["tags"], strict=True)) for row in rows])
    return lambda sentences: [tag for words in sentences for _, tag in tagger.tag(words)]

"""How long a classifier takes to train, beside the character SVM."""

import random
from collections import defaultdict
from functools import partial

from benchmarks.tools import seconds, table
from benchmarks.topics import Labelled, character_svm, labelled
from tatparya import Classifier
from training.data import Data

_ARTICLE_WORDS = 350
ARTICLE = f"A training article is five headlines and {_ARTICLE_WORDS} words of Kannada Wikipedia."


def articles(data: Data, count: int) -> Labelled:
    """Made of five headlines of one class, then a run of sentences from Wikipedia."""
    chance, by_class = random.Random(0), defaultdict(list)
    for text, label in zip(*labelled(data, "l3cube-kn", "train"), strict=True):
        by_class[label].append(text)
    words = " ".join(data.lines("text/kannada-wikipedia/text.txt")).split()
    labels = chance.choices(sorted(by_class), k=count)
    starts = chance.choices(range(len(words) - _ARTICLE_WORDS), k=count)
    return [
        " ".join(chance.sample(by_class[label], 5) + words[start : start + _ARTICLE_WORDS])
        for label, start in zip(labels, starts, strict=True)
    ], labels


def measure(data: Data) -> str:
    ours = Classifier()
    sets = {name: labelled(data, name, "train") for name in ("sib200-kn", "l3cube-kn", "inltk-kn")}
    training = [
        [name, len(each[0]), *(seconds(partial(m.fit, *each), 1) for m in (ours, character_svm()))]
        for name, each in (sets | {"Articles": articles(data, 200)}).items()
    ]
    return f"""\
Training, with the default's calibration included. {ARTICLE}

{table(["Seconds", "Rows", "Default", "Character SVM"], training, digits=2)}"""

"""What the sets that a company may not use would add to the default's sentiment."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.sentiment import SETS, labelled, shown
from benchmarks.tools import accuracy, table
from tatparya.models import reader
from tatparya.models.reading import LABELS, Reading
from tatparya.text.tokens import Batch
from training.data import Data
from training.marked import POLARITIES, marked_comments

_CLOSED = (
    "reviews/playstore-zomato",
    "reviews/flipkart",
    "reviews/amazon-india",
    "sentiment/hindi-amazon",
    "sentiment/sst3",
)
_OPEN = ("sentiment/dynasent", "sentiment/kannada-codemix", "sentiment/hinglish-sentimix")


def _features(texts: list[str]) -> np.ndarray:
    batch = Batch(texts)
    logits, states = reader.shipped().logits_and_states(batch)
    return np.hstack([Reading(batch, logits).of_texts("sentiment"), 4 * states])


def _refitted(texts: list[str], labels: list[str]) -> LogisticRegression:
    return LogisticRegression(max_iter=1000).fit(_features(texts), labels)


def measure(data: Data) -> str:
    comments = marked_comments("train")
    texts = [comment.text for comment in comments]
    labels = [LABELS[POLARITIES.index(comment.sentiment)] for comment in comments]
    heads = []
    for names, wanted in ((_OPEN, LABELS), (_CLOSED, LABELS[:2])):
        for name in names:
            more = labelled(data, name, "train", wanted)
            texts, labels = texts + more[0], labels + more[1]
        heads.append(_refitted(texts, labels))
    lines = []
    for name, (wanted, _) in SETS.items():
        tested, gold = labelled(data, name, "test", wanted)
        answers = shown(tested), *(head.predict(_features(tested)).tolist() for head in heads)
        lines.append([name.partition("/")[2], *(accuracy(gold, found) for found in answers)])
    closed = ", ".join(name.partition("/")[2] for name in _CLOSED)
    return f"""Accuracy of sentiment when the reader's last layer is fitted again: on open sets, and
then also on the positive and negative training rows of {closed}. The layers below stay as they
are, so training the whole reader on those sets may add more.

{table(["Test set", "Shipped", "Refitted on open sets", "With the closed sets"], lines)}"""

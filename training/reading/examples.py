"""Texts with what each head should say of each of their tokens."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from tatparya.lang import negators, word_list
from tatparya.models.reading import COLUMNS, HEADS, LABELS, SIDES
from tatparya.text.tokens import Batch
from training.data import written
from training.marked import marked_comments
from training.open_data import CORE, FURTHER

NO_ISSUE = -1

Spans = Sequence[tuple[int, int, int]]  # characters from, characters to, kind


class Labelled(NamedTuple):
    """What a source says of a text. A field that it leaves as None teaches nothing."""

    text: str
    sentiment: str | None = None
    sarcastic: bool | None = None
    terms: Spans | None = None
    polarity: Spans | None = None
    phrases: Spans | None = None
    names: Spans | None = None
    classes: Spans | None = None
    issues: Spans = ()
    weight: float = 1.0


class Example(NamedTuple):
    """`targets` has a row for each of `words`, and the columns in `HEADS`.

    They are probabilities times a weight, so zeros teach nothing. A head for a whole text has its
    answer in every row, after a column that marks the words which should have a say.
    """

    text: str
    words: list[str]
    targets: np.ndarray
    issues: np.ndarray  # each word's entry in the catalogue


def examples(sources: Sequence[Labelled]) -> list[Example]:
    batch = Batch([source.text for source in sources])
    (starts, ends), words = batch.tokens.offsets(), batch.tokens.listed()
    found = []
    for row, (source, keys) in enumerate(zip(sources, batch.row_keys(), strict=True)):
        if keys:
            own = slice(*batch.starts[row : row + 2])
            targets, issues = _targets(source, starts[own], ends[own])
            if source.phrases is not None and source.sentiment in LABELS[:2]:
                targets[:, HEADS["sentiment"].start] = _telling(keys, source.sentiment, targets)
            if source.phrases is not None and source.sarcastic:
                praise, blame = (_telling(keys, label, targets) for label in LABELS[:2])
                targets[:, HEADS["sarcasm"].start] = np.logical_or(praise, blame)
            found.append(Example(source.text, words[own], targets.astype(np.float16), issues))
    return found


def _telling(keys: list[str], sentiment: str, targets: np.ndarray) -> list[bool]:
    """Which words speak for a sentiment: listed ones, and those of its phrases but their terms."""
    side = SIDES.index("praise" if sentiment == "positive" else "complaint")
    stating = targets[:, HEADS["phrases"]][:, 1 + 2 * side : 3 + 2 * side].any(axis=1)
    stating &= targets[:, HEADS["terms"].start] > 0
    denials, found = negators(), []
    for at, key in enumerate(keys):
        near = keys[max(at - 2, 0) : at + 3]
        if key in denials:
            found.append(stating[at] or any(word in opinions() for word in near))
        elif key in opinions():
            found.append(stating[at] or (opinions()[key] == sentiment) == denials.isdisjoint(near))
        else:
            found.append(stating[at] and key[0].isalnum() and key not in word_list("stop"))
    return found


def listed_words() -> list[tuple[str, str]]:
    """Words and emoji with their sentiment, less a further language's that the first ones use."""
    texts = [comment.text for comment in marked_comments("train") if comment.form[:2] in CORE]
    used, found = set(Batch(texts).key_list), []
    for name in ("emoji", *CORE, *FURTHER):
        for row in written(f"polarity/{name}.tsv"):
            words = row["words"].split(",")
            found += [(w, row["label"]) for w in words if name not in FURTHER or w not in used]
    return found


@cache
def opinions() -> dict[str, str]:
    return {word: label for word, label in listed_words() if label != "neutral"}


def _targets(
    source: Labelled, starts: np.ndarray, ends: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    def runs(spans: Spans) -> Iterable[tuple[int, int, int]]:
        for start, end, kind in spans:
            first, past = ends.searchsorted(start, "right"), starts.searchsorted(end)
            if first < past:
                yield first, past, kind

    targets = np.zeros((len(starts), COLUMNS), np.float32)
    heads = {name: targets[:, columns] for name, columns in HEADS.items()}
    if source.sentiment:
        heads["sentiment"][:, 1 + LABELS.index(source.sentiment)] = 1
    if source.sarcastic is not None:
        heads["sarcasm"][:, 1 + source.sarcastic] = 1
    for name in ("terms", "phrases", "names"):
        if (spans := getattr(source, name)) is not None:
            heads[name][:, 0] = 1
            for first, past, kind in runs(spans):
                heads[name][first:past] = 0
                heads[name][first, 1 + 2 * kind] = 1
                heads[name][first + 1 : past, 2 + 2 * kind] = 1
    for first, past, kind in runs(source.polarity or ()):
        heads["polarity"][first:past] = np.eye(len(LABELS))[kind] / (past - first)
    for first, past, kind in runs(source.classes or ()):
        heads["classes"][first:past] = np.eye(heads["classes"].shape[1])[kind]
    issues = np.full(len(starts), NO_ISSUE, np.int16)
    for first, past, kind in runs(source.issues):
        issues[first:past] = kind
    return targets * source.weight, issues


def reworded(originals: Sequence[Example], wordings: Sequence[Sequence[str]]) -> list[Example]:
    """The examples with other words in place of theirs, one for one. An empty word is dropped.

    A word that ends in a backspace is joined to the next.
    """
    typed = [[f"{word} ".replace("\b ", "") for word in words] for words in wordings]
    batch = Batch(["".join(words) for words in typed])
    ends, tokens = batch.tokens.offsets()[1], batch.tokens.listed()
    found = []
    for at, (first, past) in enumerate(pairwise(batch.starts.tolist())):
        if first < past:
            sources = np.cumsum(list(map(len, typed[at]))).searchsorted(ends[first:past])
            targets, issues = originals[at].targets[sources], originals[at].issues[sources]
            found.append(Example(batch.texts[at], tokens[first:past], targets, issues))
    return found

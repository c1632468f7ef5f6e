"""Labelled texts from a user's table, made fit to learn from and to test on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tatparya.errors import TatparyaError, counted
from tatparya.tasks.topics.labels import Label, label_key
from tatparya.tasks.topics.learning import fingerprints
from tatparya.text.tokens import batches

_SHOWN = 5


@dataclass
class Examples:
    """`places` say where each text stands in the user's input. `notes` say what was assumed."""

    name: str
    texts: list[str]
    labels: list[str]
    places: list[str]
    notes: list[str]

    @cached_property
    def fingerprints(self) -> np.ndarray:
        return np.concatenate([fingerprints(batch) for batch in batches(self.texts)])


def some(items: Sequence[str]) -> str:
    more = f" and {len(items) - _SHOWN:,} more" if len(items) > _SHOWN else ""
    return ", ".join(items[:_SHOWN]) + more


def gather(
    name: str,
    texts: Sequence[str],
    labels: Sequence[str],
    places: Sequence[str],
    known: Sequence[Label] = (),
) -> Examples:
    """Leave out rows with no text or no label, and give each label one spelling.

    That is a model's spelling if it is among the `known`, and else the commonest.
    """
    keys = {label: label_key(label) for label in set(labels)}
    kept: list[int] = []
    lacking: dict[str, list[str]] = {"text": [], "label": []}
    for row, (text, label) in enumerate(zip(texts, labels, strict=True)):
        if text.strip() and keys[label]:
            kept.append(row)
        else:
            lacking["label" if text.strip() else "text"].append(places[row])
    if not kept:
        raise TatparyaError(f"{name} has no row with both a text and a label")
    notes = [
        f"Left out {counted(len(rows), 'row')} with no {what}: {some(rows)}."
        for what, rows in lacking.items()
        if rows
    ]
    exact = {str(label) for label in known}
    spellings = {label_key(label): str(label) for label in known}
    chosen = {}
    for label, _ in Counter(labels[row] for row in kept).most_common():
        usual = spellings.setdefault(keys[label], " ".join(label.split()))
        chosen[label] = label if label in exact else usual
    if merged := [f"{given!r} as {usual!r}" for given, usual in chosen.items() if given != usual]:
        notes.append(f"Labels that differ only by case or spaces are one: read {some(merged)}.")
    return Examples(
        name,
        [texts[row] for row in kept],
        [chosen[labels[row]] for row in kept],
        [places[row] for row in kept],
        notes,
    )

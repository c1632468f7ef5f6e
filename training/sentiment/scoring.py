"""Scores on the dev sets. A set with no neutral rows is scored on its two labels."""

from collections.abc import Iterator

import numpy as np

from tatparya.tasks.polarity.model import LABELS
from training.data import Row

Sets = dict[str, list[Row]]


def _paired(
    sets: Sets, found: dict[str, np.ndarray]
) -> Iterator[tuple[str, np.ndarray, np.ndarray]]:
    for name, rows in sets.items():
        gold = np.array([LABELS.index(row["label"]) for row in rows])
        probabilities = found[name][:, : gold.max() + 1]
        yield name, gold, probabilities / probabilities.sum(axis=1, keepdims=True)


def dev_loss(sets: Sets, found: dict[str, np.ndarray]) -> float:
    return float(
        np.mean(
            [-np.log(p[np.arange(len(gold)), gold]).mean() for _, gold, p in _paired(sets, found)]
        )
    )


def dev_accuracy(sets: Sets, found: dict[str, np.ndarray]) -> dict[str, float]:
    quality = {}
    for name, gold, p in _paired(sets, found):
        measure = "dev accuracy" if p.shape[1] == len(LABELS) else "dev accuracy, neutral ruled out"
        quality[f"{measure}: {name}"] = round(100 * float((p.argmax(axis=1) == gold).mean()), 1)
    return quality

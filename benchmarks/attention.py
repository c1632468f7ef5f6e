"""The attention networks under every measure of their paper."""

import random

import numpy as np

from benchmarks.tools import table
from tatparya.models.folder import SHIPPED, Model
from tatparya.papers.attention import METHODS
from training.attention import V2, fit, flagged, truth
from training.data import Data, Row, fingerprint

_TRAINING_ROWS = 7508
_SUBSETS = {"GEN": "general", "RQ": "rhetorical questions", "HYP": "hyperbole"}
_CLAIMED = ["86.25 88.54 80.72 91.27 84.67", "91.76 87.56 90.27 90.38 89.25"]
_MEASURES = ["Accuracy", "Precision", "Sensitivity", "Specificity", "F1", "TP", "FN", "FP", "TN"]


def measures(gold: np.ndarray, found: np.ndarray) -> list[float]:
    """The paper's five measures, then the confusion matrix."""
    tn, fp, fn, tp = np.bincount(2 * gold + found, minlength=4).tolist()
    shares = [(tp + tn, fp + fn), (tp, fp), (tp, fn), (tn, fp), (2 * tp, fp + fn)]
    return [*(100 * right / max(right + wrong, 1) for right, wrong in shares), tp, fn, fp, tn]


def lines(model: Model, test: list[Row], parts: dict[str, np.ndarray]) -> list[list[object]]:
    """A line for the whole test split, and one for each marked part of it."""
    gold, found = truth(test), flagged(model, test)
    trained = model.card.quality["training accuracy"]
    return [
        [f"`{model.kind}`", model.settings["epoch"], trained, *measures(gold, found)],
        *([name, "", "", *measures(gold[part], found[part])] for name, part in parts.items()),
    ]


def measure(data: Data) -> str:
    test = data.rows(V2, "test")
    kinds = np.array([row["subset"] for row in test])
    subsets = {f"… {name}": kinds == code for code, name in _SUBSETS.items()}
    shipped = [row for m in METHODS for row in lines(Model.load(SHIPPED / m, m), test, subsets)]

    rows = data.rows(V2, "all_raw")
    random.Random(0).shuffle(rows)
    known, unknown = rows[:_TRAINING_ROWS], rows[_TRAINING_ROWS:]
    seen = {fingerprint(row["text"]) for row in known}
    repeated = np.array([fingerprint(row["text"]) in seen for row in unknown])
    drawn = []
    for method, claimed in zip(METHODS, _CLAIMED, strict=True):
        drawn += lines(fit(known, method), unknown, {"… without the repeats": ~repeated})
        drawn.append(["… published", "", "", *claimed.split(), *[""] * 4])
    header = ["Epoch kept", "Training accuracy", *_MEASURES]
    return "\n\n".join(
        [
            "Both networks read the static vectors, not GloVe, and are trained once, with seed 0. "
            "A tenth of the training rows decides when to stop, and training accuracy is on the "
            "rest. TP, FN, FP and TN are the confusion matrix, with sarcastic as positive.",
            f"The shipped copies, on the {len(test):,} test rows of Sarcasm Corpus V2:",
            table(["v2", *header], shipped),
            f"The paper's protocol: a random {len(known):,} / {len(unknown):,} split of the whole "
            f"corpus. {repeated.mean():.1%} of these test rows repeat a training row.",
            table(["Random split", *header], drawn),
            "Accuracy must lie between sensitivity and specificity, so the published 91.76 cannot "
            "be right as printed. The best figure published by others for the general subset is "
            "82.1 (DC-Net).",
        ]
    )

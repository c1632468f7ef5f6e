"""One network that learns what several agree on: nearly their accuracy at the cost of one."""

import numpy as np

from tatparya.models.window import Window
from training.window import Plan, fit

TEACHERS = [
    Plan(layers=4, vector_rate=0.05, rare_dropout=1, epochs=7, seed=1),
    Plan(width=80, vector_rate=0.1, rare_dropout=1, dropout=0.3, epochs=7, seed=2),
    Plan(seed=3),
]
STUDENT = Plan(
    epochs=4,
    rate=0.004,
    vector_rate=0.07,
    dropout=0.04,
    feature_dropout=0.03,
    rare_dropout=1,
    fewest=7,
)
_COPIES = 3
_SWAPPED = 0.3


def distil(
    features: np.ndarray, ids: np.ndarray, lengths: np.ndarray, labels: np.ndarray
) -> Window:
    """The teachers label the corpus, and copies with words swapped for others of their tag."""
    random = np.random.default_rng(0)
    by_label, sizes = ids[labels.argsort(kind="stable")], np.bincount(labels)
    copies = [ids]
    for _ in range(_COPIES):
        others = by_label[(sizes.cumsum() - sizes)[labels] + random.integers(sizes[labels])]
        copies.append(np.where(random.random(len(ids)) < _SWAPPED, others, ids))
    examples = features, np.concatenate(copies), np.tile(lengths, len(copies))
    targets = np.zeros((len(examples[1]), len(sizes)), np.float32)
    for plan in TEACHERS:
        teacher = fit(features, ids, lengths, labels, plan)
        targets += teacher.probabilities(*examples) / len(TEACHERS)
    return fit(*examples, targets, STUDENT)

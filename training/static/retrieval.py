"""The measure of the static vectors."""

import numpy as np


def found_first(a: np.ndarray, b: np.ndarray) -> float:
    """The percentage of rows, in both directions, whose nearest on the other side is their twin."""
    similarity, twins = a @ b.T, np.arange(len(a))
    return 50 * float(sum((similarity.argmax(axis) == twins).mean() for axis in (0, 1)))

"""SRS steps 6 to 9: clusters, their intervals, the choice of features, and counting.

Intervals are two arrays, `low` and `high`, of reference vectors by features.
"""

import numpy as np


def memberships(points: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """How much each point belongs to each centre, with a fuzzifier of two."""
    nearness = 1 / np.maximum(((points[:, None] - centres) ** 2).sum(axis=2), 1e-18)
    return nearness / nearness.sum(axis=1, keepdims=True)


def fuzzy_c_means(points: np.ndarray, clusters: int) -> np.ndarray:
    """The memberships that fuzzy c-means settles on, points by clusters."""
    shares = np.random.default_rng(0).dirichlet(np.ones(clusters), len(points))
    for _ in range(300):
        weights = shares**2
        centres = weights.T @ points / weights.sum(axis=0)[:, None]
        earlier, shares = shares, memberships(points, centres)
        if np.abs(shares - earlier).max() < 1e-5:
            break
    return shares


def cluster(points: np.ndarray, classes: np.ndarray, clusters: int) -> list[np.ndarray]:
    """The positions of the points in each cluster of each class. No cluster is empty."""
    groups = []
    for label in np.unique(classes):
        rows = np.flatnonzero(classes == label)
        strongest = fuzzy_c_means(points[rows], clusters).argmax(axis=1)
        groups += [rows[strongest == at] for at in np.unique(strongest)]
    return groups


def intervals(groups: list[np.ndarray], alpha: float | None) -> tuple[np.ndarray, np.ndarray]:
    """Each group's mean ± alpha · sd or, with no alpha, the floor and ceiling of its values."""
    if alpha is None:
        return np.floor([g.min(axis=0) for g in groups]), np.ceil([g.max(axis=0) for g in groups])
    means = np.array([group.mean(axis=0) for group in groups])
    reach = alpha * np.array([group.std(axis=0) for group in groups])
    return means - reach, means + reach


def overlaps(low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """|I_i ∩ I_j| / |I_j| for each feature, with a row for each ordered pair i ≠ j."""
    i, j = np.nonzero(~np.eye(len(low), dtype=bool))
    shared = np.minimum(high[i], high[j]) - np.maximum(low[i], low[j])
    widths = high[j] - low[j]
    point_inside = (shared >= 0).astype(float)
    return np.divide(shared.clip(0), widths, out=point_inside, where=widths > 0)


def select(matrix: np.ndarray) -> np.ndarray:
    """The columns whose correlations with the columns sum to more than the mean sum, else all."""
    centred = matrix - matrix.mean(axis=0)
    lengths = np.linalg.norm(centred, axis=0)
    scaled = centred / np.where(lengths > 1e-9, lengths, np.inf)
    totals = (scaled.T @ scaled).sum(axis=0)
    above = np.flatnonzero(totals > totals.mean() + 1e-9)
    return above if len(above) else np.arange(len(totals))


def acceptance(points: np.ndarray, low: np.ndarray, high: np.ndarray) -> np.ndarray:
    """Points by reference vectors: the features inside, plus up to a half for a near centre."""
    scores = np.empty((len(points), len(low)))
    for at, (least, most) in enumerate(zip(low, high, strict=True)):
        inside = ((points >= least) & (points <= most)).sum(axis=1)
        scores[:, at] = inside + 0.5 / (1 + np.linalg.norm(points - (least + most) / 2, axis=1))
    return scores

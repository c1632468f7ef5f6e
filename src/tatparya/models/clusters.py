"""Clusters of unit vectors."""

import numpy as np

from tatparya.models.algebra import unit
from tatparya.models.runs import bag, bag_sums

_MOST_SEEDS = 1500  # Ward's method compares all pairs.
_FEW = 5
_NEIGHBOURS, _VECTORS_A_NEIGHBOUR, _AT_ONCE = 6, 16, 500


def totals(vectors: np.ndarray, groups: np.ndarray, count: int) -> np.ndarray:
    """The sum of each group's vectors."""
    return bag(groups[:, None], count).T @ vectors


def smoothed(vectors: np.ndarray) -> np.ndarray:
    """Each vector moved twice towards its nearest neighbours, which draws groups together."""
    count = min(_NEIGHBOURS, len(vectors) // _VECTORS_A_NEIGHBOUR)
    if not count:
        return vectors
    near = np.empty((len(vectors), count + 1), np.int64)  # itself too
    for start in range(0, len(vectors), _AT_ONCE):
        cosines = vectors[start : start + _AT_ONCE] @ vectors.T
        for rank in range(count + 1):
            near[start : start + _AT_ONCE, rank] = best = cosines.argmax(axis=1)
            cosines[np.arange(len(best)), best] = -np.inf
    for _ in range(2):
        vectors = unit(vectors + 2 * bag_sums(near[:, 1:], vectors) / count)
    return vectors


def natural_groups(vectors: np.ndarray, most: int, alike: float) -> np.ndarray:
    """Split finely, then join groups while two have mean directions with a cosine over `alike`.

    Of the groups left, the largest `most` take all the vectors. Groups of one count only
    where few vectors have company.
    """
    from scipy.cluster.hierarchy import fcluster, linkage

    seeds, groups = vectors[:_MOST_SEEDS], np.arange(len(vectors))
    if len(vectors) > 2 * most:
        fine = fcluster(linkage(seeds, "ward"), 2 * most, "maxclust") - 1
        groups = _nearest(vectors, totals(seeds, fine, fine.max() + 1))
    sums, sizes = totals(vectors, groups, groups.max() + 1), np.bincount(groups)
    while True:
        cosines = np.triu(unit(sums) @ unit(sums).T, 1)
        kept, joined = np.unravel_index(cosines.argmax(), cosines.shape)
        if cosines[kept, joined] <= alike:
            break
        for each in (sums, sizes):
            each[kept] += each[joined]
            each[joined] = 0
    if sizes[sizes > 1].sum() > max(len(vectors) / 2, _FEW):
        sizes[sizes == 1] = 0
    largest = np.argsort(-sizes, kind="stable")[: min(most, np.count_nonzero(sizes))]
    return _nearest(vectors, sums[largest])


def _nearest(vectors: np.ndarray, centres: np.ndarray) -> np.ndarray:
    """Each vector's group, by the centre of the nearest direction. No group is empty."""
    return np.unique((vectors @ unit(centres).T).argmax(axis=1), return_inverse=True)[1]

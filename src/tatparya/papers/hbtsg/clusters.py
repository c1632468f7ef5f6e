"""k-means on the blocks, and the blocks that match inside a cluster or across close ones."""

from collections.abc import Iterator

import numpy as np
from sklearn.cluster import KMeans

from tatparya.models.algebra import unit

# Clusters are close if they are among each other's nearest, or their centres are this near.
_NEAREST, _MOST_CLOSE, _CLOSE = 2, 8, 0.5
_MATCHES = 32  # the most that are kept for a block
_AT_ONCE = 1024
_SAMPLE = 20_000


def k_means(vectors: np.ndarray, clusters: int, tries: int = 1) -> tuple[np.ndarray, np.ndarray]:
    """Each vector's cluster, and the centres at length one. The vectors' order has no effect."""
    distinct = np.unique(vectors, axis=0)
    sample = distinct[:: -(-len(distinct) // _SAMPLE)]
    fitted = KMeans(min(clusters, len(sample)), n_init=tries, random_state=0).fit(sample)
    return fitted.predict(vectors), unit(fitted.cluster_centers_)


def close_clusters(centres: np.ndarray) -> np.ndarray:
    """Clusters x clusters: are they close, by cosine distance? Each is close to itself."""
    distances = 1 - centres @ centres.T
    np.fill_diagonal(distances, -1)
    ranks = distances.argsort(axis=1).argsort(axis=1)
    close = (ranks <= _NEAREST) | ((ranks <= _MOST_CLOSE) & (distances <= _CLOSE))
    return close | close.T


def matches(
    vectors: np.ndarray, rows: np.ndarray, alike: float, old: np.ndarray | None = None
) -> Iterator[tuple[int, int, float]]:
    """Blocks of different rows whose cosine is at least `alike`, and that cosine.

    If `old` marks some blocks, the first of a match is new and the second old.
    """
    if len(vectors) < 2:
        return
    labels, centres = k_means(vectors, max(round((len(vectors) / 2) ** 0.5), 1))
    asking, answering = (np.ones((2, len(rows)), bool)) if old is None else (~old, old)
    for cluster, close in enumerate(close_clusters(centres)):
        members = np.flatnonzero((labels == cluster) & asking)
        others = np.flatnonzero(close[labels] & answering)
        near = vectors[others].T
        for start in range(0, len(members), _AT_ONCE):
            some = members[start : start + _AT_ONCE]
            cosines = (vectors[some] @ near) * (rows[some, None] != rows[others])
            for block, line in zip(some.tolist(), cosines, strict=True):
                hits = np.flatnonzero(line >= alike)
                for at in hits[np.argsort(-line[hits], kind="stable")[:_MATCHES]]:
                    yield block, int(others[at]), min(float(line[at]), 1.0)

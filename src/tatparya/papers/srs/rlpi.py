"""SRS step 5: regularised locality preserving indexing (Cai, He, Zhang and Han, CIKM 2007)."""

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, eigsh

from tatparya.tasks.topics.learning import solve

_CELLS_AT_ONCE = 4_000_000
_DENSE_UP_TO = 200
# A faint link between all documents keeps strays from taking the leading eigenvectors.
_FAINT = 0.01


def neighbour_graph(documents: csr_array, neighbours: int) -> csr_array:
    """The cosine of two documents where either is among the other's nearest, else zero."""
    count = documents.shape[0]
    neighbours = min(neighbours, count - 1)
    transposed = documents.T.tocsr()
    step = max(1, _CELLS_AT_ONCE // count)
    nearest, cosines = [], []
    for start in range(0, count, step):
        block = (documents[start : start + step] @ transposed).toarray()
        np.fill_diagonal(block[:, start:], 0)
        nearest.append(np.argpartition(-block, neighbours - 1, axis=1)[:, :neighbours].copy())
        cosines.append(np.take_along_axis(block, nearest[-1], axis=1).clip(0))
    cells = np.repeat(np.arange(count), neighbours), np.concatenate(nearest).ravel()
    graph = csr_array((np.concatenate(cosines).ravel(), cells), (count, count), dtype=np.float64)
    return graph.maximum(graph.T)


def responses(
    graph: csr_array, classes: np.ndarray, supervision: float, dimensions: int
) -> np.ndarray:
    """The leading non-trivial solutions of `W y = λ D y`, each with a mean square of one.

    `W` mixes the graph with links of `1 / size` within each class, which are never written out.
    """
    count = len(classes)
    dimensions = min(dimensions, count - 1)
    members = csr_array((np.ones(count), (np.arange(count), classes)))
    shares = members / np.bincount(classes)[classes, None]
    near = graph * ((1 - supervision) * count / max(graph.sum(), 1e-12))

    def linked(y: np.ndarray) -> np.ndarray:
        return near @ y + supervision * (members @ (shares.T @ y)) + _FAINT * y.mean(axis=0)

    roots = np.sqrt(linked(np.ones((count, 1))))
    trivial = roots / np.linalg.norm(roots)

    def symmetric(z: np.ndarray) -> np.ndarray:
        """D^-1/2 W D^-1/2, with the constant solution moved below all others."""
        z = z.reshape(count, -1)
        return linked(z / roots) / roots - 3 * trivial @ (trivial.T @ z)

    if count <= _DENSE_UP_TO:
        values, vectors = np.linalg.eigh(symmetric(np.eye(count)))
    else:
        operator = LinearOperator((count, count), symmetric, dtype=np.float64)
        values, vectors = eigsh(operator, dimensions, which="LA", ncv=64, tol=1e-6, rng=0)
    found = vectors[:, np.argsort(-values)[:dimensions]] / roots
    signs = np.sign(found[np.abs(found).argmax(axis=0), np.arange(dimensions)])
    return found * signs / np.sqrt((found**2).mean(axis=0))


def projection(documents: csr_array, targets: np.ndarray, ridge: float) -> np.ndarray:
    """Terms by dimensions: the ridge regression of each response on the documents."""
    transposed = documents.T.tocsr()
    dual = solve(lambda a: documents @ (transposed @ a) + ridge * a, targets.astype(np.float32))
    return transposed @ dual

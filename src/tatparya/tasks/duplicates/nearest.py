"""Each vector's nearest neighbours, in linear time: a search of the nearest k-means cells.

Vectors and centres are small whole numbers, so every product is exact on any machine.
"""

from collections.abc import Iterator

import numpy as np

from tatparya.models.algebra import unit
from tatparya.models.runs import sums
from tatparya.tasks.duplicates.sketches import VECTOR_LENGTH

_CELL, _LARGEST_CELL, _MOST_CELLS = 320, 4000, 4096
_FEWEST_PROBES = 3
_PRODUCTS = 60_000_000  # Up to this many, the search is exhaustive.
_BLOCK = 1_000_000
_SAMPLE_A_CELL, _ROUNDS = 24, 2


def nearest(
    queries: np.ndarray, stored: np.ndarray, most: int, floor: float
) -> tuple[np.ndarray, np.ndarray]:
    """Rows of `queries` and of `stored` whose cosine is at least `floor`: `most` from each cell."""
    found = [np.zeros((2, 0), np.int64)]
    for asking, held in _cells(queries, stored) if len(queries) and len(stored) else ():
        for start, products in _products(queries, asking, stored[held]):
            rows = asking[start : start + len(products)]
            if queries is stored:
                places = np.searchsorted(held, rows).clip(max=len(held) - 1)
                own = np.flatnonzero(held[places] == rows)
                products[own, places[own]] = -np.inf
            at, columns = _best(products, most, floor * VECTOR_LENGTH**2)
            found.append(np.stack([rows[at], held[columns]]))
    first, second = np.concatenate(found, axis=1)
    return first, second


def cosines(vectors: np.ndarray, a: np.ndarray, others: np.ndarray, b: np.ndarray) -> np.ndarray:
    """Of the rows `a` of `vectors` with the rows `b` of `others`."""
    found = np.zeros(len(a), np.float32)
    for start in range(0, len(a), 4096):
        part = slice(start, start + 4096)
        found[part] = np.vecdot(
            vectors[a[part]].astype(np.float32), others[b[part]].astype(np.float32)
        )
    return found / VECTOR_LENGTH**2


def _products(
    vectors: np.ndarray, rows: np.ndarray, others: np.ndarray
) -> Iterator[tuple[int, np.ndarray]]:
    right, step = others.astype(np.float32).T, max(_BLOCK // max(len(others), 256), 64)
    for start in range(0, len(rows), step):
        yield start, vectors[rows[start : start + step]].astype(np.float32) @ right


def _best(products: np.ndarray, most: int, floor: float) -> tuple[np.ndarray, np.ndarray]:
    """The places of each row's few largest products above the floor, the largest first."""
    rows, found = np.arange(len(products)), []
    for _ in range(most):
        columns = products.argmax(axis=1)
        high = products[np.arange(len(rows)), columns] >= floor
        if not high.all():
            products, rows, columns = products[high], rows[high], columns[high]
        found.append(np.stack([rows, columns]))
        products[np.arange(len(rows)), columns] = -np.inf
    at, columns = np.concatenate(found, axis=1)
    return at, columns


def _nearest_cells(vectors: np.ndarray, centres: np.ndarray, count: int) -> np.ndarray:
    blocks = _products(vectors, np.arange(len(vectors)), centres)
    return np.concatenate([_best(p, count, -np.inf)[1].reshape(count, -1).T for _, p in blocks])


def _centres(vectors: np.ndarray, count: int) -> np.ndarray:
    sample = vectors[:: max(len(vectors) // (count * _SAMPLE_A_CELL), 1)]
    centres = sample[:: len(sample) // count][:count]
    for _ in range(_ROUNDS):
        order, starts = _sorted(_nearest_cells(sample, centres, 1), count)
        centres = np.rint(unit(sums(order, starts, sample.astype(np.float32))) * VECTOR_LENGTH)
    return centres


def _sorted(cells: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The rows that name each cell, in order of cell, and where each cell's begin."""
    order = np.argsort(cells.ravel().astype(np.int16), kind="stable")
    return order // cells.shape[1], np.searchsorted(cells.ravel()[order], np.arange(count + 1))


def _cells(queries: np.ndarray, stored: np.ndarray) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """Rising rows of `queries`, and the rising rows of `stored` to compare them with."""
    count = min(len(stored) // _CELL, _MOST_CELLS)
    probes = max(_PRODUCTS // (len(queries) * _CELL), _FEWEST_PROBES)
    if probes >= count:
        yield np.arange(len(queries)), np.arange(len(stored))
        return
    centres = _centres(stored, count)
    probed = _nearest_cells(queries, centres, probes)
    homes = probed[:, :1] if queries is stored else _nearest_cells(stored, centres, 1)
    (askers, asked_from), (members, held_from) = _sorted(probed, count), _sorted(homes, count)
    for cell in range(count):
        asking = askers[asked_from[cell] : asked_from[cell + 1]]
        held = members[held_from[cell] : held_from[cell + 1]]
        if len(held) > _LARGEST_CELL and len(asking):
            yield from _slices(queries, asking, stored, held)
        elif len(held):
            yield asking, held


def _slices(
    queries: np.ndarray, asking: np.ndarray, stored: np.ndarray, held: np.ndarray
) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """An overfull cell, such as a flood of one template, cut across one direction."""
    direction = stored[held[:1]].astype(np.int16) - stored[held[-1:]]
    asked_at, held_at = (
        np.concatenate([products[:, 0] for _, products in _products(vectors, rows, direction)])
        for vectors, rows in ((queries, asking), (stored, held))
    )
    asked_order, held_order = (
        np.argsort(asked_at, kind="stable"),
        np.argsort(held_at, kind="stable"),
    )
    cuts = np.arange(_CELL, len(held), _CELL)
    asked_cuts = np.searchsorted(asked_at[asked_order], held_at[held_order[cuts]])
    parts = np.split(asking[asked_order], asked_cuts), np.split(held[held_order], cuts)
    return zip(*(map(np.sort, part) for part in parts), strict=True)

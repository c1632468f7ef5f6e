"""Semantic symbolic representation and selection (SRS).

Rangan, Harish and Roopa, IJ-AI 14(4), 2025, doi:10.11591/ijai.v14.i4.pp3354-3365.
docs/topics.md lists the gaps that this implementation fills.
"""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.linalg import LinearOperator, eigsh

from tatparya.errors import TatparyaError
from tatparya.models.folder import pack_words, unpack_words
from tatparya.tasks.topics.learning import calibrate, deal, fingerprints, solve
from tatparya.text.tokens import Batch

WEIGHTINGS = ("tf", "tf-idf", "pe-tf-idf")
_BASE = 10_000
_STOPPED, _UNSEEN = -2, -1
_CELLS_AT_ONCE = 4_000_000
_DENSE_UP_TO = 200
# A faint link between all documents keeps strays from taking the leading eigenvectors.
_FAINT = 0.01
# The neighbourhood graph compares all pairs of documents, and selection all pairs of clusters.
MOST_DOCUMENTS = 50_000
MOST_CLASSES = 200
_ALPHAS = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 12, 20, 50)
_FEWEST_HELD = 4
_NEIGHBOURS = 7
_SUPERVISION = 0.9
_RIDGE = 1.0
_STOP_SHARE = 0.5


# Steps 1 to 4: terms, their numbers, and their weights in a document.


def term_number(term: str) -> int:
    """The term's UTF-16 bytes, byte-order mark first, read little-endian."""
    return int.from_bytes(f"\ufeff{term}".encode("utf-16-le"), "little")


def positional_encoding(count: int, depth: int = 64) -> np.ndarray:
    """PE(k) for the first `count` positions, averaged over the `depth / 2` frequencies."""
    total = np.zeros(count)
    for i in range(depth // 2):
        angles = np.arange(count) / _BASE ** (2 * i / depth)
        total += np.sin(angles) + np.cos(angles)
    return total / (depth // 2)


@dataclass(frozen=True)
class TermWeights:
    """The training documents' terms, in the order of their numbers."""

    words: list[str]
    stop_words: list[str]
    idf: np.ndarray
    weighting: str

    @classmethod
    def learn(cls, batch: Batch, weighting: str, stop_share: float) -> "TermWeights":
        """A word is a stop word if more than `stop_share` of the documents have it."""
        width = max(len(batch.keys), 1)
        documents = np.bincount(np.unique(batch.rows * width + batch.ids) % width)
        common = documents > max(stop_share * len(batch), 1)
        kept = sorted(
            np.flatnonzero(batch.is_word & ~common), key=lambda at: term_number(batch.key_list[at])
        )
        stopped = sorted(batch.key_list[at] for at in np.flatnonzero(batch.is_word & common))
        idf = np.log(len(batch) / documents[kept]).astype(np.float32)
        return cls([batch.key_list[at] for at in kept], stopped, idf, weighting)

    @cached_property
    def _columns(self) -> dict[int, int]:
        stopped = dict.fromkeys(map(term_number, self.stop_words), _STOPPED)
        return stopped | {term_number(word): at for at, word in enumerate(self.words)}

    def weights(self, batch: Batch) -> csr_array:
        """Documents by terms. A term unseen in training has no column, but holds its position."""
        of_key = np.array([self._columns.get(term_number(k), _UNSEEN) for k in batch.key_list], int)
        of_key[~batch.is_word] = _STOPPED
        is_term = of_key[batch.ids] != _STOPPED
        rows, columns = batch.rows[is_term], of_key[batch.ids[is_term]]
        positions = np.arange(len(rows)) - np.searchsorted(rows, np.arange(len(batch)))[rows]
        seen = columns != _UNSEEN
        width = len(self.words)
        cells, cell_of, counts = np.unique(
            rows[seen] * width + columns[seen], return_inverse=True, return_counts=True
        )
        rows, columns = np.divmod(cells, width)
        values = counts * (1.0 if self.weighting == "tf" else self.idf[columns])
        if self.weighting == "pe-tf-idf":
            encoded = positional_encoding(positions.max(initial=0) + 1)[positions[seen]]
            values += np.bincount(cell_of, encoded) / counts
        starts = np.searchsorted(rows, np.arange(len(batch) + 1))
        parts = values.astype(np.float32), columns.astype(np.int32), starts.astype(np.int32)
        return csr_array(parts, (len(batch), width))

    def vectors(self, batch: Batch) -> csr_array:
        return unit_rows(self.weights(batch))


def unit_rows(weights: csr_array) -> csr_array:
    """Scale each document, in place, to length one."""
    lengths = np.sqrt((weights * weights).sum(axis=1))
    weights.data /= np.repeat(np.maximum(lengths, 1e-12), np.diff(weights.indptr))
    return weights


# Step 5: regularised locality preserving indexing (Cai, He, Zhang and Han, CIKM 2007).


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


def fit_projection(documents: csr_array, targets: np.ndarray, ridge: float) -> np.ndarray:
    """TermWeights by dimensions: the ridge regression of each response on the documents."""
    transposed = documents.T.tocsr()
    dual = solve(lambda a: documents @ (transposed @ a) + ridge * a, targets.astype(np.float32))
    return transposed @ dual


# Steps 6 to 9: clusters, their intervals, the choice of features, and counting.
# Intervals are two arrays, `low` and `high`, of reference vectors by features.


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


def select_features(matrix: np.ndarray) -> np.ndarray:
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


# The classifier.


@dataclass(frozen=True)
class SrsSettings:
    weighting: str = "pe-tf-idf"
    clusters: int = 3
    dimensions: int | None = None
    intervals: str = "spread"
    select: bool | None = None

    def __post_init__(self) -> None:
        allowed: dict[str, Any] = {
            "weighting": WEIGHTINGS,
            "clusters": range(1, 5),
            "dimensions": (None, *range(1, 16)),
            "intervals": ("spread", "range"),
        }
        for name, choices in allowed.items():
            if (given := getattr(self, name)) not in choices:
                listed = ", ".join(map(str, choices))
                raise TatparyaError(f"SRS takes {name} from {listed}, not {given!r}")


class Interval(NamedTuple):
    """One feature of a document beside the interval of the cluster that won."""

    cluster: int
    feature: int
    value: float
    low: float
    high: float
    inside: bool


class Symbols(NamedTuple):
    """The reference vectors: the class of each, and its intervals on the features kept."""

    owners: np.ndarray
    features: np.ndarray
    low: np.ndarray
    high: np.ndarray

    def class_scores(self, points: np.ndarray) -> np.ndarray:
        accepted = acceptance(points[:, self.features], self.low, self.high)
        return np.maximum.reduceat(accepted, np.unique(self.owners, return_index=True)[1], axis=1)


@dataclass(frozen=True)
class Srs:
    terms: TermWeights
    projection: np.ndarray
    symbols: Symbols
    sharpness: float

    def points(self, batch: Batch) -> np.ndarray:
        return self.terms.vectors(batch) @ self.projection

    def scores(self, batch: Batch) -> np.ndarray:
        return self.sharpness * self.symbols.class_scores(self.points(batch))

    def evidence(self, batch: Batch, chosen: np.ndarray) -> list[list[Interval]]:
        owners, features, low, high = self.symbols
        points = self.points(batch)[:, features]
        accepted = np.where(owners == chosen[:, None], acceptance(points, low, high), -1)
        return [
            [
                Interval(int(at - np.searchsorted(owners, owners[at])), k, x, a, b, a <= x <= b)
                for k, x, a, b in zip(
                    features.tolist(), point, low[at].tolist(), high[at].tolist(), strict=True
                )
            ]
            for point, at in zip(points.tolist(), accepted.argmax(axis=1), strict=True)
        ]

    def stored(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        arrays = {
            "words": pack_words(self.terms.words),
            "stop_words": pack_words(self.terms.stop_words),
            "idf": self.terms.idf,
            "projection": self.projection,
        }
        settings = {"weighting": self.terms.weighting, "sharpness": self.sharpness}
        return settings, arrays | self.symbols._asdict()


def restore(settings: dict[str, Any], arrays: dict[str, np.ndarray]) -> Srs:
    words, stop_words = unpack_words(arrays["words"]), unpack_words(arrays["stop_words"])
    terms = TermWeights(words, stop_words, arrays["idf"], settings["weighting"])
    references = Symbols(*(arrays[name] for name in Symbols._fields))
    return Srs(terms, arrays["projection"], references, settings["sharpness"])


def learn(batch: Batch, classes: np.ndarray, settings: SrsSettings) -> Srs:
    """Make the open choices and calibrate on a held-out fifth, then learn from all."""
    if len(batch) > MOST_DOCUMENTS or classes.max() >= MOST_CLASSES:
        raise TatparyaError(
            f"SRS learns from at most {MOST_DOCUMENTS:,} texts in {MOST_CLASSES} classes: "
            "use the default method"
        )

    held = deal(classes, batch.shared(fingerprints), 5) == 0
    held &= np.isin(classes, classes[~held])
    terms = TermWeights.learn(batch, settings.weighting, _STOP_SHARE)
    if not terms.words:
        raise TatparyaError("SRS found no terms: the texts hold only numbers, marks and stop words")
    documents = terms.vectors(batch)
    graph = neighbour_graph(documents, _NEIGHBOURS)
    dimensions = settings.dimensions or min(int(classes.max()), 15)

    def reduce(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
        """Steps 5 and 6 on some documents: the projection, their points and their clusters."""
        targets = responses(graph[rows][:, rows], classes[rows], _SUPERVISION, dimensions)
        projection = fit_projection(documents[rows], targets, _RIDGE)
        points = (documents[rows] @ projection).astype(np.float64)
        return projection, points, cluster(points, classes[rows], settings.clusters)

    # Among equals the first wins: feature selection, and the widest intervals.
    selections = (True, False) if settings.select is None else (settings.select,)
    alphas: tuple[float | None, ...] = _ALPHAS if settings.intervals == "spread" else (None,)
    choices = list(product(selections, reversed(alphas)))
    best, sharpness = choices[0], 10.0
    if held.sum() >= _FEWEST_HELD:
        projection, points, groups = reduce(~held)
        known = documents[~held].sum(axis=0) != 0
        unseen = unit_rows(documents[held][:, known]) @ projection[known]
        scores = {
            each: fit_symbols(points, classes[~held], groups, *each).class_scores(unseen)
            for each in choices
        }
        best = max(choices, key=lambda each: (scores[each].argmax(axis=1) == classes[held]).sum())
        sharpness = float(calibrate(scores[best][None], classes[held], [sharpness])[0])
    projection, points, groups = reduce(np.ones(len(batch), bool))
    return Srs(terms, projection, fit_symbols(points, classes, groups, *best), sharpness)


def fit_symbols(
    points: np.ndarray,
    classes: np.ndarray,
    groups: list[np.ndarray],
    select: bool,
    alpha: float | None,
) -> Symbols:
    """Steps 7 and 8."""
    low, high = intervals([points[rows] for rows in groups], alpha)
    kept = np.arange(points.shape[1])
    if select:
        kept = select_features(overlaps(low, high))
    return Symbols(classes[[rows[0] for rows in groups]], kept, low[:, kept], high[:, kept])

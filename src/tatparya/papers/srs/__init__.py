"""Semantic symbolic representation and selection (SRS).

Rangan, Harish and Roopa, IJ-AI 14(4), 2025, doi:10.11591/ijai.v14.i4.pp3354-3365.
docs/topics.md lists the gaps that this implementation fills.
"""

from dataclasses import dataclass
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.models.folder import pack_words, unpack_words
from tatparya.papers.srs import symbols
from tatparya.papers.srs.terms import WEIGHTINGS, Terms, unit_rows
from tatparya.tasks.topics.learning import calibrate, deal, fingerprints
from tatparya.text.tokens import Batch

# The neighbourhood graph compares all pairs of documents, and selection all pairs of clusters.
MOST_DOCUMENTS = 50_000
MOST_CLASSES = 200
_ALPHAS = (0.5, 1, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 12, 20, 50)
_FEWEST_HELD = 4
_NEIGHBOURS = 7
_SUPERVISION = 0.9
_RIDGE = 1.0
_STOP_SHARE = 0.5


@dataclass(frozen=True)
class Settings:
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
        accepted = symbols.acceptance(points[:, self.features], self.low, self.high)
        return np.maximum.reduceat(accepted, np.unique(self.owners, return_index=True)[1], axis=1)


@dataclass(frozen=True)
class Srs:
    terms: Terms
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
        accepted = np.where(owners == chosen[:, None], symbols.acceptance(points, low, high), -1)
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
    terms = Terms(words, stop_words, arrays["idf"], settings["weighting"])
    references = Symbols(*(arrays[name] for name in Symbols._fields))
    return Srs(terms, arrays["projection"], references, settings["sharpness"])


def learn(batch: Batch, classes: np.ndarray, settings: Settings) -> Srs:
    """Make the open choices and calibrate on a held-out fifth, then learn from all."""
    if len(batch) > MOST_DOCUMENTS or classes.max() >= MOST_CLASSES:
        raise TatparyaError(
            f"SRS learns from at most {MOST_DOCUMENTS:,} texts in {MOST_CLASSES} classes: "
            "use the default method"
        )
    from tatparya.papers.srs import rlpi

    held = deal(classes, batch.shared(fingerprints), 5) == 0
    held &= np.isin(classes, classes[~held])
    terms = Terms.learn(batch, settings.weighting, _STOP_SHARE)
    if not terms.words:
        raise TatparyaError("SRS found no terms: the texts hold only numbers, marks and stop words")
    documents = terms.vectors(batch)
    graph = rlpi.neighbour_graph(documents, _NEIGHBOURS)
    dimensions = settings.dimensions or min(int(classes.max()), 15)

    def reduce(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, list[np.ndarray]]:
        """Steps 5 and 6 on some documents: the projection, their points and their clusters."""
        targets = rlpi.responses(graph[rows][:, rows], classes[rows], _SUPERVISION, dimensions)
        projection = rlpi.projection(documents[rows], targets, _RIDGE)
        points = (documents[rows] @ projection).astype(np.float64)
        return projection, points, symbols.cluster(points, classes[rows], settings.clusters)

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
            each: describe(points, classes[~held], groups, *each).class_scores(unseen)
            for each in choices
        }
        best = max(choices, key=lambda each: (scores[each].argmax(axis=1) == classes[held]).sum())
        sharpness = float(calibrate(scores[best][None], classes[held], [sharpness])[0])
    projection, points, groups = reduce(np.ones(len(batch), bool))
    return Srs(terms, projection, describe(points, classes, groups, *best), sharpness)


def describe(
    points: np.ndarray,
    classes: np.ndarray,
    groups: list[np.ndarray],
    select: bool,
    alpha: float | None,
) -> Symbols:
    """Steps 7 and 8."""
    low, high = symbols.intervals([points[rows] for rows in groups], alpha)
    kept = np.arange(points.shape[1])
    if select:
        kept = symbols.select(symbols.overlaps(low, high))
    return Symbols(classes[[rows[0] for rows in groups]], kept, low[:, kept], high[:, kept])

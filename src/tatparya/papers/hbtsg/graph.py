"""A block's word graph: its nouns, joined where they meet and where they mean alike."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tatparya.models.algebra import unit
from tatparya.tasks.keywords.blocks import Reader, unit_states
from tatparya.tasks.keywords.units import is_content, units
from tatparya.text.tokens import Batch

_NOUN = 0.5


@dataclass(frozen=True)
class Edges:
    """An edge weighs `meeting * m / (m + 1) + meaning * c`, for `m` meetings and a cosine `c`."""

    window: int = 4  # words meet within this many, not counting stop words and marks
    meeting: float = 0.1
    meaning: float = 0.1
    least_cosine: float = 0.7  # below it, `c` is zero


@dataclass
class WordGraph:
    """A node stands for the nouns of a block that have one stem."""

    tokens: slice
    units: np.ndarray  # the block's nouns
    nodes: np.ndarray  # the node of each
    vectors: np.ndarray  # for each node, the mean of its nouns' vectors, of length one
    weights: np.ndarray  # nodes x nodes

    @property
    def scores(self) -> np.ndarray:
        """The sum of each node's edge weights, as a share of the largest."""
        totals = self.weights.sum(axis=1) + 1e-6
        return totals / totals.max(initial=0)

    @property
    def features(self) -> np.ndarray:
        return np.column_stack([self.vectors, self.scores])

    @property
    def normalised(self) -> np.ndarray:
        """D^-1/2 (A + I) D^-1/2, where D holds the degrees of A + I."""
        looped = self.weights + np.eye(len(self.weights), dtype=np.float32)
        scale = looped.sum(axis=1) ** -0.5
        return scale[:, None] * looped * scale


def edge_weights(
    places: np.ndarray, nodes: np.ndarray, vectors: np.ndarray, edges: Edges
) -> np.ndarray:
    """The adjacency matrix, from each noun's place and node, and each node's unit vector."""
    meetings = np.zeros((len(vectors), len(vectors)), np.float32)
    for step in range(1, edges.window):
        near = places[step:] - places[:-step] < edges.window
        np.add.at(meetings, (nodes[:-step][near], nodes[step:][near]), 1)
    meetings += meetings.T
    cosines = vectors @ vectors.T
    weights = edges.meeting * meetings / (meetings + 1)
    weights += edges.meaning * cosines * (cosines >= edges.least_cosine)
    np.fill_diagonal(weights, 0)
    return weights


def graphs(
    batch: Batch, edges: Edges, centre: np.ndarray, shifts: np.ndarray, reader: Reader | None
) -> Iterator[WordGraph]:
    """A graph for each block. `centre` is the mean of all word vectors. There must be tokens."""
    found = batch.shared(units)
    places = batch.shared(is_content).cumsum()[found.last]
    for tokens, own, states in unit_states(batch, shifts, reader):
        nouns = np.flatnonzero(found.noun[own] >= _NOUN)
        which = own.start + nouns
        stems, nodes = np.unique(found.stems[which], return_inverse=True)
        vectors = np.zeros((len(stems), len(centre)), np.float32)
        np.add.at(vectors, nodes, states[nouns] - centre)
        vectors = unit(vectors)
        yield WordGraph(
            tokens, which, nodes, vectors, edge_weights(places[which], nodes, vectors, edges)
        )

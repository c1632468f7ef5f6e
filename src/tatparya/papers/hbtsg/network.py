"""The two-layer graph convolutional network that labels a graph's nodes as keywords or not."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np

from tatparya.models.algebra import softmax
from tatparya.models.folder import SHIPPED, Model
from tatparya.papers.hbtsg.graph import Edges, WordGraph, graphs
from tatparya.tasks.keywords.blocks import Reader
from tatparya.text.tokens import Batch

KIND = "hbtsg"


@dataclass(frozen=True)
class GraphNetwork:
    first: np.ndarray  # W0
    second: np.ndarray  # W1
    centre: np.ndarray
    shifts: np.ndarray
    edges: Edges
    alike: float  # the cosine from which two blocks match
    reader: Reader | None = None

    @classmethod
    def of(cls, model: Model, reader: Reader | None = None) -> "GraphNetwork":
        arrays = {name: array.astype(np.float32) for name, array in model.arrays.items()}
        edges = Edges(**model.settings["edges"])
        return cls(**arrays, edges=edges, alike=model.settings["alike"], reader=reader)

    def probabilities(self, graph: WordGraph) -> np.ndarray:
        """The keyword column of softmax(Â relu(Â X W0) W1)."""
        mixing = graph.normalised
        hidden = np.maximum(mixing @ (graph.features @ self.first), 0)
        return softmax(mixing @ (hidden @ self.second))[:, 1]

    def graphs(self, batch: Batch) -> Iterator[WordGraph]:
        return graphs(batch, self.edges, self.centre, self.shifts, self.reader)

    def labelled(self, batch: Batch) -> Iterator[tuple[WordGraph, np.ndarray]]:
        """Each block that has a noun, and its nodes' probabilities: zero for a non-keyword.

        A block's likeliest node is always one.
        """
        if not batch.is_word.any():
            return
        for graph in self.graphs(batch):
            if len(graph.units):
                probabilities = self.probabilities(graph).clip(1e-4)
                yield graph, probabilities * (probabilities >= min(0.5, probabilities.max()))


@cache
def shipped() -> GraphNetwork:
    return GraphNetwork.of(Model.load(SHIPPED / KIND, KIND))

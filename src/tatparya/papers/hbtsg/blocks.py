"""Each block of some texts as one vector: the mean of its keywords' vectors, weighted by score."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tatparya.models.algebra import unit
from tatparya.papers.hbtsg.network import Network
from tatparya.text.tokens import batches


@dataclass
class Blocks:
    """Those that have a noun, in order."""

    rows: np.ndarray
    starts: np.ndarray  # in characters
    ends: np.ndarray
    vectors: np.ndarray  # of length one

    @classmethod
    def of(cls, texts: Sequence[str], network: Network) -> "Blocks":
        places, vectors, done = [], [], 0
        for batch in batches(texts):
            starts, ends = batch.tokens.offsets()
            for graph, chances in network.labelled(batch):
                first, last = graph.tokens.start, graph.tokens.stop - 1
                places.append((done + batch.rows[first], starts[first], ends[last]))
                vectors.append(unit((graph.scores * (chances > 0)) @ graph.vectors))
            done += len(batch)
        rows, starts, ends = np.array(places, np.int64).reshape(-1, 3).T
        return cls(rows, starts, ends, np.array(vectors).reshape(-1, len(network.centre)))

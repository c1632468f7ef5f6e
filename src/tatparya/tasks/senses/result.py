"""What a word was found to mean, and why."""

from dataclasses import dataclass, field
from typing import NamedTuple

from tatparya.notebook.results import Shown
from tatparya.text.tokens import Span
from tatparya.wordnet.contents import Synset, SynsetId


class Vertex(NamedTuple):
    """A sense of a word, or with no synset a context word as a whole."""

    word: Span
    synset: Synset | None
    score: float


class Graph(NamedTuple):
    """The target's senses are the first vertices. An edge is two positions and a weight."""

    vertices: list[Vertex]
    edges: list[tuple[int, int, float]]


@dataclass(frozen=True)
class Sense(Shown):
    """A word's sense. For a word that the inventory lacks it is false, and `synset` is None.

    `scores` has each candidate's id, best first; `evidence` has the context words that decided.
    """

    text: str
    start: int
    end: int
    synset: Synset | None = None
    scores: dict[SynsetId, float] = field(default_factory=dict)
    evidence: tuple[Span, ...] = ()
    inventory: str | None = None
    graph: Graph = field(default_factory=lambda: Graph([], []), repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.synset is not None

    def alternatives(self) -> list[Synset]:
        """The candidates' synsets, in the order of `scores`."""
        synsets = {
            vertex.synset.id: vertex.synset for vertex in self.graph.vertices if vertex.synset
        }
        return [synsets[name] for name in self.scores]


def decided(graph: Graph, senses: int, evidence: tuple[Span, ...], inventory: str) -> Sense:
    """The best of the graph's first `senses` vertices. A tie goes to the earliest."""
    ranked = sorted(graph.vertices[:senses], key=lambda vertex: -vertex.score)
    scores = {vertex.synset.id: vertex.score for vertex in ranked if vertex.synset}
    return Sense(*ranked[0].word, ranked[0].synset, scores, evidence, inventory, graph)

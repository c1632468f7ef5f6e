"""Jha, Agarwal, Abbas, Singh and Siddiqui, "Unsupervised Hindi word sense disambiguation using
graph based centrality measures", IJ-AI 13(4), 2024, doi:10.11591/ijai.v13.i4.pp4957-4964.

The senses of a word and of the nouns around it form a graph, weighted by Leacock-Chodorow
similarity. The word's most central sense wins.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.tasks.senses import WINDOW
from tatparya.tasks.senses.result import Graph, Sense, Vertex, decided
from tatparya.tasks.senses.target_words import Target, senses_at
from tatparya.wordnet.entries import NOUN
from tatparya.wordnet.net import Wordnet

DAMPING = 0.85
INDOWORDNET_DEPTH, PRINCETON_DEPTH = 12, 20
_REACH = 200  # tokens searched for nouns on each side
_CLOSE = 1e-9


def pagerank(weights: np.ndarray) -> np.ndarray:
    shares = weights / weights.sum(axis=0).clip(_CLOSE)
    return np.linalg.solve(
        np.eye(len(weights)) - DAMPING * shares, np.full(len(weights), 1 - DAMPING)
    )


def eigenvector(weights: np.ndarray) -> np.ndarray:
    return np.abs(np.linalg.eigh(weights)[1][:, -1]) * weights.any()


def closeness(weights: np.ndarray) -> np.ndarray:
    distances = _shortest(_lengths(weights))
    reached = np.isfinite(distances)
    return (reached.sum(axis=1) - 1) / distances.sum(axis=1, where=reached).clip(_CLOSE)


def betweenness(weights: np.ndarray) -> np.ndarray:
    size = len(weights)
    lengths = _lengths(weights)
    distances = _shortest(lengths)
    limit = np.where(np.isfinite(distances), distances + _CLOSE, -1)[:, None]
    # through[s, v, t]: v lies on a shortest path from s to t.
    through = distances[:, :, None] + distances <= limit
    # last[s, v, t]: some such path ends with the edge from v.
    last = (through & (lengths <= limit[:, 0]) & (weights > 0)).astype(np.float32)
    paths = longer = np.eye(size, dtype=np.float32)
    while longer.any():
        longer = np.vecmat(longer, last)
        paths = paths + longer
    counts = paths * (1 - np.eye(size))
    inverse = np.divide(1, counts, np.zeros_like(counts), where=counts > 0)
    shares = (np.matvec(through * counts, inverse) * counts).sum(axis=0)
    return shares / max((size - 1) * (size - 2), 1)


MEASURES: dict[str, Callable[[np.ndarray], np.ndarray]] = {
    measure.__name__: measure for measure in (pagerank, closeness, eigenvector, betweenness)
}


def _lengths(weights: np.ndarray) -> np.ndarray:
    return np.divide(1, weights, np.full_like(weights, np.inf), where=weights > 0)


def _shortest(lengths: np.ndarray) -> np.ndarray:
    distances = lengths.copy()
    np.fill_diagonal(distances, 0)
    for via in range(len(distances)):
        np.minimum(distances, distances[:, via, None] + distances[via], out=distances)
    return distances


@lru_cache(2**15)
def _ancestors(wordnet: Wordnet, synset: int) -> dict[int, int]:
    """The fewest steps up to each ancestor, and none to the synset itself. Cycles are safe."""
    uppers, starts = wordnet.hypernyms.indices, wordnet.hypernyms.indptr
    steps, queue = {synset: 0}, [synset]
    for lower in queue:
        for upper in uppers[starts[lower] : starts[lower + 1]].tolist():
            if upper not in steps:
                steps[upper] = steps[lower] + 1
                queue.append(upper)
    return steps


def similarities(wordnet: Wordnet, words: Sequence[Sequence[int]]) -> np.ndarray:
    """Edge weights between the synsets of different words; zero where there is no edge."""
    above = [_ancestors(wordnet, synset) for synsets in words for synset in synsets]
    columns: dict[int, int] = {}
    places = [columns.setdefault(upper, len(columns)) for steps in above for upper in steps]
    heights = np.full((len(columns), len(above)), np.inf, np.float32)
    rows = np.repeat(np.arange(len(above)), list(map(len, above)))
    heights[places, rows] = [height for steps in above for height in steps.values()]
    shared = heights[np.bincount(places) > 1]
    nodes = (shared[:, :, None] + shared[:, None]).min(axis=0, initial=np.inf).astype(float) + 1
    owners = np.repeat(np.arange(len(words)), list(map(len, words)))
    depth = PRINCETON_DEPTH if wordnet.language == "en" else INDOWORDNET_DEPTH
    return (np.log(2 * depth) - np.log(nodes)).clip(0) * (owners[:, None] != owners)


def context(target: Target, window: int = WINDOW) -> dict[int, list[int]]:
    """The nearest nouns on each side that the wordnet has: each one's position and synsets."""
    tagged, wordnet = target.tagged, target.wordnet
    terms = tagged.terms(wordnet)

    def nouns(places: range) -> Iterator[tuple[int, list[int]]]:
        for at in places:
            if tagged.parts(at) == NOUN and tagged.words[at] not in wordnet.vocabulary.stop:
                senses = senses_at(tagged, at, wordnet)
                synsets = [s.synset for s in senses if wordnet.parts[s.synset] == NOUN]
                if synsets and (terms[at] != terms[target.first] or terms[at] < 0):
                    yield at, synsets

    before = range(target.first - 1, max(target.first - _REACH, -1), -1)
    after = range(target.last + 1, min(target.last + _REACH, len(terms)))
    return dict(sorted([*islice(nouns(before), window), *islice(nouns(after), window)]))


def decide(target: Target, method: str, window: int = WINDOW) -> Sense:
    wordnet = target.wordnet
    if not wordnet.hypernyms.nnz:
        raise TatparyaError(
            f"{method} needs is-a relations, and {wordnet.name} has none: "
            f"run `tatparya models fetch wordnet-{wordnet.language}`"
        )
    nouns = context(target, window)
    weights = similarities(wordnet, [target.synsets, *nouns.values()])
    scores = MEASURES[method](weights).round(9).tolist()
    owners = [(target.span, synset) for synset in target.synsets]
    owners += [(target.tagged.spans[at], s) for at, synsets in nouns.items() for s in synsets]
    vertices = [
        Vertex(word, wordnet.synset(synset), score)
        for (word, synset), score in zip(owners, scores, strict=True)
    ]
    ends = np.nonzero(np.triu(weights))
    edges = list(zip(ends[0].tolist(), ends[1].tolist(), weights[ends].tolist(), strict=True))
    evidence = tuple(target.tagged.spans[at] for at in nouns)
    return decided(Graph(vertices, edges), len(target.senses), evidence, wordnet.name)

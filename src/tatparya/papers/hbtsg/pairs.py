"""Near-duplicates: blocks as vectors, k-means on those, and matches rolled up into groups."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.cluster import KMeans

from tatparya.models.algebra import unit
from tatparya.papers.hbtsg.network import GraphNetwork
from tatparya.tasks import language
from tatparya.tasks.duplicates import result
from tatparya.tasks.duplicates.result import Duplicates, Pair, Passage
from tatparya.text.tokens import Batch, batches

# Clusters are close if they are among each other's nearest, or their centres are this near.
_NEAREST, _MOST_CLOSE, _CLOSE = 2, 8, 0.5
_MATCHES = 32  # the most that are kept for a block
_AT_ONCE = 1024
_SAMPLE = 20_000
_LEAST_SHARE = 0.5  # of one text of a pair; with less of the other, the one is contained in it
_EDITED = 0.7  # the share of their words that two texts have in common


@dataclass
class Blocks:
    """Those that have a noun, in order."""

    rows: np.ndarray
    starts: np.ndarray  # in characters
    ends: np.ndarray
    vectors: np.ndarray  # of length one

    @classmethod
    def of(cls, texts: Sequence[str], network: GraphNetwork) -> "Blocks":
        places, vectors, done = [], [], 0
        for batch in batches(texts):
            starts, ends = batch.tokens.offsets()
            for graph, probabilities in network.labelled(batch):
                first, last = graph.tokens.start, graph.tokens.stop - 1
                places.append((done + batch.rows[first], starts[first], ends[last]))
                vectors.append(unit((graph.scores * (probabilities > 0)) @ graph.vectors))
            done += len(batch)
        rows, starts, ends = np.array(places, np.int64).reshape(-1, 3).T
        return cls(rows, starts, ends, np.array(vectors).reshape(-1, len(network.centre)))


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


def _moved(pair: Pair, a: int, b: int, turned: bool = False) -> Pair:
    passages = [passage.reversed() if turned else passage for passage in pair.passages]
    moved = Pair(a, b, pair.score, pair.kind, passages)
    moved.shares = pair.shares[::-1] if turned else pair.shares
    return moved


def _exact(a: int, b: int, text: str) -> Pair:
    return Pair(a, b, 1.0, result.EXACT, [Passage(0, len(text), 0, len(text))])


def _kind(a: str, b: str, shares: tuple[float, float]) -> str:
    if min(shares) < _LEAST_SHARE:
        return result.CONTAINED
    batch = Batch([a, b])
    one, other = language.run(batch)
    if one != other and "und" not in (one, other):
        return result.OTHER_SCRIPT if one[:2] == other[:2] else result.TRANSLATED
    words, others = map(set, batch.row_keys())
    return (
        result.EDITED if len(words & others) >= _EDITED * len(words | others) else result.REWORDED
    )


def suggestions(texts: Sequence[str], network: GraphNetwork, old_from: int | None) -> list[Pair]:
    """Every pair of which enough is matched, lower position first."""
    blocks = Blocks.of(texts, network)
    rows, sizes = blocks.rows.tolist(), blocks.ends - blocks.starts
    totals = np.bincount(blocks.rows, sizes, len(texts))
    old = None if old_from is None else blocks.rows >= old_from
    by_pair: dict[tuple[int, int], dict[tuple[int, int], float]] = defaultdict(dict)
    for *two, cosine in matches(blocks.vectors, blocks.rows, network.alike, old):
        one, other = sorted(map(int, two))
        by_pair[rows[one], rows[other]][one, other] = cosine
    found = []
    for (a, b), cosines in by_pair.items():
        ones, others = zip(*cosines, strict=True)
        shares = tuple(
            round(float(sizes[[*set(own)]].sum() / totals[row]), 4)
            for own, row in ((ones, a), (others, b))
        )
        if max(shares) < _LEAST_SHARE:
            continue
        score = np.average([*cosines.values()], weights=sizes[[*ones]] + sizes[[*others]])
        passages = [
            Passage(*(int(edge[block]) for block in two for edge in (blocks.starts, blocks.ends)))
            for two in sorted(cosines)
        ]
        both = shares[0], shares[1]
        pair = Pair(a, b, round(float(score), 4), _kind(texts[a], texts[b], both), passages)
        pair.shares = both
        found.append(pair)
    return found


def _positions(texts: Sequence[str], start: int = 0) -> dict[str, list[int]]:
    """The positions of each distinct text that is not blank."""
    positions = defaultdict(list)
    for position, text in enumerate(texts, start):
        if text.strip():
            positions[text].append(position)
    return positions


def _within(texts: Sequence[str], network: GraphNetwork) -> Duplicates:
    """The longest text that is left leads a group of those that match it: no group is a chain."""
    positions = _positions(texts)
    distinct = sorted(positions, key=lambda text: (-len(text), text))
    firsts = [positions[text][0] for text in distinct]
    pairs = [_exact(same[0], at, text) for text, same in positions.items() for at in same[1:]]
    leaders = list(range(len(distinct)))
    for pair in sorted(suggestions(distinct, network, None)):
        if leaders[pair.a] == pair.a and leaders[pair.b] == pair.b:
            leaders[pair.b] = pair.a
        if leaders[pair.a] == leaders[pair.b]:
            a, b = firsts[pair.a], firsts[pair.b]
            pairs.append(_moved(pair, min(a, b), max(a, b), a > b))
    groups: dict[int, list[int]] = defaultdict(list)
    for text, leader in zip(distinct, leaders, strict=True):
        groups[firsts[leader]] += positions[text]
    return _result(groups, pairs)


def _across(texts: Sequence[str], against: Sequence[str], network: GraphNetwork) -> Duplicates:
    """Each new text's best match among the old, which is the copy to keep."""
    positions, known = _positions(texts), _positions(against)
    best = {text: _exact(0, known[text][0], text) for text in positions if text in known}
    new, old = [text for text in positions if text not in known], list(known)
    found = suggestions(new + old, network, len(new)) if new and old else []
    for pair in sorted(found, key=lambda pair: (-pair.score, pair.b)):
        best.setdefault(new[pair.a], _moved(pair, 0, known[old[pair.b - len(new)]][0]))
    pairs = [_moved(pair, at, pair.b) for text, pair in best.items() for at in positions[text]]
    groups: dict[int, list[int]] = {}
    for pair in pairs:
        groups.setdefault(len(texts) + pair.b, [len(texts) + pair.b]).append(pair.a)
    return _result(groups, pairs)


def _result(groups: dict[int, list[int]], pairs: list[Pair]) -> Duplicates:
    """`groups` are keyed by the copy to keep."""
    several = sorted((sorted(group), keep) for keep, group in groups.items() if len(group) > 1)
    return Duplicates([g for g, _ in several], [*sorted(pairs)], [keep for _, keep in several])


def find(texts: Sequence[str], against: Sequence[str] | None, network: GraphNetwork) -> Duplicates:
    return _within(texts, network) if against is None else _across(texts, against, network)

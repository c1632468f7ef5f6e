"""Matching blocks rolled up into pairs of texts, and pairs into groups."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from tatparya.papers.hbtsg.blocks import Blocks
from tatparya.papers.hbtsg.clusters import matches
from tatparya.papers.hbtsg.network import Network
from tatparya.tasks import language
from tatparya.tasks.duplicates import result
from tatparya.tasks.duplicates.result import Duplicates, Pair, Passage
from tatparya.text.tokens import Batch

_LEAST_SHARE = 0.5  # of one text of a pair; with less of the other, the one is contained in it
_EDITED = 0.7  # the share of their words that two texts have in common


class Suggestion(Pair):
    """A pair that also gives the `shares` of its two texts that are matched."""

    shares: tuple[float, float] = (1.0, 1.0)


def _moved(pair: Suggestion, a: int, b: int, turned: bool = False) -> Suggestion:
    passages = [passage.reversed() if turned else passage for passage in pair.passages]
    moved = Suggestion(a, b, pair.score, pair.kind, passages)
    moved.shares = pair.shares[::-1] if turned else pair.shares
    return moved


def _exact(a: int, b: int, text: str) -> Suggestion:
    return Suggestion(a, b, 1.0, result.EXACT, [Passage(0, len(text), 0, len(text))])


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


def suggestions(texts: Sequence[str], network: Network, old_from: int | None) -> list[Suggestion]:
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
        pair = Suggestion(a, b, round(float(score), 4), _kind(texts[a], texts[b], both), passages)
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


def _within(texts: Sequence[str], network: Network) -> Duplicates:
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


def _across(texts: Sequence[str], against: Sequence[str], network: Network) -> Duplicates:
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


def _result(groups: dict[int, list[int]], pairs: list[Suggestion]) -> Duplicates:
    """`groups` are keyed by the copy to keep."""
    several = sorted((sorted(group), keep) for keep, group in groups.items() if len(group) > 1)
    return Duplicates([g for g, _ in several], [*sorted(pairs)], [keep for _, keep in several])


def find(texts: Sequence[str], against: Sequence[str] | None, network: Network) -> Duplicates:
    return _within(texts, network) if against is None else _across(texts, against, network)

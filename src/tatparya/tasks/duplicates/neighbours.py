"""Pairs of texts that share many words, found in linear time by MinHash and banding.

Broder, "On the resemblance and containment of documents", 1997.
"""

import numpy as np

from tatparya.models.hashes import mix
from tatparya.tasks.duplicates.wording import EXTRA, Wordings, skeleton_hashes

HASHES = 48
_BAND = 3
# A text is paired with only this many before it in each bucket, however full the bucket is.
_WINDOW = 2
_LEAST_AGREEMENT = 0.45
_MOST_NEIGHBOURS = 4


def signatures(found: Wordings) -> tuple[np.ndarray, np.ndarray]:
    """Each text's MinHash signature, and how many words it has."""
    counted = found.roles != EXTRA
    ids, starts = found.ids[counted], np.append(0, np.cumsum(counted))[found.starts]
    sizes, hashes = np.diff(starts), skeleton_hashes(found)
    worded = np.flatnonzero(sizes)
    least = np.zeros((len(sizes), HASHES), np.uint16)
    for column in range(HASHES):
        least[worded, column] = np.minimum.reduceat(mix(hashes, column).take(ids), starts[worded])
    return least, sizes


def neighbours(least: np.ndarray, sides: np.ndarray | None = None) -> list[tuple[int, int]]:
    """(later, earlier) by later text, the likeliest first. With `sides`, only pairs across them."""
    kept = np.zeros((3, 0), np.int64)
    for start in range(0, HASHES, _BAND):
        # One hash more than the band sorts the likeliest pairs of a bucket side by side.
        columns = np.arange(start + _BAND, start - 1, -1) % HASHES
        keys = np.ascontiguousarray(least[:, columns]).view("<u8").ravel()
        order = np.argsort(keys, kind="stable")
        buckets = keys[order] >> np.uint64(16)
        pairs = [kept]
        for first, second in _nearby(order, sides):
            same = buckets[first] == buckets[second]
            a, b = order[first[same]], order[second[same]]
            agreed = (least[a] == least[b]).sum(axis=1)
            likely = agreed >= _LEAST_AGREEMENT * HASHES
            pairs.append(np.stack([np.maximum(a, b), np.minimum(a, b), agreed])[:, likely])
        kept = _best(np.concatenate(pairs, axis=1), len(least))
    return list(zip(kept[0].tolist(), kept[1].tolist(), strict=True))


def _nearby(order: np.ndarray, sides: np.ndarray | None) -> list[tuple[np.ndarray, np.ndarray]]:
    """Pairs of places in a sorted order."""
    if sides is None:
        places = np.arange(len(order))
        return [(places[:-step], places[step:]) for step in range(1, _WINDOW + 1)]
    ours, theirs = np.flatnonzero(sides[order]), np.flatnonzero(~sides[order])
    after = np.searchsorted(theirs, ours)
    steps = range(-_WINDOW, _WINDOW) if len(theirs) else ()
    return [(ours, theirs.take(after + step, mode="clip")) for step in steps]


def _best(pairs: np.ndarray, count: int) -> np.ndarray:
    """Each text's few best pairs, without repeats."""
    later, earlier, agreed = pairs
    codes = np.sort((later * (HASHES + 1) + HASHES - agreed) * count + earlier)
    rest, earlier = np.divmod(codes[np.diff(codes, prepend=-1) != 0], max(count, 1))
    later, missed = np.divmod(rest, HASHES + 1)
    rank = np.arange(len(later)) - np.searchsorted(later, later)
    return np.stack([later, earlier, HASHES - missed])[:, rank < _MOST_NEIGHBOURS]

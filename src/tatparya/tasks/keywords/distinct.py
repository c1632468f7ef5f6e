"""The best phrases of each text, with none that nearly repeats a better one."""

import numpy as np

from tatparya.tasks.keywords.candidates import LONGEST, ROW_SHIFT, Candidates
from tatparya.tasks.keywords.units import Tokens
from tatparya.text.tokens import Batch

# Each choice of some of a phrase's units, as a row of ones and zeros.
_CHOICES = np.arange(1, 2**LONGEST - 1)[:, None] >> np.arange(LONGEST) & 1
_NEEDS = np.array([max(choice.nonzero()[0]) for choice in _CHOICES])[:, None]
# A run that ends this much further right, with this many more units than one, overlaps.
_FURTHER, _EXTRA = np.array(np.triu_indices(LONGEST - 1)) + 1


def _nested(batch: Batch, found: Candidates) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of a phrase and one that is made of some of its words."""
    units, size = found.units, found.words[-1] - found.words[0]
    choice, phrases = ((size >= _NEEDS) & (size > 0)).nonzero()
    sums = (_CHOICES @ units.stems[found.words])[choice, phrases]
    at, holders = (units.first != units.last)[found.words].nonzero()
    compounds, stems = found.words[at, holders], batch.shared(Tokens).stems
    phrases = np.concatenate([phrases, holders, holders])
    sums = np.concatenate([sums, stems[units.first[compounds]], stems[units.last[compounds]]])
    codes = (found.rows[phrases] << ROW_SHIFT) + sums
    parts = np.minimum(found.codes.searchsorted(codes), len(found) - 1)
    real = (found.codes[parts] == codes) & (parts != phrases)
    return phrases[real], parts[real]


def _overlapping(found: Candidates) -> tuple[np.ndarray, np.ndarray]:
    """Pairs of phrases that share a word somewhere, the second reaching further right."""
    phrases, extra = np.arange(len(found)).repeat(found.times), found.last - found.first
    grid = np.full((len(found.units.first) + LONGEST, LONGEST), -1)
    grid[found.last, extra] = phrases
    long = extra.nonzero()[0]
    others = grid[found.last[long, None] + _FURTHER, _EXTRA]
    places, which = (others >= 0).nonzero()
    return phrases[long[places]], others[places, which]


def best(batch: Batch, found: Candidates, scores: np.ndarray, top: int) -> np.ndarray:
    """Up to `top` phrases for each row, by row and then by falling score.

    Phrases are taken from the best down, skipping any that holds or is held by one that is taken,
    or whose only place overlaps one. Each round takes all whose better rivals are settled.
    """
    order = ranked(found, scores)
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order))
    nested, overlapping = ranks[_nested(batch, found),], ranks[_overlapping(found),]
    pairs = np.concatenate([nested, overlapping], axis=1)
    better, worse = pairs.min(axis=0), pairs.max(axis=0)
    live = (found.times[order[worse]] == 1) & (better != worse)
    live[: nested.shape[1]] = True
    kept = np.ones(len(order), bool)
    for _ in range(top):
        better, worse = better[live], worse[live]
        if not len(better):
            break
        settled = kept.copy()
        settled[worse] = False
        kept[worse[settled[better]]] = False
        live = kept[better] & kept[worse]
    return leading(found, order[kept], top)


def ranked(found: Candidates, scores: np.ndarray) -> np.ndarray:
    """Phrases by row and falling score; of two equals the earlier, and then the longer."""
    return np.lexsort((-found.words[-1], found.words[0], -scores, found.rows))


def leading(found: Candidates, order: np.ndarray, top: int) -> np.ndarray:
    rows = found.rows[order]
    return order[np.arange(len(rows)) - rows.searchsorted(rows) < top]

"""Runs of units that could be phrases, merged within each text by their stems."""

from dataclasses import dataclass

import numpy as np

from tatparya.tasks.keywords.lexicon import VAGUE
from tatparya.tasks.keywords.units import Units, before, units
from tatparya.text.tokens import Batch

LONGEST = 4
_REACH = np.arange(LONGEST)
ROW_SHIFT = 37  # above any sum of a phrase's stem hashes
_FEWEST_NOUN = np.array([0.5, 0.25, 0.25, 0.25])  # by the size of the phrase that a word ends


@dataclass
class Candidates:
    """Places where phrases stand. Those of phrase `i` are `bounds[i]:bounds[i + 1]`, in order."""

    units: Units
    first: np.ndarray  # for each place, a unit
    last: np.ndarray
    bounds: np.ndarray
    codes: np.ndarray  # for each phrase: its row and the sum of its stems, rising
    rows: np.ndarray
    times: np.ndarray
    words: np.ndarray  # LONGEST x phrases: units of its first place; a short one repeats its last

    def __len__(self) -> int:
        return len(self.codes)


def candidates(batch: Batch) -> Candidates:
    """Every run of up to `LONGEST` units that ends in a noun. The batch must have tokens."""
    found = batch.shared(units)
    stems, at = found.stems, np.arange(len(found.stems))
    grows = found.joins & (stems != before(stems))
    room = at - np.maximum.accumulate(at * ~grows)
    clear = at - np.maximum.accumulate(np.where(found.flags & VAGUE, -LONGEST, at))
    fits = (room[:, None] >= _REACH) & (clear[:, None] <= _REACH)
    last, extra = (fits & (found.noun[:, None] >= _FEWEST_NOUN)).nonzero()
    return merged(found, last - extra, last)


def merged(found: Units, first: np.ndarray, last: np.ndarray) -> Candidates:
    """Runs of at most `LONGEST` units, given in the order of their ends."""
    stems = found.stems
    totals = stems.cumsum()
    codes = (found.rows[last] << ROW_SHIFT) + totals[last] - totals[first] + stems[first]
    order = codes.argsort(kind="stable")
    first, last, codes = first[order], last[order], codes[order]
    bounds = np.concatenate([(codes != before(codes + 1) - 1).nonzero()[0], [len(codes)]])
    starts = bounds[:-1]
    words = np.minimum(first[starts] + _REACH[:, None], last[starts])
    codes = codes[starts]
    return Candidates(
        found, first, last, bounds, codes, codes >> ROW_SHIFT, bounds[1:] - starts, words
    )

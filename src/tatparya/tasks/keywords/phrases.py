"""Runs of units that could be phrases, merged within each text by their stems."""

from dataclasses import dataclass

import numpy as np

from tatparya.tasks.keywords.units import Units, before, units
from tatparya.text.tokens import Batch

LONGEST = 4
_REACH = np.arange(LONGEST)
_STEM_SUMS = 2**37  # above any sum of a phrase's stem hashes
_FEWEST_NOUN = np.array([0.5, 0.25, 0.25, 0.25])  # by the size of the phrase that a word ends


@dataclass
class Candidates:
    """Places where phrases stand. Those of phrase `i` are `bounds[i]:bounds[i + 1]`, in order."""

    units: Units
    first: np.ndarray  # for each place, a unit
    last: np.ndarray
    bounds: np.ndarray
    rows: np.ndarray  # for each phrase
    times: np.ndarray
    words: np.ndarray  # LONGEST x phrases: units of its first place; a short one repeats its last

    def __len__(self) -> int:
        return len(self.rows)


def candidates(batch: Batch) -> Candidates:
    """Every run of up to `LONGEST` units that ends in a noun. The batch must have tokens."""
    found = batch.shared(units)
    at = np.arange(len(found.stems))
    continues = found.joins & (found.stems != before(found.stems))
    run_start = np.maximum.accumulate(np.where(continues, 0, at))
    last_specific = np.maximum.accumulate(np.where(found.vague, -1, at))
    starts = at[:, None] - _REACH  # for each unit that ends a phrase, and each size
    in_one_run = starts >= run_start[:, None]
    not_all_vague = starts <= last_specific[:, None]
    ends_in_noun = found.noun[:, None] >= _FEWEST_NOUN
    last, extra = (in_one_run & not_all_vague & ends_in_noun).nonzero()
    return merged(found, last - extra, last)


def row_keys(rows: np.ndarray, stems: np.ndarray) -> np.ndarray:
    """Numbers that are equal for the same stems in the same text, and rise with the row."""
    return rows * _STEM_SUMS + stems


def merged(found: Units, first: np.ndarray, last: np.ndarray) -> Candidates:
    """Runs of at most `LONGEST` units, given in the order of their ends."""
    totals = found.stems.cumsum()
    keys = row_keys(found.rows[last], totals[last] - totals[first] + found.stems[first])
    order = keys.argsort(kind="stable")
    first, last, keys = first[order], last[order], keys[order]
    is_bound = np.ones(len(keys) + 1, bool)
    is_bound[1:-1] = keys[1:] != keys[:-1]
    bounds = is_bound.nonzero()[0]
    starts = bounds[:-1]
    words = np.minimum(first[starts] + _REACH[:, None], last[starts])
    return Candidates(found, first, last, bounds, found.rows[words[0]], bounds[1:] - starts, words)

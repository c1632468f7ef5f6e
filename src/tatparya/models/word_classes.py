"""A quick guess at each token's coarse class, by one small network for all five language forms."""

from functools import cache

import numpy as np

from tatparya.models.folder import SHIPPED, Model
from tatparya.models.hashes import Strings, mix
from tatparya.models.window import Window
from tatparya.text import surface
from tatparya.text.tokens import Batch

OTHER, NOUN, NAME, ADJECTIVE, VERB = range(5)
KIND = "word-classes"
_SUFFIXES = (1, 2, 3, 4, 6)


def features(batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    """A row of hashes for each pair of key and case in the batch, and each token's row."""
    words = Strings(batch.key_list)
    starts, ends = words.starts, words.ends
    by_key = [
        words.whole(),
        words.hashes(starts, np.minimum(starts + 4, ends), 10),
        *(words.hashes(np.maximum(ends - size, starts), ends, size) for size in _SUFFIXES),
    ]
    pairs = batch.ids * 3 + batch.shared(surface.cases)
    present = np.bincount(pairs, minlength=3 * len(starts)) > 0
    keys, cases = np.divmod(np.flatnonzero(present), 3)
    shapes = mix(cases + 3 * batch.is_word[keys] + 6 * (words.codes[starts[keys]] >> 7), 11)
    return np.column_stack([np.column_stack(by_key)[keys], shapes]), np.cumsum(present)[pairs] - 1


@cache
def _network() -> Window:
    return Window.from_arrays(Model.load(SHIPPED / KIND, KIND).arrays)


def probabilities(batch: Batch) -> np.ndarray:
    """For each token, the probability of each class."""
    return _network().probabilities(*batch.shared(features), batch.lengths)

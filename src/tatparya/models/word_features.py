"""What the network knows of a word: its spelling, its ends, its shape and a lexicon's hints."""

import numpy as np

from tatparya.models.hashes import Strings, Table, mix
from tatparya.text.words import Words

_PREFIXES = (1, 2, 3, 4, 6)
_SUFFIXES = (1, 2, 3, 4, 5, 7)
_SHAPES = [
    (r"\p{Ll}+", "a"),
    (r"\p{Lu}\p{Lu}+", "B"),
    (r"[\p{Lu}--B]", "A"),
    (r"[\p{Lo}\pM\p{Cf}]+", "x"),
    (r"\d+", "0"),
]
NO_HINTS = Table(np.zeros(0, np.uint32), np.zeros((0, 0), np.uint8))


def word_features(words: Words, hints: Table = NO_HINTS) -> np.ndarray:
    """A row of hashes for each spelling. Zero stands for none."""
    keys = Strings(words.zeroed_keys)
    shapes = words.column
    for pattern, replacement in _SHAPES:
        shapes = shapes.str.replace_all(pattern, replacement)
    whole = keys.whole()
    columns = [whole, Strings(shapes.to_list()).whole(1), mix(np.minimum(keys.lengths, 14), 2)]
    for size in _PREFIXES:
        ends = np.minimum(keys.starts + size, keys.ends)
        columns.append(keys.hashes(keys.starts, ends, 3) * (keys.lengths >= size))
    for size in _SUFFIXES:
        starts = np.maximum(keys.ends - size, keys.starts)
        columns.append(keys.hashes(starts, keys.ends, 4) * (keys.lengths > size))
    columns += [mix(hint, 5 + number) for number, hint in enumerate(hints.get(whole).T)]
    return np.stack(columns, axis=1)

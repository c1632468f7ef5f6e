"""A quick look at every text, for the few that are worth examining.

A suspect is dense with pairs of UTF-8 bytes that ordinary text seldom has.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from tatparya.tasks.legibility import fonts
from tatparya.text.characters import lengths_of

_BYTES_A_PAIR = 14
_FEW = 8
_SLICE = 2**16  # stays in the processor's cache
# Bytes that begin a Latin-1 sign or letter or a loose accent, and pairs that mark other damage.
_FIRSTS = b"\x00\x0c\xc2\xc3\xc5\xc6\xcb\xcc"
_PAIRS = b"?? >\t M\t &# ;& %E %e %A %B \\u u0 \\x U+ \xef\xbf \xce\xb1 \xe2\x89 \xe2\x94 \xe2\x96"


def pairs_of(data: bytes) -> np.ndarray:
    """Each byte with the next, as one number."""
    return np.ndarray(max(len(data) - 1, 0), "<u2", data, strides=1)


@cache
def _telltales() -> np.ndarray:
    table = np.zeros(2**16, bool)
    table.reshape(256, 256)[:, list(_FIRSTS)] = True
    table[np.frombuffer(_PAIRS.replace(b" ", b""), "<u2")] = True
    table[fonts.shipped()["telltales"]] = True
    return table


def suspects(texts: Sequence[str]) -> list[int]:
    table, encoded = _telltales(), list(map(str.encode, texts))
    if len(texts) < _FEW:
        return [
            row
            for row, data in enumerate(encoded)
            if np.count_nonzero(table.take(pairs_of(data))) * _BYTES_A_PAIR > len(data)
        ]
    sizes = lengths_of(encoded)
    pairs, ends = pairs_of(b"\n".join(encoded)), np.cumsum(sizes + 1)
    places = np.concatenate(
        [
            table.take(pairs[at : at + _SLICE]).nonzero()[0] + at
            for at in range(0, len(pairs), _SLICE)
        ]
    )
    # A text's last byte makes no pair.
    counts = np.searchsorted(places, ends - 2) - np.searchsorted(places, ends - sizes - 1)
    return np.flatnonzero(counts * _BYTES_A_PAIR > sizes).tolist()

"""Finding many hashes among sorted ones."""

import numpy as np


class Index:
    """Hashes are spread evenly, so one's first bits say nearly where it stands."""

    def __init__(self, known: np.ndarray) -> None:
        bits = min(len(known).bit_length() + 1, 24)
        self._known, self._shift = known, 32 - bits
        self._firsts = np.zeros(2**bits + 1, np.int32)
        np.cumsum(np.bincount(known >> self._shift, minlength=2**bits), out=self._firsts[1:])
        self._ended = np.append(known, np.uint32(2**32 - 1))

    def searchsorted(self, hashes: np.ndarray) -> np.ndarray:
        at = self._firsts.take(hashes >> self._shift).astype(np.intp)
        behind = (self._ended.take(at) < hashes).nonzero()[0]
        while len(behind):
            at[behind] = further = at.take(behind) + 1
            behind = behind[self._ended.take(further) < hashes.take(behind)]
        return at

    def places(self, hashes: np.ndarray) -> np.ndarray:
        return places(self._known, hashes, self)


def places(known: np.ndarray, hashes: np.ndarray, index: Index | None = None) -> np.ndarray:
    """Each hash's place among the sorted `known`, counted from one; zero if it is not there."""
    if not len(known):
        return np.zeros(hashes.shape, np.int64)
    flat = hashes.ravel().astype(np.uint32, copy=False)
    at = (index or (Index(known) if 5 * len(flat) > len(known) else known)).searchsorted(flat)
    found = known.take(at, mode="clip") == flat
    at += 1
    at *= found
    return at.reshape(hashes.shape)

"""Text as arrays of code points, so that numpy can ask about every character at once."""

from collections.abc import Sequence

import numpy as np
import regex

_KNOWN = 0x8000


def code_points(text: str) -> np.ndarray:
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), np.uint32)


def lengths_of(items: Sequence[Sequence[object]]) -> np.ndarray:
    return np.fromiter(map(len, items), np.int64, len(items))


def bounds_of(lengths: np.ndarray) -> np.ndarray:
    """Where runs of these lengths begin when laid end to end, and where the last ends."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, dtype=np.int64, out=bounds[1:])
    return bounds


class Classes:
    """Up to 15 classes of characters, each given as a pattern for one character.

    Called with code points, it gives a number for each, with bit `n` set if it is in class `n`.
    A character is tested when it is first met.
    """

    def __init__(self, *patterns: str) -> None:
        self._patterns = patterns
        self._table = np.zeros(0x110000, np.uint16)

    def __call__(self, codes: np.ndarray) -> np.ndarray:
        found = self._table.take(codes)
        if np.count_nonzero(found) < len(found):
            self._learn(sorted(set(codes[found == 0].tolist())))
            found = self._table.take(codes)
        found ^= _KNOWN
        return found

    def _learn(self, codes: list[int]) -> None:
        characters, bits = "".join(map(chr, codes)), np.full(len(codes), _KNOWN)
        for number, pattern in enumerate(self._patterns):
            bits[[match.start() for match in regex.finditer(pattern, characters)]] |= 1 << number
        self._table[codes] = bits


class Joined:
    """Words in one array with a space before each and after the last.

    Word `i` is `codes[starts[i] + 1 : starts[i + 1]]`.
    """

    def __init__(self, words: Sequence[str]) -> None:
        self.words = words
        self.codes = code_points(f" {' '.join(words)} " if len(words) else " ")
        self.lengths = lengths_of(words)
        self.starts = bounds_of(self.lengths + 1)

    def __len__(self) -> int:
        return len(self.lengths)

    def having(self, classes: Classes) -> np.ndarray:
        """For each word, the bits of the classes that any of its characters is in."""
        found = classes(self.codes)
        found[self.starts] = 0
        return np.bitwise_or.reduceat(found, self.starts[:-1])

    def initials(self) -> np.ndarray:
        """Each word's first character."""
        return self.codes.take(self.starts[:-1] + 1)

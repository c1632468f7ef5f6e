"""Words as rows of the static table."""

from itertools import chain, repeat
from typing import NamedTuple

import numpy as np

from tatparya.models.sounds import loose

INSIDE = "##"
_LONGEST = 24


class Pieces(NamedTuple):
    """Word `i` is the rows `rows[starts[i]:starts[i + 1]]`."""

    rows: np.ndarray
    starts: np.ndarray


class Vocabulary:
    """Whole words and word pieces, and aliases that lead romanised spellings to native pieces.

    A piece that continues a word begins with `##`. An alias is a `loose` spelling.
    """

    def __init__(self, pieces: list[str], aliases: list[str], alias_rows: list[int]) -> None:
        self.rows = dict(zip(pieces, range(len(pieces)), strict=True))
        self.aliases = dict(zip(aliases, alias_rows, strict=True))

    def split(self, words: list[str]) -> Pieces:
        known = np.fromiter(map(self.rows.get, words, repeat(-1)), np.int64, len(words))
        unknown = np.flatnonzero(known < 0)
        rest = [words[at] for at in unknown.tolist()]
        spellings = iter(loose([word for word in rest if word.isascii()]))
        parts = [
            self._latin(word, next(spellings))
            if word.isascii()
            else _longest_first(word, self.rows)[0]
            for word in rest
        ]
        sizes = np.ones(len(words), np.int64)
        sizes[unknown] = list(map(len, parts))
        rows = np.repeat(known, sizes)
        rows[rows < 0] = list(chain.from_iterable(parts))
        return Pieces(rows, np.append(0, np.cumsum(sizes)))

    def _latin(self, word: str, spelling: str) -> list[int]:
        """An unknown word as English or as romanised text, whichever knows more of its start."""
        if spelling in self.aliases:
            return [self.aliases[spelling]]
        if not word.isalpha():
            core = word.partition("'")[0].lstrip("#")
            return [self.rows[core]] if core in self.rows else []
        as_typed, typed_head = _longest_first(word, self.rows)
        by_sound, sound_head = _longest_first(spelling, self.aliases)
        return as_typed if typed_head > max(sound_head, 3) else by_sound


def _longest_first(word: str, rows: dict[str, int]) -> tuple[list[int], int]:
    """The word's pieces, skipping letters that none covers, and the first piece's length."""
    found, head, start, mark, size = [], 0, 0, "", len(word)
    while start < size:
        rest = mark + word[start : start + _LONGEST]
        while rest not in rows and len(rest) > len(mark) + 1:
            rest = rest[:-1]
        if rest in rows:
            found.append(rows[rest])
        start += len(rest) - len(mark)
        head, mark = head or start, INSIDE
    return found, head

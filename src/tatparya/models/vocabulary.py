"""Words as rows of the static table: whole, or in pieces that are taken longest first."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np

from tatparya.models.phonetics import loose_spelling
from tatparya.text.characters import bounds_of, code_points, lengths_of
from tatparya.text.tokens import Batch

INSIDE = "##"
_LONGEST_PIECE = 24
_LONGEST_WORD = 96  # Past this a run of letters is no word, and the rest gives no pieces.
_SHORT_START = 3
_REMEMBERED = 2**16


class Pieces(NamedTuple):
    """Word `i` is the rows `rows[starts[i]:starts[i + 1]]`."""

    rows: np.ndarray
    starts: np.ndarray


class _Index(dict[str, dict[str, int]]):
    """For a letter, the rows of the lines that begin with it, or with `INSIDE` and then it.

    A letter's lines are read when it is first asked for, so a short text starts quickly.
    """

    def __init__(self, lines: str, rows: np.ndarray) -> None:
        self._lines, self._rows = lines, rows
        codes = code_points(f"\n{lines}\n\n\n")
        self._starts = np.flatnonzero(codes == ord("\n"))[: len(rows) + 1]
        first = self._starts[:-1] + 1
        inside = (codes[first] == ord("#")) & (codes[first + 1] == ord("#"))
        self._initials = codes[first + len(INSIDE) * inside]

    def __missing__(self, letter: str) -> dict[str, int]:
        at = np.flatnonzero(self._initials == ord(letter or "\n"))
        bounds = map(slice, self._starts[at].tolist(), (self._starts[at + 1] - 1).tolist())
        found = dict(
            zip(map(self._lines.__getitem__, bounds), self._rows[at].tolist(), strict=True)
        )
        self[letter] = found
        return found


class Vocabulary:
    """Whole words and word pieces, and aliases that lead romanised spellings to native pieces.

    A piece that continues a word begins with `##`. An alias is a `loose_spelling`. Saved models
    depend on how words are split.
    """

    ARRAYS = ("pieces", "aliases", "alias_rows")

    def __init__(self, pieces: str, aliases: str, alias_rows: Sequence[int] | np.ndarray) -> None:
        """Each piece and alias is a line."""
        self._pieces = _Index(pieces, np.arange(pieces.count("\n") + bool(pieces)))
        self._aliases = _Index(aliases, np.asarray(alias_rows))
        self._rows = lru_cache(_REMEMBERED)(self._rows_of)

    @staticmethod
    def of(arrays: dict[str, np.ndarray]) -> "Vocabulary":
        """Models that hold the same vocabulary share one, and so split a batch once."""
        pieces, aliases, alias_rows = (arrays[name] for name in Vocabulary.ARRAYS)
        return _stored(pieces.tobytes(), aliases.tobytes(), alias_rows.astype(np.int64).tobytes())

    def pieces(self, batch: Batch) -> Pieces:
        """The rows of each of the batch's keys."""
        return batch.shared(self._split_keys)

    def _split_keys(self, batch: Batch) -> Pieces:
        return self.split(batch.key_list)

    def split(self, words: Sequence[str]) -> Pieces:
        rows = [self._rows(word[:_LONGEST_WORD]) for word in words]
        return Pieces(np.fromiter(chain.from_iterable(rows), np.int64), bounds_of(lengths_of(rows)))

    def _rows_of(self, word: str) -> tuple[int, ...]:
        if word in (pieces := self._pieces[word.removeprefix(INSIDE)[:1]]):
            return (pieces[word],)
        if not word.isascii():
            return _greedy(self._pieces, word)
        sound = loose_spelling(word)
        aliases = self._aliases[sound.removeprefix(INSIDE)[:1]]
        if sound in aliases and len(sound) <= _LONGEST_PIECE:
            return (aliases[sound],)
        if not word.isalpha():  # A hashtag or a possessive is read only as its word, whole.
            bare = word.partition("'")[0].lstrip("#")
            pieces = self._pieces[bare[:1]]
            return (pieces[bare],) if bare in pieces and len(bare) <= _LONGEST_PIECE else ()
        # A Latin word is English or romanised, whichever reading knows more of its start.
        english = _known_start(pieces, word)
        if english > _SHORT_START and english > _known_start(aliases, sound):
            return _greedy(self._pieces, word)
        return _greedy(self._aliases, sound)


def _known_start(rows: dict[str, int], word: str, mark: str = "") -> int:
    """How many of the word's first letters make the longest known piece, after `mark`."""
    piece = mark + word[:_LONGEST_PIECE]
    while piece not in rows and piece != mark:
        piece = piece[:-1]
    return len(piece) - len(mark)


def _greedy(index: _Index, word: str) -> tuple[int, ...]:
    """The longest piece each time. A letter that begins none is passed over."""
    found, mark = [], ""
    while word:
        if size := _known_start(rows := index[word[0]], word, mark):
            found.append(rows[mark + word[:size]])
        word, mark = word[size or 1 :], INSIDE
    return tuple(found)


@lru_cache(4)
def _stored(pieces: bytes, aliases: bytes, alias_rows: bytes) -> Vocabulary:
    return Vocabulary(pieces.decode(), aliases.decode(), np.frombuffer(alias_rows, np.int64))

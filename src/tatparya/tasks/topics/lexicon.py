"""A classifier's own copy of the static vocabulary, with a few numbers for each piece.

A saved classifier holds this in place of the static vectors, so new vectors do not change it.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from tatparya.models import static
from tatparya.models.algebra import unit
from tatparya.models.folder import unpack_words
from tatparya.models.ngrams import sums
from tatparya.models.vocabulary import Pieces, Vocabulary
from tatparya.text.tokens import Batch

_SPELLING = ("pieces", "aliases", "alias_rows")
_ROWS_AT_ONCE = 4096
_MOST_WORDS = 5


class Word(NamedTuple):
    """A word of the text, at its first place, and how much it favoured the label."""

    text: str
    start: int
    end: int
    weight: float


@dataclass
class Lexicon:
    """`table` has a row for each piece: its vector on some axes, then its squared length."""

    spelling: dict[str, np.ndarray]
    table: np.ndarray
    source: static.StaticVectors | None = None

    @classmethod
    def project(cls, axes: np.ndarray) -> "Lexicon":
        """The static vectors on `axes`, which is their width by any number."""
        source = static.vectors()
        arrays = source.model.arrays
        table = np.empty((len(arrays["table"]), axes.shape[1] + 1), np.float32)
        for at in range(0, len(table), _ROWS_AT_ONCE):
            rows = arrays["table"][at : at + _ROWS_AT_ONCE].astype(np.float32)
            table[at : at + _ROWS_AT_ONCE, :-1] = rows @ axes.astype(np.float32)
            table[at : at + _ROWS_AT_ONCE, -1] = np.einsum("ij,ij->i", rows, rows)
        table *= arrays["scales"][:, None]
        table[:, -1] *= arrays["scales"]
        return cls({name: arrays[name] for name in _SPELLING}, table, source)

    @classmethod
    def restore(cls, arrays: dict[str, np.ndarray]) -> "Lexicon":
        return cls({name: arrays[name] for name in _SPELLING}, arrays["piece_table"])

    def stored(self) -> dict[str, np.ndarray]:
        return self.spelling | {"piece_table": self.table}

    def pieces(self, batch: Batch) -> Pieces:
        if self.source:
            return self.source.pieces(batch)
        return self._vocabulary.split(batch.key_list)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        pieces, aliases, alias_rows = (self.spelling[name] for name in _SPELLING)
        return Vocabulary(unpack_words(pieces), unpack_words(aliases), alias_rows.tolist())

    def __getstate__(self) -> dict[str, object]:
        """Copies for other processes leave the whole static table behind."""
        return {"spelling": self.spelling, "table": self.table, "source": None}


def summed(batch: Batch, counts: csr_array) -> np.ndarray:
    """The sum of each text's pieces' static vectors, by `counts` of its keys."""
    source = static.vectors()
    pieces = source.pieces(batch)
    used, places = np.unique(pieces.rows, return_inverse=True)
    return counts @ sums(places, pieces.starts, source.rows(used))


def nearest_pieces(directions: np.ndarray, count: int) -> np.ndarray:
    """For each direction, that of the summed vectors of the pieces nearest to it."""
    table = Lexicon.project(directions.T).table
    cosines = table[:, :-1].T / np.sqrt(table[:, -1]).clip(1e-6)
    nearest = np.argpartition(-cosines, count, axis=1)[:, :count]
    return unit(np.stack([static.vectors().rows(rows).sum(axis=0) for rows in nearest]))


def strongest_words(batch: Batch, row: int, keys: np.ndarray, weights: np.ndarray) -> list[Word]:
    """Those of a text's `keys` whose weights are highest and above zero."""
    spans, ids = batch.spans(row), batch.ids[batch.starts[row] : batch.starts[row + 1]]
    visible = [at for at in np.argsort(-weights)[: _MOST_WORDS + 1] if weights[at] > 0]
    words = [Word(*spans[int((ids == keys[at]).argmax())], float(weights[at])) for at in visible]
    return [word for word in words if not word.text.isspace()][:_MOST_WORDS]

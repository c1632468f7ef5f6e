"""A classifier's own copy of the static vocabulary, with a few numbers for each piece.

A saved classifier holds this in place of the static vectors, so new vectors do not change it.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tatparya.models import static
from tatparya.models.algebra import unit
from tatparya.models.runs import sums
from tatparya.models.vocabulary import Vocabulary
from tatparya.tasks.topics.contributions import Contributions, word_sums
from tatparya.text.tokens import Batch

# The usual cosine between the vectors of two words in one text.
_KINSHIP = 0.04
_ROWS_AT_ONCE = 4096


@dataclass
class StaticView:
    """`table` has a row for each piece: its vector on some axes, then its squared length."""

    packed: dict[str, np.ndarray]
    table: np.ndarray

    @classmethod
    def project(cls, axes: np.ndarray) -> "StaticView":
        """The static vectors on `axes`, which is their width by any number."""
        arrays = static.vectors().model.arrays
        table = np.empty((len(arrays["table"]), axes.shape[1] + 1), np.float32)
        for at in range(0, len(table), _ROWS_AT_ONCE):
            rows = arrays["table"][at : at + _ROWS_AT_ONCE].astype(np.float32)
            table[at : at + _ROWS_AT_ONCE, :-1] = rows @ axes.astype(np.float32)
            table[at : at + _ROWS_AT_ONCE, -1] = np.einsum("ij,ij->i", rows, rows)
        table *= arrays["scales"][:, None]
        table[:, -1] *= arrays["scales"]
        return cls({name: arrays[name] for name in Vocabulary.ARRAYS}, table)

    @classmethod
    def restore(cls, arrays: dict[str, np.ndarray]) -> "StaticView":
        return cls({name: arrays[name] for name in Vocabulary.ARRAYS}, arrays["piece_table"])

    def stored(self) -> dict[str, np.ndarray]:
        return self.packed | {"piece_table": self.table}

    def read(self, batch: Batch) -> Contributions:
        pieces = self._vocabulary.pieces(batch)
        return _read(batch, pieces.rows, pieces.starts, self.table)

    @cached_property
    def _vocabulary(self) -> Vocabulary:
        return Vocabulary.of(self.packed)

    def __getstate__(self) -> dict[str, object]:
        """Copies for other processes build the vocabulary anew."""
        return {"packed": self.packed, "table": self.table}


def _read(batch: Batch, rows: np.ndarray, starts: np.ndarray, table: np.ndarray) -> Contributions:
    """A text's vector is scaled to about length one, which its pieces' lengths alone tell."""
    words = sums(rows, starts, table)
    squares = words[:, -1:]
    total = sums(batch.ids, batch.starts, squares) + _KINSHIP * word_sums(batch, squares**0.5) ** 2
    return Contributions(words[:, :-1], np.maximum(np.sqrt(total[:, 0]), 1e-6))


def text_vectors(batch: Batch) -> np.ndarray:
    """Each text's static vector, as a `StaticView` sees it before projection."""
    source = static.vectors()
    pieces = source.pieces(batch)
    used, places = np.unique(pieces.rows, return_inverse=True)
    rows = source.rows(used)
    table = np.column_stack([rows, np.einsum("ij,ij->i", rows, rows)])
    return _read(batch, places, pieces.starts, table).scores(batch)


def nearest_pieces(directions: np.ndarray, count: int) -> np.ndarray:
    """For each direction, that of the summed vectors of the pieces nearest to it."""
    table = StaticView.project(directions.T).table
    cosines = table[:, :-1].T / np.sqrt(table[:, -1]).clip(1e-6)
    nearest = np.argpartition(-cosines, count, axis=1)[:, :count]
    return unit(np.stack([static.vectors().rows(rows).sum(axis=0) for rows in nearest]))

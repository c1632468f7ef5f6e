"""SRS steps 1 to 4: terms, their numbers, and their weights in a document."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from tatparya.text.tokens import Batch

WEIGHTINGS = ("tf", "tf-idf", "pe-tf-idf")
_BASE = 10_000
_STOPPED, _UNSEEN = -2, -1


def term_number(term: str) -> int:
    """The term's UTF-16 bytes, byte-order mark first, read little-endian."""
    return int.from_bytes(f"\ufeff{term}".encode("utf-16-le"), "little")


def positional_encoding(count: int, depth: int = 64) -> np.ndarray:
    """PE(k) for the first `count` positions, averaged over the `depth / 2` frequencies."""
    total = np.zeros(count)
    for i in range(depth // 2):
        angles = np.arange(count) / _BASE ** (2 * i / depth)
        total += np.sin(angles) + np.cos(angles)
    return total / (depth // 2)


@dataclass(frozen=True)
class Terms:
    """The training documents' terms, in the order of their numbers."""

    words: list[str]
    stop_words: list[str]
    idf: np.ndarray
    weighting: str

    @classmethod
    def learn(cls, batch: Batch, weighting: str, stop_share: float) -> "Terms":
        """A word is a stop word if more than `stop_share` of the documents have it."""
        width = max(len(batch.keys), 1)
        documents = np.bincount(np.unique(batch.rows * width + batch.ids) % width)
        common = documents > max(stop_share * len(batch), 1)
        kept = sorted(
            np.flatnonzero(batch.is_word & ~common), key=lambda at: term_number(batch.key_list[at])
        )
        stopped = sorted(batch.key_list[at] for at in np.flatnonzero(batch.is_word & common))
        idf = np.log(len(batch) / documents[kept]).astype(np.float32)
        return cls([batch.key_list[at] for at in kept], stopped, idf, weighting)

    @cached_property
    def _columns(self) -> dict[int, int]:
        stopped = dict.fromkeys(map(term_number, self.stop_words), _STOPPED)
        return stopped | {term_number(word): at for at, word in enumerate(self.words)}

    def weights(self, batch: Batch) -> csr_array:
        """Documents by terms. A term unseen in training has no column, but holds its position."""
        of_key = np.array([self._columns.get(term_number(k), _UNSEEN) for k in batch.key_list], int)
        of_key[~batch.is_word] = _STOPPED
        is_term = of_key[batch.ids] != _STOPPED
        rows, columns = batch.rows[is_term], of_key[batch.ids[is_term]]
        positions = np.arange(len(rows)) - np.searchsorted(rows, np.arange(len(batch)))[rows]
        seen = columns != _UNSEEN
        width = len(self.words)
        cells, cell_of, counts = np.unique(
            rows[seen] * width + columns[seen], return_inverse=True, return_counts=True
        )
        rows, columns = np.divmod(cells, width)
        values = counts * (1.0 if self.weighting == "tf" else self.idf[columns])
        if self.weighting == "pe-tf-idf":
            encoded = positional_encoding(positions.max(initial=0) + 1)[positions[seen]]
            values += np.bincount(cell_of, encoded) / counts
        starts = np.searchsorted(rows, np.arange(len(batch) + 1))
        parts = values.astype(np.float32), columns.astype(np.int32), starts.astype(np.int32)
        return csr_array(parts, (len(batch), width))

    def vectors(self, batch: Batch) -> csr_array:
        return unit_rows(self.weights(batch))


def unit_rows(weights: csr_array) -> csr_array:
    """Scale each document, in place, to length one."""
    lengths = np.sqrt((weights * weights).sum(axis=1))
    weights.data /= np.repeat(np.maximum(lengths, 1e-12), np.diff(weights.indptr))
    return weights

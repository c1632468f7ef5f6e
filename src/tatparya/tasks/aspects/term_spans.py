"""Between spans of characters and runs of tokens."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.text.spans import checked_span
from tatparya.text.tokens import Batch


class Terms(NamedTuple):
    """Terms as columns: each one's text, its characters there, and its tokens in the batch."""

    rows: np.ndarray
    starts: np.ndarray
    ends: np.ndarray
    first: np.ndarray
    past: np.ndarray

    def means(self, values: np.ndarray) -> np.ndarray:
        """For each term, the mean of its tokens' rows."""
        totals = np.zeros((len(values) + 1, values.shape[1]))
        np.cumsum(values, axis=0, dtype=np.float64, out=totals[1:])
        return (totals[self.past] - totals[self.first]) / (self.past - self.first)[:, None]


def of_tokens(batch: Batch, first: np.ndarray, past: np.ndarray) -> Terms:
    starts, ends = batch.tokens.offsets()
    return Terms(batch.rows[first], starts[first], ends[past - 1], first, past)


def of_spans(batch: Batch, spans: Sequence[Iterable[Any]]) -> Terms:
    """The terms that each text's spans name. A term's tokens are those that it touches."""
    listed = [
        (row, *checked_span(text, span)[1:])
        for row, (text, own) in enumerate(zip(batch.texts, spans, strict=True))
        for span in own
    ]
    rows, starts, ends = np.array(listed, np.int64).reshape(-1, 3).T
    token_starts, token_ends = batch.tokens.offsets()
    stride = max(map(len, batch.texts), default=0) + 1
    first = np.searchsorted(batch.rows * stride + token_ends, rows * stride + starts, "right")
    past = np.searchsorted(batch.rows * stride + token_starts, rows * stride + ends)
    if len(blank := np.flatnonzero(past <= first)):
        raise TatparyaError(f"the span {listed[blank[0]][1:]} holds no word")
    return Terms(rows, starts, ends, first, past)

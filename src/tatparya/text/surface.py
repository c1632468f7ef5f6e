"""What a batch's keys leave out: each token's place and capitals."""

import numpy as np

from tatparya.text.tokens import Batch

LOWER, TITLE, UPPER = range(3)


def cases(batch: Batch) -> np.ndarray:
    """Each token's case. Scripts without capitals are lower case."""
    tokens = batch.tokens.flat
    title, upper = (tokens.str.contains(p).to_numpy() for p in ("^[A-Z]", "^[A-Z][A-Z0-9]"))
    return title.astype(np.int64) + upper


def offsets(batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    """Where each token starts and ends in its text."""
    tokens = batch.tokens.flat
    find, end = " ".join(batch.texts).find, 0
    ends = np.array([end := find(token, end) + len(token) for token in tokens.to_list()], np.int64)
    sizes = np.fromiter(map(len, batch.texts), np.int64, len(batch)) + 1
    ends -= (np.cumsum(sizes) - sizes)[batch.rows]
    return ends - tokens.str.len_chars().to_numpy().astype(np.int64), ends

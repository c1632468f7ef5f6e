"""What a batch's keys leave out: each token's place and capitals."""

import numpy as np

from tatparya.text.tokens import Batch

LOWER, TITLE, UPPER = range(3)
# A letter with an accent does not count, whether or not the accent is a character of its own.
_TITLE, _UPPER = (rf"^[A-Z]{more}(?:[^\x{{300}}-\x{{36f}}]|$)" for more in ("", "[A-Z0-9]"))


def cases(batch: Batch) -> np.ndarray:
    """Each token's case. Scripts without capitals are lower case."""
    tokens = batch.tokens.flat
    title, upper = (tokens.str.contains(p).to_numpy() for p in (_TITLE, _UPPER))
    return title.astype(np.int64) + upper


def offsets(batch: Batch) -> tuple[np.ndarray, np.ndarray]:
    """The tokens' offsets, for `batch.shared`."""
    return batch.tokens.offsets()

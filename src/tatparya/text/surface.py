"""What a batch's keys leave out: each token's capitals."""

from functools import cache

import numpy as np

from tatparya.text import patterns
from tatparya.text.tokens import Batch

LOWER, TITLE, UPPER = range(3)
# A letter with an accent does not count, whether or not the accent is a character of its own.
_TITLE, _UPPER = (rf"^[A-Z]{more}(?:[^\x{{300}}-\x{{36f}}]|$)" for more in ("", "[A-Z0-9]"))


def cases(batch: Batch) -> np.ndarray:
    """Each token's case. Scripts without capitals are lower case."""
    spellings, ids = batch.spellings
    column = cache(lambda: patterns.column(spellings))
    title, upper = (patterns.contains(spellings, p, column) for p in (_TITLE, _UPPER))
    return (title.astype(np.int64) + upper).take(ids)

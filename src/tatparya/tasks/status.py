"""Whether a text can be read, and if not, why."""

import numpy as np

from tatparya.models.ngrams import sums
from tatparya.tasks import language
from tatparya.text.tokens import Batch

OK = "ok"
EMPTY = "empty"
NO_WORDS = "no words"
UNSUPPORTED = "unsupported language"
GARBLED = "unreadable: saved or opened in the wrong encoding"
LOST = "unreadable: the letters were saved as question marks"
_STATUSES = np.array([EMPTY, GARBLED, LOST, NO_WORDS, UNSUPPORTED, OK], object)

_SIGNS = [
    r"[^\n\r]",
    r"[\x{2600}-\x{27bf}\x{2b50}\x{1f000}-\x{1faff}]|^[:;]-?[()]$|^#",
    r"^\?{2,}$",
    r"^\x{fffd}$",
]
# UTF-8 Devanagari or Kannada, read as Windows-1252.
_MISREAD = r"à[¤¥²³].{1,2}à[¤¥²³]"


def statuses(batch: Batch) -> np.ndarray:
    signs = np.stack([batch.matches(sign) for sign in _SIGNS], axis=1).astype(np.float32)
    tokens, expressive, questions, broken = sums(batch.ids, batch.starts, signs).T
    words = batch.shared(language.script_counts).sum(axis=1)
    faults = [
        tokens == 0,
        (broken > 2 + 2 * words) | batch.column.str.contains(_MISREAD).to_numpy(),
        (questions > 1) & (questions > 2 * words),
        (words == 0) & (expressive == 0),
        (words > 0) & (batch.shared(language.identify) == language.UNDETERMINED),
        np.ones(len(batch), bool),
    ]
    return _STATUSES[np.argmax(faults, axis=0)]

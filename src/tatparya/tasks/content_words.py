"""The words that say what a text is about: no grammar, no bare verdict, no word like "app"."""

from functools import cache

import numpy as np

from tatparya.lang import word_list
from tatparya.models import static
from tatparya.text.tokens import Batch

# A word with such a cosine to one of these is its synonym, translation or misspelling.
_SAME = 0.68
_PLAIN = {
    "verdicts": "good nice best excellent awesome amazing superb bad worst useless pathetic",
    "generic": "app service product experience company",
}


def is_verdict(batch: Batch) -> np.ndarray:
    """For each key: is it a word such as "good" or "worst"?"""
    return _is_like(batch, "verdicts")


def is_content(batch: Batch) -> np.ndarray:
    """For each key. Tasks get it by `batch.shared(is_content)`."""
    empty = batch.among(word_list("stop")) | batch.among(word_list("fillers"))
    return batch.is_word & ~(empty | batch.shared(is_verdict) | _is_like(batch, "generic"))


def has_content(batch: Batch) -> np.ndarray:
    """For each text."""
    return np.bincount(batch.rows, batch.shared(is_content)[batch.ids], len(batch)) > 0


def _is_like(batch: Batch, listed: str) -> np.ndarray:
    words = batch.shared(static.vectors().words)
    lengths = np.sqrt(np.einsum("ij,ij->i", words, words))
    near = (words @ _plain(listed).T).max(axis=1) > _SAME * lengths
    return near | batch.among(word_list(listed))


@cache
def _plain(listed: str) -> np.ndarray:
    return static.vectors().encode(Batch(_PLAIN[listed].split()))

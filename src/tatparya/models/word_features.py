"""What a tagger knows of a word: its spelling, its ends, its shape and a lexicon's hints.

Saved taggers depend on all of this.
"""

from functools import lru_cache
from unicodedata import normalize

import numpy as np
import regex

from tatparya.models.hashes import HashTable, Strings, mix
from tatparya.text.words import Words

_PREFIXES = np.array([1, 2, 3, 4, 6])
_SUFFIXES = np.array([1, 2, 3, 4, 5, 7])
_LONGEST = 14
# Columns of the features, and the salt that each is hashed with. The length is third.
WHOLE, SHAPE = 0, 1
SUFFIX = {size: 3 + len(_PREFIXES) + at for at, size in enumerate(_SUFFIXES.tolist())}
_SALTS = np.array([0, 1, 2, *[3] * len(_PREFIXES), *[4] * len(_SUFFIXES)], np.uint64)
_FIRST_HINT_SALT = 5
NO_HINTS = HashTable(np.zeros(0, np.uint32), np.zeros((0, 0), np.uint8))

_DIGIT = regex.compile(r"\d")
_RUN = regex.compile(
    r"(?P<a>\p{Ll}+)|(?P<x>[\p{Lo}\pM\p{Cf}]+)|(?P<B>\p{Lu}\p{Lu}+|B)|(?P<A>\p{Lu})|\d+"
)
_REMEMBERED, _LONGEST_REMEMBERED = 2**16, 100


def word_features(words: Words, hints: HashTable = NO_HINTS) -> np.ndarray:
    """A row of hashes for each spelling. Zero stands for none."""
    count = len(words.spellings)
    strings = Strings(zeroed_keys(words) + list(map(shape, words.spellings)))
    starts, ends = strings.starts[:count, None], strings.ends[:count, None]
    lengths = ends - starts
    columns = [
        strings.sums(strings.starts, strings.ends).reshape(2, count).T,
        np.minimum(lengths, _LONGEST).astype(np.uint64),
        strings.sums(starts, np.minimum(starts + _PREFIXES, ends)),
        strings.sums(np.maximum(ends - _SUFFIXES, starts), ends),
    ]
    features = mix(np.concatenate(columns, axis=1), _SALTS)
    features[:, 3:] *= lengths >= np.concatenate([_PREFIXES, _SUFFIXES + 1])
    if not hints.values.size:
        return features
    hinted = hints.get(features[:, WHOLE])
    salts = _FIRST_HINT_SALT + np.arange(hinted.shape[1], dtype=np.uint64)
    return np.concatenate([features, mix(hinted, salts)], axis=1)


def zeroed_keys(words: Words) -> list[str]:
    """The keys with 0 for every digit, since numbers of one form are used alike."""
    return _DIGIT.sub("0", "\t".join(words.keys)).split("\t") if words.keys else []


def shape(word: str) -> str:
    """A run of small letters is a, of caseless ones x, of digits 0 and of capitals B.

    A capital alone is A, unless it is B.
    """
    return _remembered_shape(word) if len(word) < _LONGEST_REMEMBERED else _shape(word)


def _shape(word: str) -> str:
    return _RUN.sub(lambda run: run.lastgroup or "0", word)


@lru_cache(_REMEMBERED)
def _remembered_shape(word: str) -> str:
    return _shape(normalize("NFC", word))

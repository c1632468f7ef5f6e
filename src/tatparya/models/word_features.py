"""What the network knows of a word: its spelling, its ends, its shape and a lexicon's hints."""

from unicodedata import normalize

import numpy as np

from tatparya.models.hashes import Strings, Table, mix
from tatparya.text.characters import Classes, Joined, code_points, lengths_of
from tatparya.text.words import Words

_PREFIXES = np.array([1, 2, 3, 4, 6])
_SUFFIXES = np.array([1, 2, 3, 4, 5, 7])
_CLASSES = Classes(r"\p{Ll}", r"\p{Lu}", r"[\p{Lo}\pM\p{Cf}]", r"\d")
_SMALL, _CAPITAL, _CASELESS, _DIGIT = 1, 2, 4, 8
_SIGNS = np.zeros(_DIGIT + 1, np.uint32)
_SIGNS[[_SMALL, _CAPITAL, _CASELESS, _DIGIT]] = code_points("aAx0")
# Columns of the features.
WHOLE, SHAPE = 0, 1
SUFFIX = {size: 3 + len(_PREFIXES) + at for at, size in enumerate(_SUFFIXES.tolist())}
NO_HINTS = Table(np.zeros(0, np.uint32), np.zeros((0, 0), np.uint8))


def word_features(words: Words, hints: Table = NO_HINTS) -> np.ndarray:
    """A row of hashes for each spelling. Zero stands for none."""
    keys = Strings.of_codes(_zeroed("".join(words.keys)), lengths_of(words.keys))
    starts, ends, lengths = keys.starts[:, None], keys.ends[:, None], keys.lengths[:, None]
    whole = keys.whole()
    columns = [
        whole[:, None],
        _shapes(words).whole(1)[:, None],
        mix(np.minimum(lengths, 14), 2),
        keys.hashes(starts, np.minimum(starts + _PREFIXES, ends), 3) * (lengths >= _PREFIXES),
        keys.hashes(np.maximum(ends - _SUFFIXES, starts), ends, 4) * (lengths > _SUFFIXES),
    ]
    columns += [mix(hint[:, None], 5 + at) for at, hint in enumerate(hints.get(whole).T)]
    return np.concatenate(columns, axis=1)


def zeroed_keys(words: Words) -> list[str]:
    """The keys with 0 for every digit, since numbers of one form are used alike."""
    zeroed = _zeroed("\t".join(words.keys)).tobytes().decode("utf-32-le")
    return zeroed.split("\t") if words.keys else []


def _zeroed(text: str) -> np.ndarray:
    codes = code_points(text)
    return np.where(_CLASSES(codes) == _DIGIT, _SIGNS[_DIGIT], codes)


def _shapes(words: Words) -> Strings:
    """A run of small letters is a, of caseless ones x, of digits 0 and of capitals B.

    A capital alone is A, unless it is B.
    """
    joined = words.joined
    if ((joined.codes >= 0x300) & (joined.codes < 0x370)).any():  # accents apart from their letters
        joined = Joined([normalize("NFC", w) if len(w) < 100 else w for w in words.spellings])
    codes, spaces = joined.codes, joined.starts
    classes = _CLASSES(codes)
    repeats = np.zeros(len(codes) + 1, bool)
    repeats[1:-1] = (classes[1:] == classes[:-1]) & (classes[1:] > 0)
    signs = np.where(classes, _SIGNS.take(classes), codes)
    signs[(classes == _CAPITAL) & (repeats[1:] | (codes == ord("B")))] = ord("B")
    repeats[spaces] = True
    kept = (~repeats[:-1]).nonzero()[0]
    bounds = kept.searchsorted(spaces)
    return Strings.of_codes(signs.take(kept), bounds[1:] - bounds[:-1])

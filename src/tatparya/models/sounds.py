"""How words sound, roughly enough that scripts and spellings agree."""

import re

import numpy as np
import polars as pl

from tatparya.models.ngrams import code_points

SKELETON_ROWS = 4096
_PREFIXES = (3, 4, 6)
_CONSONANTS = [
    "kcqxकखಕಖ", "gगघಗಘ", "sचछशषसಚಛಶಷಸ", "jzजझಜಝ", "tटठतथಟಠತಥ", "dडढदधಡಢದಧ",
    "nmङञणनमंಙಞಣನಮಂ", "pfपफಪಫ", "bबभಬಭ", "rरृऋರೃಋ", "lलळಲಳ", "vwवವ",
]  # fmt: skip
_SIBILANT, _FIRST_DIGIT = 3, len(_CONSONANTS) + 1
_CLASSES = np.zeros(0xD00, np.int64)
for _number, _letters in enumerate(_CONSONANTS, 1):
    _CLASSES[[ord(letter) for letter in _letters]] = _number
for _zero in "0०೦":
    _CLASSES[ord(_zero) : ord(_zero) + 10] = _FIRST_DIGIT + np.arange(10)
_SOFTENS_C = np.isin(np.arange(0xD00), [ord(letter) for letter in "eihy"])
_ALIKE = str.maketrans("wzfq", "vjpk")
_UNWRITTEN = re.compile(r"(?<=[bcdgjkpst])h+|m(?=[^aeioumy\W])")
_DOUBLED = re.compile(r"([a-z])\1+")


def loose(words: list[str]) -> list[str]:
    """Romanised words without the differences that people spell at will (thumbaa, tumba)."""
    text = "\n".join(words).translate(_ALIKE).replace("ee", "i").replace("oo", "u")
    text = _UNWRITTEN.sub(lambda found: "n" if found[0] == "m" else "", text)
    return _DOUBLED.sub(r"\1", text).split("\n") if words else []


def skeletons(words: pl.Series) -> tuple[np.ndarray, np.ndarray]:
    """Hashes of each word's first few consonants or digits, and how many of those it has.

    A name keeps these in any script and under any ending.
    """
    codes, starts = code_points(words)
    codes = np.minimum(codes, len(_CLASSES) - 1)
    classes = _CLASSES[codes]
    classes[:-1][(codes[:-1] == ord("c")) & _SOFTENS_C[codes[1:]]] = _SIBILANT
    at = np.flatnonzero(classes)
    word, classes = np.searchsorted(starts, at, "right") - 1, classes[at]
    fresh = classes >= _FIRST_DIGIT
    fresh |= (np.diff(word, prepend=-1) != 0) | (np.diff(classes, prepend=0) != 0)
    word, classes = word[fresh], classes[fresh]
    lengths = np.bincount(word, minlength=len(words))
    place = np.arange(len(word)) - (np.cumsum(lengths) - lengths)[word]
    early = place < _PREFIXES[-1]
    digits = np.zeros((len(words), _PREFIXES[-1]), np.int64)
    digits[word[early], place[early]] = classes[early] << (5 * place[early])
    prefixes = np.cumsum(digits, axis=1)[:, np.array(_PREFIXES) - 1]
    return (prefixes * 0x9E3779B1 >> 20) % SKELETON_ROWS, lengths

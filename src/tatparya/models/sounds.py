"""How words sound, roughly enough that scripts and spellings agree."""

import re

import numpy as np

from tatparya.text.characters import Joined, code_points

SKELETON_ROWS = 4096
_PREFIXES = (3, 4, 6)
_CONSONANTS = [
    "kcqxकखಕಖ", "gगघಗಘ", "sचछशषसಚಛಶಷಸ", "jzजझಜಝ", "tटठतथಟಠತಥ", "dडढदधಡಢದಧ",
    "nmङञणनमंಙಞಣನಮಂ", "pfपफಪಫ", "bबभಬಭ", "rरृऋರೃಋ", "lलळಲಳ", "vwवವ",
]  # fmt: skip
_SIBILANT, _FIRST_DIGIT, _EDGE = 3, len(_CONSONANTS) + 1, 127
_CLASSES = np.zeros(0xD00, np.int8)
for _number, _letters in enumerate(_CONSONANTS, 1):
    _CLASSES[[ord(letter) for letter in _letters]] = _number
for _zero in "0०೦":
    _CLASSES[ord(_zero) : ord(_zero) + 10] = _FIRST_DIGIT + np.arange(10)
_SOFTENS_C = np.isin(np.arange(0xD00), [ord(letter) for letter in "eihy"])
_SPELT_ALIKE = [("w", "v"), ("z", "j"), ("f", "p"), ("q", "k"), ("ee", "i"), ("oo", "u")]
_NASAL = re.compile(r"m(?=[^aeioumy\W])")
_BREATH = re.compile(r"h(?<=[bcdgjkpst]h)h*")


def loose(words: list[str]) -> list[str]:
    """Romanised words without the differences that people spell at will (thumbaa, tumba).

    No word may hold a tab.
    """
    if not words:
        return []
    text = "\t".join(words)
    for spelling, usual in _SPELT_ALIKE:
        text = text.replace(spelling, usual)
    codes = code_points(_BREATH.sub("", _NASAL.sub("n", text)) + "\t")
    single = (codes[:-1] != codes[1:]) | (codes[:-1] - ord("a") >= 26)
    return codes[:-1][single].tobytes().decode("utf-32-le").split("\t")


def skeletons(words: Joined) -> tuple[np.ndarray, np.ndarray]:
    """Hashes of each word's first few consonants or digits, and how many of those it has.

    A name keeps these in any script and under any ending.
    """
    classes = _CLASSES.take(words.codes, mode="clip")
    c = (words.codes == ord("c")).nonzero()[0]
    classes[c[_SOFTENS_C.take(words.codes[c + 1], mode="clip")]] = _SIBILANT
    classes[words.starts] = _EDGE
    classes = classes[classes > 0]
    fresh = classes >= _FIRST_DIGIT
    fresh[1:] |= classes[1:] != classes[:-1]
    classes = classes[fresh]
    edges = (classes == _EDGE).nonzero()[0]
    lengths, places = edges[1:] - edges[:-1] - 1, np.arange(_PREFIXES[-1])[:, None]
    digits = classes.take(edges[:-1] + 1 + places, mode="clip") * (places < lengths)
    prefixes = np.add.accumulate(digits << 5 * places)[np.array(_PREFIXES) - 1].T
    return (prefixes * 0x9E3779B1 >> 20) % SKELETON_ROWS, lengths

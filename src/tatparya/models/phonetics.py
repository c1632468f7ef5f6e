"""How words sound, roughly enough that scripts and spellings agree."""

import re

import numpy as np

from tatparya.lang import SCRIPTS
from tatparya.text.characters import Joined, code_points

SKELETON_ROWS = 4096
_PREFIXES = (3, 4, 6)
# Each class of sound: its Latin letters, and its Brahmic ones by their spelling in ISO 15919.
_CONSONANTS = {
    "kcqx": "k kh", "g": "g gh", "s": "c ch ś ṣ s", "jz": "j jh", "t": "ṭ ṭh t th",
    "d": "ḍ ḍh d dh", "nm": "ṅ ñ ṇ n m ṁ", "pf": "p ph", "b": "b bh", "r": "r r̥ -r̥", "l": "l ḷ",
    "vw": "v",
}  # fmt: skip
_SIBILANT, _FIRST_DIGIT, _EDGE = list(_CONSONANTS).index("s") + 1, len(_CONSONANTS) + 1, 127
_CLASSES = np.zeros(SCRIPTS[-1].block[1] + 2, np.int8)
for _script in SCRIPTS:
    for _number, (_latin, _names) in enumerate(_CONSONANTS.items(), 1):
        _letters = "".join(_script.alphabet.get(name, "") for name in _names.split())
        _CLASSES[code_points(_latin + _letters)] = _number
    _CLASSES[code_points(_script.digits)] = _FIRST_DIGIT + np.arange(len(_script.digits))
_SOFTENS_C = np.isin(np.arange(129), [ord(letter) for letter in "eihy"])
_SPELT_ALIKE = [("w", "v"), ("z", "j"), ("f", "p"), ("q", "k"), ("ee", "i"), ("oo", "u")]
_NASAL = re.compile(r"m(?=[^aeioumy\W])")
_DOUBLED = re.compile(r"([a-z])(?=\1)")
_BREATH = re.compile(r"h(?<=[bcdgjkpst]h)h*")


def loose_spelling(text: str) -> str:
    """Romanised text without the differences that people spell at will (thumbaa, tumba)."""
    for spelling, usual in _SPELT_ALIKE:
        text = text.replace(spelling, usual)
    return _DOUBLED.sub("", _BREATH.sub("", _NASAL.sub("n", text)))


def loose(words: list[str]) -> list[str]:
    """Each word's `loose_spelling`. No word may hold a tab."""
    return loose_spelling("\t".join(words)).split("\t") if words else []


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

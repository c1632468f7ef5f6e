"""Text typed in a legacy font, which stores Hindi or Kannada as Latin letters and signs.

A linear model scores each word by its characters, with their case, and by their kinds.
"""

import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from tatparya.models.folder import SHIPPED, Model
from tatparya.text.characters import code_points

BITS = 16
_KNOWN = 0x2200  # Characters from here on count as one.
_SPACE, _NEUTRAL = 1, 2
_BASE, _MIX = np.uint32(0x01000193), np.uint32(0x9E3779B1)
# The share of a text's characters that must be in such words, and their total log-odds.
_SHARE, _EVIDENCE = 0.4, 5.0
_ONE_WORD = 10.0


class WordFeatures(NamedTuple):
    """Each character's features, where each word starts, and the text that it belongs to."""

    features: np.ndarray
    starts: np.ndarray
    rows: np.ndarray
    sizes: np.ndarray  # characters other than digits and spaces
    is_latin: np.ndarray


@cache
def _kinds() -> np.ndarray:
    """For each character a number for its category, and whether it is ASCII or a vowel."""

    def kind(letter: str) -> int:
        if letter in " \t\r\n":
            return _SPACE
        if letter.isdecimal():
            return _NEUTRAL
        case = {"Lu": 0, "Ll": 1}.get(unicodedata.category(letter), 2)
        return 3 + case + 3 * letter.isascii() + 6 * (letter.lower() in "aeiou.,")

    kinds = np.zeros(_KNOWN + 1, np.uint32)
    latin = [*range(0x250), *range(0x2C6, 0x2DD), *range(0x1E00, 0x1F00), *range(0x2010, 0x2123)]
    kinds[latin] = [kind(chr(code)) for code in latin]
    return kinds


def words_of(texts: Sequence[str]) -> WordFeatures:
    """The words between spaces. A word's features depend on that word alone."""
    joined = "   " + " ".join(texts) + " "
    codes = np.minimum(code_points(joined), _KNOWN)
    kinds = _kinds()[codes]
    codes = np.where(kinds > _NEUTRAL, codes, kinds)
    inside = kinds != _SPACE
    two = codes[3:] * _BASE + codes[2:-1]
    three = two * _BASE + codes[1:-2] * inside[2:-1]
    shape = kinds[3:] + 16 * kinds[2:-1]
    shape += inside[2:-1] * (256 * kinds[1:-2] + 4096 * kinds[:-3] * inside[1:-2])
    features = (np.stack([two, three, shape]) * _MIX) >> np.uint32(32 - BITS)
    live = inside[3:] | inside[2:-1]
    firsts = np.flatnonzero(inside[3:] & ~inside[2:-1])
    starts = np.cumsum(live)[firsts] - 1
    rows = np.searchsorted(np.cumsum([len(text) + 1 for text in texts]), firsts, "right")
    own = kinds[3:][live]
    counts = np.add.reduceat(np.stack([own == 0, own > _NEUTRAL]), starts, axis=1, dtype=np.int32)
    return WordFeatures(features[:, live], starts, rows, counts.sum(axis=0), counts[1] > counts[0])


@cache
def shipped() -> dict[str, np.ndarray]:
    return Model.load(SHIPPED / "legacy-fonts", "legacy-fonts").arrays


def is_legacy(texts: Sequence[str]) -> np.ndarray:
    words = words_of(texts)
    scores = shipped()["features"].take(words.features).sum(axis=0) * shipped()["scale"]
    odds = np.clip(np.add.reduceat(scores, words.starts) * words.is_latin, -_ONE_WORD, _ONE_WORD)
    size, odd, evidence = (
        np.bincount(words.rows, values, len(texts))
        for values in (words.sizes, words.sizes * (odds > 0), np.maximum(odds, 0))
    )
    return (odd > _SHARE * size) & (evidence > _EVIDENCE)

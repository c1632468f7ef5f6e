"""Runs of words that could be phrases, merged within each text by their stems."""

from dataclasses import dataclass

import numpy as np

from tatparya.models.word_classes import ADJECTIVE, NAME, NOUN
from tatparya.tasks.keywords.words import Words

LONGEST = 4
_LONGEST_COMPOUND = 4
_FEWEST_NOUN = 0.25
_FEWEST_NOMINAL = 0.1
_BASE = np.uint64(0x9E3779B97F4A7C15)


@dataclass
class Units:
    """The words that phrases are made of. A compound with hyphens is one unit."""

    first: np.ndarray  # token
    last: np.ndarray  # token
    hashes: np.ndarray
    classes: np.ndarray
    noun: np.ndarray  # the chance that it can end a phrase
    nominal: np.ndarray  # the chance that it can stand in one
    joins: np.ndarray  # may it share a phrase with the unit before it?


@dataclass
class Candidates:
    """Places where phrases stand. Those of phrase `i` are `bounds[i]:bounds[i + 1]`, in order."""

    units: Units
    first: np.ndarray  # unit
    last: np.ndarray  # unit
    bounds: np.ndarray
    rows: np.ndarray  # of each phrase


def _units(words: Words) -> Units:
    inner = words.hyphen | np.roll(words.hyphen, 1)
    first = np.flatnonzero(~inner)
    sizes = np.diff(first, append=len(inner))
    last = first + sizes - 1
    place = (np.arange(len(inner)) - np.repeat(first, sizes)).astype(np.uint64)
    hashes = np.add.reduceat(words.hashes * (place * _BASE * _BASE + np.uint64(1)), first)
    classes = words.classes[last]
    noun = (classes[:, NOUN] + classes[:, NAME]) * (words.content[last] | (sizes > 1))
    nominal = np.where(sizes > 1, 0.95, noun + classes[:, ADJECTIVE])
    usable = np.logical_or.reduceat(words.content, first) & (sizes < 2 * _LONGEST_COMPOUND)
    kept = usable & (nominal >= _FEWEST_NOMINAL)
    joins = np.roll(kept & ~words.closes[last], 1) & words.follows[first]
    return Units(*(array[kept] for array in (first, last, hashes, classes, noun, nominal, joins)))


def candidates(words: Words) -> Candidates:
    """Every run of up to `LONGEST` units that ends in a noun. The batch must have tokens."""
    units = _units(words)
    first = last = np.flatnonzero(units.noun >= _FEWEST_NOUN)
    hashes = units.hashes[last]
    runs = [(first, last, hashes)]
    for _ in range(LONGEST - 1):
        grows = units.joins[first] & (units.hashes[first] != units.hashes[first - 1])
        first, last = first[grows] - 1, last[grows]
        hashes = hashes[grows] * _BASE + units.hashes[first]
        runs.append((first, last, hashes))
    first, last, hashes = map(np.concatenate, zip(*runs, strict=True))
    rows = words.batch.rows[units.first[first]]
    order = np.lexsort((hashes, rows))
    rows, hashes = rows[order], hashes[order]
    starts = np.flatnonzero((np.diff(rows, prepend=-1) != 0) | (hashes != np.roll(hashes, 1)))
    return Candidates(units, first[order], last[order], np.append(starts, len(rows)), rows[starts])

"""The few numbers about a text that suffice to tell which others may be copies of it."""

from typing import NamedTuple

import numpy as np
import polars as pl

from tatparya.models.hashes import mix
from tatparya.models.runs import lists, sums
from tatparya.models.static import vectors
from tatparya.tasks.duplicates.compared_words import NEGATOR, NUMBER, STOP, ComparedWords, hashes
from tatparya.tasks.duplicates.numbers import number_words, value
from tatparya.tasks.duplicates.references import are_references
from tatparya.text.tokens import LINE_BREAKS, Batch

# Raise this whenever a text's sketch changes, also through the tokeniser or the static vectors.
SKETCH_VERSION = 4
HASHES = 24
VECTOR_LENGTH = 400
# Two texts that share a run of `_GRAM + _WINDOW - 1` words share a mark.
_GRAM, _WINDOW = 4, 3
_WITH_STOP_WORDS = 32
_SCRAMBLE = np.uint64(0x9E3779B97F4A7C15)


class Sketches(NamedTuple):
    """Sketches as arrays, with a row for each text."""

    identity: np.ndarray  # equal for exact copies, and zero for an empty text
    characters: np.ndarray
    words: np.ndarray
    form: np.ndarray
    reference: np.ndarray
    negated: np.ndarray
    figures: np.ndarray  # a bit for the value of each number in figures
    numbers: np.ndarray  # the same for all numbers; every bit if several make one value
    vector: np.ndarray
    least: np.ndarray  # the MinHash signature of the words' sounds
    marks: pl.Series

    @classmethod
    def of(cls, frame: pl.DataFrame) -> "Sketches":
        return cls._make(
            frame[name] if name == "marks" else frame[name].to_numpy() for name in cls._fields
        )


def sketch(batch: Batch) -> pl.DataFrame:
    """A small row for each text, which depends on that text alone. It serves both speeds."""
    words = ComparedWords(batch)
    found = Sketches(
        _identities(words),
        batch.column.str.len_chars().to_numpy().astype(np.uint32),
        words.sizes.astype(np.uint32),
        words.forms.astype(np.uint8),
        are_references(words),
        words.totals(words.roles == NEGATOR) > 0,
        *_number_bits(words),
        _vectors(words),
        _least(words),
        _marks(words),
    )
    return pl.DataFrame(found._asdict())


def _wrapped_sums(values: np.ndarray, starts: np.ndarray) -> np.ndarray:
    totals = np.zeros(len(values) + 1, np.uint64)
    np.cumsum(values, out=totals[1:])
    return np.diff(totals[starts])


def _identities(words: ComparedWords) -> np.ndarray:
    batch = words.batch
    counted = ~batch.matches(f"^[{LINE_BREAKS}]")[batch.ids]
    before = np.append(0, np.cumsum(counted))
    places = (before[:-1] - before[batch.starts[batch.rows]]).astype(np.uint64)
    mixed = (hashes(words.keys)[words.token_ids] + places * _SCRAMBLE) * _SCRAMBLE
    mixed = (mixed ^ (mixed >> np.uint64(32))) * _SCRAMBLE
    return _wrapped_sums(mixed * counted, batch.starts)


def _number_bits(words: ComparedWords) -> tuple[np.ndarray, np.ndarray]:
    at = np.flatnonzero(words.roles == NUMBER)
    used, which = np.unique(words.ids[at], return_inverse=True)
    keys = [words.keys[key] for key in used.tolist()]
    bits = (np.uint64(1) << hashes([str(value(key)) for key in keys]) % np.uint64(64))[which]
    spelt = np.array([key in number_words() for key in keys], bool)[which]
    figures, numbers = np.zeros((2, len(words.sizes)), np.uint64)
    np.bitwise_or.at(figures, words.rows[at[~spelt]], bits[~spelt])
    np.bitwise_or.at(numbers, words.rows[at], bits)
    joins = (
        spelt
        & (np.diff(words.tokens[at], prepend=-2) == 1)
        & (np.diff(words.rows[at], prepend=-1) == 0)
    )
    figures[words.rows[at[joins]]], numbers[words.rows[at[joins]]] = 0, ~np.uint64(0)
    return figures, numbers


def _vectors(words: ComparedWords) -> np.ndarray:
    """Stop words would make all long texts of one language look alike."""
    kept = (words.roles != STOP) | (words.sizes <= _WITH_STOP_WORDS)[words.rows]
    keys = words.batch.ids[words.tokens[kept]]
    summed = sums(keys, np.append(0, np.cumsum(kept))[words.starts], vectors().words(words.batch))
    summed *= VECTOR_LENGTH / np.sqrt(np.vecdot(summed, summed)).clip(1e-9)[:, None]
    return np.rint(summed, out=summed).clip(-127, 127, out=summed).astype(np.int8)


def _least(words: ComparedWords) -> np.ndarray:
    """Broder, "On the resemblance and containment of documents", 1997."""
    worded, codes = np.flatnonzero(words.sizes), mix(words.sounds)
    least = np.zeros((len(words.sizes), HASHES), np.uint16)
    for column, factor in enumerate(mix(np.arange(HASHES)) | 1):
        smallest = np.minimum.reduceat(codes * factor, words.starts[worded])
        least[worded, column] = mix(smallest)
    return least


def grams(codes: np.ndarray, size: int) -> np.ndarray:
    """A hash of each run of `size` codes."""
    count = max(len(codes) - size + 1, 0)
    found = np.zeros(count, np.uint64)
    for step in range(size):
        found = (found + codes[step : step + count]) * _SCRAMBLE
        found ^= found >> np.uint64(29)
    return found


def _marks(words: ComparedWords) -> pl.Series:
    """Schleimer, Wilkerson and Aiken, "Winnowing", 2003."""
    runs = mix(grams(words.sounds, _GRAM))
    count = max(len(runs) - _WINDOW + 1, 0)
    least = np.minimum.reduce([runs[step : step + count] for step in range(_WINDOW)])
    rows = words.rows[:count]
    whole = np.flatnonzero(rows == words.rows[len(words.rows) - count :])
    rows, least = rows[whole], least[whole]
    fresh = (np.diff(rows, prepend=-1) > 0) | (least != np.roll(least, 1))
    return lists(pl.Series("marks", least[fresh]), rows[fresh], len(words.sizes))

"""The numbers that describe an aligned pair of short texts, for rules and for the shipped model."""

from typing import NamedTuple

import numpy as np

from tatparya.models.runs import sums
from tatparya.tasks.duplicates.alignment import Side
from tatparya.tasks.duplicates.compared_words import (
    LANGUAGES,
    NEGATOR,
    NUMBER,
    ROMANISED,
    STOP,
    WORD,
    ComparedWords,
)
from tatparya.tasks.duplicates.lexicon import Lexicon
from tatparya.tasks.language import NAMES

_UNMATCHED, _STRANGE = 0.6, 0.45
# The model learnt from three languages. Those that join endings to nouns count as Kannada.
_KINDS = np.array([{"hi": 0, "en": 2, "und": 3}.get(form.split("-")[0], 1) for form in NAMES])


class SideCounts(NamedTuple):
    """For one side of each pair. Shares are of its words."""

    size: np.ndarray
    literal: np.ndarray
    heard: np.ndarray  # the share that is literal or has a like sound
    in_order: np.ndarray  # the share whose match follows that of the word before
    covered: np.ndarray  # the weighted mean of the best matches
    own: np.ndarray  # how many words are not literal
    own_content: np.ndarray  # how many of those are not stop words
    own_facts: np.ndarray  # how many of those are numbers or deny
    content: np.ndarray  # how many words are not stop words
    unmatched: np.ndarray  # how many of those have nothing like them
    strange: np.ndarray  # how many of those are rare words or names


def summary(words: ComparedWords, lexicon: Lexicon, side: Side) -> SideCounts:
    sizes, weights = side.sizes, lexicon.weights[side.words]
    follows = (np.diff(side.partner, prepend=0) == 1) | _repeated(words, side)
    follows[side.starts[:-1]] = True
    roles = words.roles[side.words]
    unmatched = (roles == WORD) & (side.best < _UNMATCHED) & (side.heard < 0.5)
    strange = lexicon.rare[side.words] & (lexicon.lengths[side.words] > 2) & (side.best < _STRANGE)
    return SideCounts(
        sizes,
        side.totals(side.literal) / sizes,
        side.totals(side.literal | (side.heard > 0)) / sizes,
        side.totals(follows) / sizes,
        side.totals(weights * side.best.clip(0)) / side.totals(weights),
        side.totals(~side.literal),
        side.totals(~side.literal & (roles != STOP)),
        side.totals(~side.literal & ((roles == NUMBER) | words.denying[side.words])),
        side.totals(roles != STOP),
        side.totals(unmatched),
        side.totals(unmatched & strange),
    )


def _repeated(words: ComparedWords, side: Side) -> np.ndarray:
    """Words beside a literal stop word, whose partner is merely the first of several."""
    loose = side.literal & (words.roles[side.words] == STOP)
    return side.literal & np.roll(side.literal, 1) & (loose | np.roll(loose, 1))


def features(words: ComparedWords, lexicon: Lexicon, a: Side, b: Side) -> np.ndarray:
    """A row for each pair, the same whichever text comes first."""
    each = [_one_side(words, lexicon, a, b), _one_side(words, lexicon, b, a)]
    first, second = (np.column_stack(columns) for columns, _ in each)
    cosines = [_cosines(*both) for both in zip(each[0][1], each[1][1], strict=True)]
    forms = [words.forms[words.rows[side.words[side.starts[:-1]]]] for side in (a, b)]
    pair = [
        forms[0] == forms[1],
        LANGUAGES[forms[0]] == LANGUAGES[forms[1]],
        ROMANISED[forms[0]] | ROMANISED[forms[1]],
        *((_KINDS[forms[0]] == one) | (_KINDS[forms[1]] == one) for one in range(3)),
    ]
    parts = [np.minimum(first, second), np.maximum(first, second), *cosines, *pair]
    return np.column_stack(parts).astype(np.float32)


def _one_side(
    words: ComparedWords, lexicon: Lexicon, side: Side, other: Side
) -> tuple[list[np.ndarray], list[np.ndarray]]:
    """Its measures, and the vectors of all its words, its own words and its unmatched words."""
    weights, roles = lexicon.weights[side.words], words.roles[side.words]
    summed = summary(words, lexicon, side)
    total, content, own = side.totals(weights), roles == WORD, ~side.literal
    missed = weights * (1 - side.best) * (roles != STOP)
    unsure = weights * (1 - np.maximum(side.meant, side.literal)) * content
    vectors = [
        sums(
            lexicon.keys[side.words[chosen]],
            np.append(0, np.cumsum(chosen))[side.starts],
            lexicon.vectors,
            weights[chosen],
        )
        for chosen in (weights > 0, own, side.best < _UNMATCHED)
    ]
    feeling = lexicon.valence[side.words] * own
    places = np.arange(len(weights)) - np.repeat(side.starts[:-1], side.sizes)
    mutual = other.partner[np.repeat(other.starts[:-1], side.sizes) + side.partner] == places
    # One word in place of another, between words that stay.
    lone = (
        own
        & (np.roll(side.literal, 1) | (places == 0))
        & (np.roll(side.literal, -1) | (np.roll(places, -1) == 0))
    )
    columns = [
        side.totals(weights * side.best * mutual) / total,
        side.totals(missed * ~mutual, np.maximum),
        side.totals(missed * lone, np.maximum),
        side.totals(weights * own * content * side.best)
        / (side.totals(weights * own * content) + 0.1),
        np.log(summed.size),
        np.log(total),
        summed.strange.clip(max=2),
        side.totals(lexicon.rare[side.words] * missed, np.maximum),
        summed.literal,
        summed.heard,
        summed.in_order,
        summed.covered,
        np.log1p(summed.own_content),
        np.log1p(summed.own - summed.own_content),
        side.totals(weights * side.literal) / total,
        *(side.totals(weights * (side.best >= bar)) / total for bar in (0.3, 0.45, 0.6, 0.78)),
        *(np.log1p(side.totals(content & (side.best < bar))) for bar in (0.25, 0.4, 0.6)),
        *_largest(side, missed, 3),
        side.totals(unsure, np.maximum),
        side.totals(missed * lexicon.known[side.words], np.maximum),
        side.totals(words.named[side.words] * (1 - side.best), np.maximum),
        side.totals((roles == NUMBER) & (side.best < 0.7)).clip(max=2),
        side.totals(roles == NEGATOR).clip(max=2),
        side.totals(feeling).clip(-1.5, 1.5),
        side.totals(np.abs(feeling) * (1 - side.best), np.maximum),
        side.totals(weights * ~lexicon.known[side.words]) / total,
        np.sqrt(np.vecdot(vectors[1], vectors[1])).clip(max=4),
    ]
    return columns, vectors


def _cosines(a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.vecdot(a, b) / np.sqrt(np.vecdot(a, a) * np.vecdot(b, b)).clip(1e-9)


def _largest(side: Side, values: np.ndarray, count: int) -> list[np.ndarray]:
    found = []
    for _ in range(count):
        found.append(side.totals(values, np.maximum))
        values = values * (values.astype(np.float32) < np.repeat(found[-1], side.sizes))
    return found

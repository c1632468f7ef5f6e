"""What the ranker knows of each candidate from counts, places and word classes."""

import numpy as np

from tatparya.models.word_classes import ADJECTIVE, NAME
from tatparya.tasks.keywords.candidates import ROW_SHIFT, Candidates
from tatparya.tasks.keywords.lexicon import POSSESSIVE, VAGUE
from tatparya.tasks.keywords.units import Tokens, after, before
from tatparya.text import surface
from tatparya.text.tokens import Batch

CUE_SLOTS = 2**17
_COMMONEST = 40  # the level of commonness at which a word says nothing
_LENGTHS = (100, 1500)  # in tokens: what the ranker has seen
_OPENING = 10  # tokens that are all equally early
_ROLES = np.arange(4)[:, None] * (CUE_SLOTS // 4)


def _word_measures(batch: Batch, found: Candidates, places: np.ndarray) -> np.ndarray:
    """A row for each measure of a unit."""
    units, tokens = found.units, batch.shared(Tokens)
    codes = (units.rows << ROW_SHIFT) + tokens.stems[units.last]
    order = codes.argsort(kind="stable")
    ordered = codes[order]
    stem = np.empty(len(codes), np.int64)
    stem[order] = (ordered != before(ordered)).cumsum()
    repeats = np.log(np.bincount(stem)[stem])
    early = np.log(np.bincount(stem, _OPENING / places)[stem])
    rarity = 1 - tokens.commonness[units.last] * (1 / _COMMONEST)
    vague = units.flags & VAGUE > 0
    rows = [repeats, early, rarity, repeats * rarity, units.nominal, units.classes[:, NAME], vague]
    return np.array(rows, np.float32)


def measures(batch: Batch, found: Candidates) -> np.ndarray:
    """A row for each measure, and a column for each phrase."""
    units, first, last = found.units, found.first, found.last
    starts, head, tail = found.bounds[:-1], found.words[0], found.words[-1]
    places = units.first - batch.starts[units.rows] + _OPENING
    cut_before = (units.joins * before(units.nominal))[first]
    cut_after = after(units.joins * units.nominal)[last]
    whole = (1 - cut_before) * (1 - cut_after)
    adjective = units.classes[first, ADJECTIVE]
    by_place = np.array([whole, cut_before, cut_after, units.noun[last], adjective])
    totals = np.add.reduceat(by_place, starts, axis=1)
    by_word = _word_measures(batch, found, places).take(found.words, axis=1)
    lengths = batch.lengths[found.rows]
    size, opening = tail - head, places[head]
    plain = [
        size == 0,
        size == 1,
        size,
        units.last[tail] - units.first[head] > size,
        batch.shared(surface.cases)[units.first[head]] == surface.UPPER,
        units.flags[head] & POSSESSIVE > 0,
        np.log(found.times),
        np.log(totals[0] + 0.02),
        np.log(opening),
        (places[first[found.bounds[1:] - 1]] - opening) / lengths,
        np.log(lengths.clip(*_LENGTHS)),
    ]
    parts = [totals / found.times, by_word[:, 0], by_word[:, -1], by_word.min(1), by_word.max(1)]
    return np.concatenate([plain, *parts], dtype=np.float32)


def cues(batch: Batch, found: Candidates) -> np.ndarray:
    """Slots for each phrase's first and last words, and the tokens on either side of it."""
    units, tokens = found.units, batch.shared(Tokens)
    head, tail = found.words[0], found.words[-1]
    previous = before(tokens.stems) * tokens.follows
    following = after(tokens.stems * tokens.follows)
    end = units.last[tail]
    roles = [
        tokens.stems[units.last[head]],
        tokens.stems[end],
        previous[units.first[head]],
        following[end],
    ]
    return (np.array(roles) & CUE_SLOTS // 4 - 1) + _ROLES

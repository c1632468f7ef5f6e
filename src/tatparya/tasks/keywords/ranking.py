"""How likely each candidate is to be a keyword: a small network over its counts, places and word
classes, plus a weight for each word in and beside it."""

from functools import cache

import numpy as np

from tatparya.models.algebra import sigmoid
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.head import Head
from tatparya.models.reading import ADJECTIVE, NAME
from tatparya.tasks.keywords.phrases import Candidates, row_keys
from tatparya.tasks.keywords.units import after, before, follows
from tatparya.tasks.keywords.word_facts import token_facts
from tatparya.text import surface
from tatparya.text.tokens import Batch

CUE_SLOTS = 2**17
_COMMONEST = 40  # the level of commonness at which a word says nothing
_SHORTEST, _LONGEST = 100, 1500  # in tokens: what the ranker has seen
_OPENING = 10  # tokens that are all equally early
_SLOTS_A_ROLE = CUE_SLOTS // 4
_ROLES = np.arange(0, CUE_SLOTS, _SLOTS_A_ROLE)[:, None]
KIND = "keywords"
ACCURATE = "keywords-accurate"


def _word_features(batch: Batch, found: Candidates, places: np.ndarray) -> np.ndarray:
    """A row for each feature of a unit."""
    units, facts = found.units, batch.shared(token_facts)
    codes = row_keys(units.rows, facts["stem"][units.last])
    order = codes.argsort(kind="stable")
    ordered = codes[order]
    stem = np.empty(len(codes), np.int64)
    stem[order] = (ordered != before(ordered)).cumsum()
    repeats = np.log(np.bincount(stem)[stem])
    early = np.log(np.bincount(stem, _OPENING / places)[stem])
    rarity = 1 - facts["commonness"][units.last] * (1 / _COMMONEST)
    name = units.classes[:, NAME]
    rows = [repeats, early, rarity, repeats * rarity, units.nominal, name, units.vague]
    return np.array(rows, np.float32)


def features(batch: Batch, found: Candidates) -> np.ndarray:
    """A row for each feature, and a column for each phrase."""
    units, first, last = found.units, found.first, found.last
    starts, head, tail = found.bounds[:-1], found.words[0], found.words[-1]
    places = units.first - batch.starts[units.rows] + _OPENING
    cut_before = (units.joins * before(units.nominal))[first]
    cut_after = after(units.joins * units.nominal)[last]
    whole = (1 - cut_before) * (1 - cut_after)
    adjective = units.classes[first, ADJECTIVE]
    by_place = np.array([whole, cut_before, cut_after, units.noun[last], adjective])
    totals = np.add.reduceat(by_place, starts, axis=1)
    by_word = _word_features(batch, found, places).take(found.words, axis=1)
    lengths = batch.lengths[found.rows]
    size, opening = tail - head, places[head]
    plain = [
        size == 0,
        size == 1,
        size,
        units.last[tail] - units.first[head] > size,
        batch.shared(surface.cases)[units.first[head]] == surface.UPPER,
        units.possessive[head],
        np.log(found.times),
        np.log(totals[0] + 0.02),
        np.log(opening),
        (places[first[found.bounds[1:] - 1]] - opening) / lengths,
        np.log(np.minimum(np.maximum(lengths, _SHORTEST), _LONGEST)),
    ]
    parts = [totals / found.times, by_word[:, 0], by_word[:, -1], by_word.min(1), by_word.max(1)]
    return np.concatenate([plain, *parts], dtype=np.float32)


def cues(batch: Batch, found: Candidates) -> np.ndarray:
    """Slots for each phrase's first and last words, and the tokens on either side of it."""
    stems, same_text = batch.shared(token_facts)["stem"], batch.shared(follows)
    units, head = found.units, found.words[0]
    end = units.last[found.words[-1]]
    previous, following = before(stems) * same_text, after(stems * same_text)
    roles = [stems[units.last[head]], stems[end], previous[units.first[head]], following[end]]
    return np.array(roles) % _SLOTS_A_ROLE + _ROLES


class Ranker:
    def __init__(self, model: Model) -> None:
        self.arrays = {name: array.astype(np.float32) for name, array in model.arrays.items()}
        hidden, output = self.arrays["hidden"].T, self.arrays["output"][:, None]
        self._head = Head(hidden, self.arrays["hidden_bias"].T, output, self.arrays["output_bias"])

    def inputs(self, batch: Batch, found: Candidates) -> np.ndarray:
        return features(batch, found)

    def scores(self, batch: Batch, found: Candidates) -> np.ndarray:
        total = self._head.scores(self.inputs(batch, found).T)[:, 0]
        total += self.arrays["cues"][cues(batch, found)].sum(axis=0)
        return sigmoid(total).astype(np.float64).round(4)


@cache
def shipped() -> Ranker:
    return Ranker(Model.load(SHIPPED / KIND, KIND))

"""How likely each candidate is to be a keyword: a logistic model over plain measures and words."""

from functools import cache

import numpy as np

from tatparya.models.folder import SHIPPED, Model
from tatparya.models.hashes import Table, mix
from tatparya.models.word_classes import ADJECTIVE, NAME
from tatparya.tasks.keywords.candidates import LONGEST, Candidates
from tatparya.tasks.keywords.words import Words
from tatparya.text import surface

KIND = "keywords"
_FLOOR = 0.02
_COMMONEST = 7
# The model learns from abstracts, where little repeats. In an article what repeats is the subject,
# so these weights are added by degrees between the two lengths, in tokens.
_ARTICLE_WEIGHTS = {"salience": 1.3, "repeats": 0.3, "three words": -0.5, "four words": -1.0}
_ABSTRACT, _ARTICLE = 200, 400


def measures(words: Words, found: Candidates, commonness: Table) -> dict[str, np.ndarray]:
    """Each measure's value for each phrase."""
    batch, units, first, last = words.batch, found.units, found.first, found.last
    starts, times = found.bounds[:-1], np.diff(found.bounds)
    head, tail = first[starts], last[starts]
    size = tail - head + 1

    def mean(values: np.ndarray) -> np.ndarray:
        return np.add.reduceat(values.astype(np.float64), starts) / times

    def over_words(values: np.ndarray) -> np.ndarray:
        """A row for each word of each phrase; past its end, a phrase repeats its last word."""
        return values[np.minimum(head + np.arange(LONGEST)[:, None], tail)]

    open_before = units.joins * np.roll(units.nominal, 1)
    open_after = np.roll(units.joins * units.nominal, -1)
    whole = (1 - open_before[first]) * (1 - open_after[last])
    rows = batch.rows[units.first]
    _, stem, repeats = np.unique(
        rows << 32 | words.hashes[units.last], return_inverse=True, return_counts=True
    )
    in_text = over_words(np.log(repeats[stem]))
    common = over_words(commonness.get(words.hashes[units.last]).astype(np.float64))
    own = np.arange(LONGEST)[:, None] < size
    capitals = batch.shared(surface.cases)[units.first[head]] == surface.UPPER
    return {
        "one word": size == 1,
        "three words": size == 3,
        "four words": size == 4,
        "compound": over_words(units.last > units.first).any(axis=0),
        "acronym": capitals & (size == 1),
        "ends in a noun": mean(np.log(units.noun[last])),
        "least nominal word": np.log(over_words(units.nominal).min(axis=0)),
        "begins with an adjective": mean(units.classes[first, ADJECTIVE]),
        "ends in a name": mean(units.classes[last, NAME]),
        "cut at its start": mean(open_before[first]),
        "cut at its end": mean(open_after[last]),
        "ever whole": np.log(np.maximum.reduceat(whole, starts) + _FLOOR),
        "repeats": np.log(times),
        "first place": np.log(units.first[head] - batch.starts[found.rows] + 10),
        "repeats of its rarest word": in_text.min(axis=0),
        "repeats of its commonest word": in_text.max(axis=0),
        "salience": (in_text * np.clip(1 - common / _COMMONEST, 0, 1) * own).sum(axis=0) / size,
        "first word is common": common[0],
        "last word is common": common[-1],
        "all words are common": common.min(axis=0),
        "common adjective first": common[0] * mean(units.classes[first, ADJECTIVE]),
    }


def cues(words: Words, found: Candidates) -> np.ndarray:
    """For each phrase, hashes of its first and last words and of the tokens on either side."""
    units, starts = found.units, found.bounds[:-1]
    head, tail = found.first[starts], found.last[starts]
    before = np.roll(words.hashes, 1) * words.follows
    after = np.roll(words.hashes * words.follows, -1)
    ends = words.hashes[units.last]
    roles = [ends[head], ends[tail], before[units.first[head]], after[units.last[tail]]]
    return np.column_stack([mix(hashes, role) for role, hashes in enumerate(roles)])


class Ranker:
    def __init__(self, model: Model) -> None:
        self.commonness = Table(model.arrays["stems"], model.arrays["commonness"])
        self.cues = Table(model.arrays["cues"], model.arrays["cue_weights"])
        self.weights: dict[str, float] = model.settings["weights"]
        self.bias: float = model.settings["bias"]

    def scores(self, words: Words, found: Candidates) -> np.ndarray:
        total = self.bias + self.cues.get(cues(words, found)).sum(axis=1, dtype=np.float64)
        article = np.interp(words.batch.lengths, (_ABSTRACT, _ARTICLE), (0, 1))[found.rows]
        for name, values in measures(words, found, self.commonness).items():
            total += (self.weights[name] + article * _ARTICLE_WEIGHTS.get(name, 0)) * values
        return 1 / (1 + np.exp(-total))


@cache
def shipped() -> Ranker:
    return Ranker(Model.load(SHIPPED / KIND, KIND))

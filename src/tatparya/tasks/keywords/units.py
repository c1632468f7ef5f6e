"""The words that phrases are made of. A compound with hyphens is one unit, and so are initials
and terms such as C++."""

from dataclasses import dataclass

import numpy as np

from tatparya.models import word_classes
from tatparya.models.word_classes import ADJECTIVE, NAME, NOUN
from tatparya.tasks.keywords import lexicon as known
from tatparya.tasks.keywords.terms import find_terms
from tatparya.text import surface
from tatparya.text.tokens import Batch

_LONGEST_COMPOUND = 7  # tokens
_FEWEST_NOMINAL = 0.1
_COMPOUND_NOMINAL = 0.95
_TERM_CLASSES = np.arange(word_classes.VERB + 1) == NAME
# Words such as "ham" and "jab" are English where English stop words are this much commoner.
_PLAINLY_ENGLISH = 4.0


def before(values: np.ndarray) -> np.ndarray:
    """Each item's predecessor, and zero for the first."""
    moved = np.zeros(len(values), values.dtype)
    moved[1:] = values[:-1]
    return moved


def after(values: np.ndarray) -> np.ndarray:
    """Each item's successor, and zero for the last."""
    moved = np.zeros(len(values), values.dtype)
    moved[:-1] = values[1:]
    return moved


class Tokens:
    """Arrays with an item for each token of a batch."""

    def __init__(self, batch: Batch) -> None:
        facts = known.lexicon().facts(batch.key_list).take(batch.ids)
        self.flags = flags = facts["flags"].copy()
        self.stems = facts["stem"].astype(np.int64)
        self.commonness = facts["commonness"]
        self.word = batch.is_word[batch.ids]
        self.follows = batch.rows == before(batch.rows + 1) - 1  # a token of the same text
        romanised = flags & known.ROMANISED > 0
        signs = (flags & known.ENGLISH > 0) - _PLAINLY_ENGLISH * (flags & known.NATIVE > 0)
        english = np.bincount(batch.rows, signs, len(batch)) >= 0
        self.content = self.word & (flags & known.CONTENT > 0) & (english[batch.rows] | ~romanised)


@dataclass
class Units:
    first: np.ndarray  # token
    last: np.ndarray  # token
    rows: np.ndarray
    stems: np.ndarray  # the sum of its words' stem hashes
    flags: np.ndarray  # of its last token
    classes: np.ndarray  # of its last token
    noun: np.ndarray  # the chance that it can end a phrase
    nominal: np.ndarray  # the chance that it can stand in one
    joins: np.ndarray  # may it share a phrase with the unit before it?


def _bound(batch: Batch, tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """For each token: does it continue a unit, and is it the dot after an initial?"""
    starts, ends = batch.tokens.shown_offsets
    flags, word = tokens.flags, tokens.word
    glued = tokens.follows & (starts == before(ends))
    part = word | (flags & known.NUMBER > 0)
    hyphen = (flags & known.HYPHEN > 0) & glued & after(glued & part) & before(part)
    hyphen &= before(word) | after(word)
    capital = (flags & known.LETTER > 0) & (batch.shared(surface.cases) > 0)
    initial = capital | (flags & known.INITIAL > 0)
    dot = (flags & known.DOT > 0) & glued & before(initial)
    return hyphen | before(hyphen) | dot | (before(dot) & glued & initial), dot


def units(batch: Batch) -> Units:
    """The batch must have tokens."""
    tokens = batch.shared(Tokens)
    bound, dot = _bound(batch, tokens)
    in_term = np.zeros(len(bound), bool)
    for start, end in find_terms(batch, tokens.content & (tokens.flags & known.VAGUE == 0)):
        in_term[start:end], bound[start + 1 : end], dot[start:end] = True, True, False
    first = (~bound).nonzero()[0]
    last = after(first) - 1
    last[-1] = len(bound) - 1
    chances = batch.shared(word_classes.probabilities)
    classes, flags, sizes = chances[last], tokens.flags[last], last - first + 1
    compound, term = sizes > 1, in_term[last]
    classes[term], flags[term] = _TERM_CLASSES, 0
    initials = compound & after(dot)[first]
    # One initial belongs to a name: in "plan B. Then" its dot ends a sentence.
    named = after(chances[:, NAME] * tokens.follows)[last] > 0.5
    content = np.where(initials, (sizes > 2) | named, np.logical_or.reduceat(tokens.content, first))
    content |= term
    noun = (classes[:, NOUN] + classes[:, NAME]) * (flags & known.MODIFIES == 0)
    noun[initials] = sizes[initials] > 3
    nominal = classes[:, NOUN] + classes[:, NAME] + classes[:, ADJECTIVE]
    nominal[compound] = _COMPOUND_NOMINAL
    kept = content & (sizes <= _LONGEST_COMPOUND) & (nominal >= _FEWEST_NOMINAL)
    counted = before(tokens.flags & known.NUMBER > 0)[first] & tokens.follows[first]
    kept &= ~counted | (flags & known.VAGUE == 0)  # the "year" of "a 3 year plan"
    verbal = after(tokens.follows & (tokens.flags & known.LIGHT_VERB > 0))[last]
    joins = before(kept & (flags & known.CLOSES == 0)) & tokens.follows[first] & ~verbal
    stems = np.add.reduceat(tokens.stems * (tokens.flags & (known.HYPHEN | known.DOT) == 0), first)
    which = kept.nonzero()[0]
    arrays = (first, last, batch.rows[first], stems, flags, classes, noun, nominal, joins)
    return Units(*(array[which] for array in arrays))

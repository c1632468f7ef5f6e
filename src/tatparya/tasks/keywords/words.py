"""What phrase-finding needs to know about each token."""

from functools import cached_property

import numpy as np

from tatparya.models import word_classes
from tatparya.models.hashes import Strings
from tatparya.text import surface
from tatparya.text.lists import any_of, negators, word_list
from tatparya.text.stems import stems
from tatparya.text.tokens import Batch

_LONGEST_WORD = 40
_NATIVE = ("en", "hi", "kn")
_ROMANISED = ("hi-Latn", "kn-Latn")
_SKIPPED = ("stop", "fillers", "numbers")


def _listed(forms: tuple[str, ...]) -> frozenset[str]:
    return negators(*forms).union(*(word_list(name, *forms) for name in _SKIPPED))


def _ending(*names: str) -> str:
    return f".{any_of(frozenset().union(*(word_list(name, 'kn') for name in names)))}$"


class Words:
    """Arrays with an item for each token of a batch; `stems` has one for each key."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.stems = stems(batch.key_list)
        self.hashes = Strings(self.stems).whole()[batch.ids]
        self.starts, self.ends = batch.shared(surface.offsets)

    @property
    def classes(self) -> np.ndarray:
        return self.batch.shared(word_classes.chances)

    @cached_property
    def follows(self) -> np.ndarray:
        """Is the token before this one in the same text?"""
        return np.diff(self.batch.rows, prepend=-1) == 0

    @cached_property
    def hyphen(self) -> np.ndarray:
        """Is it a hyphen inside a compound, such as well-known or covid-19?"""
        batch = self.batch
        glued = self.follows & (self.starts == np.roll(self.ends, 1))
        word = batch.is_word[batch.ids]
        part = word | batch.matches(r"^\d+$")[batch.ids]
        between = np.roll(part, 1) & np.roll(part, -1) & (np.roll(word, 1) | np.roll(word, -1))
        return batch.among(frozenset("-‐"))[batch.ids] & glued & np.roll(glued, -1) & between

    @cached_property
    def content(self) -> np.ndarray:
        """Is it a word that may stand in a phrase?"""
        batch = self.batch
        sizes = batch.keys.str.len_chars().to_numpy()
        usable = batch.is_word & (sizes > 1) & (sizes <= _LONGEST_WORD)
        usable &= ~batch.among(_listed(_NATIVE))
        predicate = batch.matches(_ending("verb_endings", "predicate_endings", "negative_endings"))
        usable &= ~predicate | batch.among(word_list("false_verbs"))
        romanised = batch.among(_listed(_ROMANISED))[batch.ids] & usable[batch.ids]
        # "Ham", "jab" and "tab" are words in a text that is plainly English.
        english = batch.among(word_list("stop", "en"))[batch.ids]
        margin = np.bincount(batch.rows, english - 4.0 * romanised, len(batch))
        return usable[batch.ids] & ~(romanised & (margin <= 0)[batch.rows])

    @cached_property
    def closes(self) -> np.ndarray:
        """Has it a Kannada case ending, which stands last in a phrase?"""
        return self.batch.matches(_ending("phrase_endings"))[self.batch.ids]

"""Which tokens stand directly beside a sense, judged from the wordnet's own sentences.

A sense's own examples count fully. Sentences anywhere in the wordnet that use one of its synonyms
count by how unambiguous that synonym is.
"""

from functools import lru_cache

import numpy as np

from tatparya.tasks.senses.passage import for_each_wordnet
from tatparya.wordnet.forms import TOKEN_BUCKETS
from tatparya.wordnet.net import Wordnet

_SMOOTHING = 3
_SYNONYM_WEIGHT = 2
_MOST_USES = 200


class Frames:
    def __init__(self, wordnet: Wordnet) -> None:
        self._entries, self._synsets, *self._sides = wordnet.uses
        self._lemmas = wordnet.members.T.tocsr()
        self._ambiguity = np.diff(wordnet.members.indptr)
        self._chances = [
            ((np.bincount(side, minlength=TOKEN_BUCKETS) + 1) / (len(side) + 1)).astype(np.float32)
            for side in self._sides
        ]
        self._seen = lru_cache(2**13)(self._gather)

    def fit(self, synset: int, entry: int, before: int, after: int) -> float:
        """The log odds that these two tokens stand beside this sense and not beside any word."""
        at, weights = self._seen(synset, entry)
        odds = 1.0
        for side, chances, token in zip(self._sides, self._chances, (before, after), strict=True):
            odds *= weights @ (side[at] == token) / chances[token] + _SMOOTHING
        return float(np.log(odds / (weights.sum() + _SMOOTHING) ** 2))

    def _gather(self, synset: int, entry: int) -> tuple[np.ndarray, np.ndarray]:
        places, weights = [np.zeros(0, np.int64)], [np.zeros(0)]
        for lemma in self._lemmas.indices[slice(*self._lemmas.indptr[synset : synset + 2])]:
            start, end = self._entries.searchsorted(np.array([lemma, lemma + 1], np.int32))
            own = start + np.flatnonzero(self._synsets[start:end] == synset)
            places.append(own)
            weights.append(np.ones(len(own)))
            if lemma != entry:
                uses = np.arange(start, end, (end - start) // _MOST_USES + 1)
                share = _SYNONYM_WEIGHT / self._ambiguity[lemma] / (len(uses) + _SMOOTHING)
                places.append(uses)
                weights.append(np.full(len(uses), share))
        return np.concatenate(places), np.concatenate(weights)


@for_each_wordnet
def frames(wordnet: Wordnet) -> Frames:
    return Frames(wordnet)

"""How strongly a sense is tied to each word: a random walk from the sense, with restarts.

The graph joins synsets by their relations, and joins each synset to its lemmas and to the words of
its gloss and examples. Paths too faint to matter are dropped at each step, so that a walk visits
only a small part of the graph.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy.sparse import block_array, csr_array, diags_array

from tatparya.models.memo import Memo
from tatparya.tasks.senses.target_words import for_each_wordnet
from tatparya.wordnet.net import Wordnet

_DAMPING = 0.85
_STEPS = 6
_AT_ONCE = 256
# A path goes on only while it puts this much probability on each edge ahead of it.
_FAINTEST = {"en": 2e-5}
_FAINTEST_ELSEWHERE = 5e-6
_WEAKEST_TIE = 0.25
_HELD = 2048


class Ties(NamedTuple):
    """For some sorted terms, log(1 + how much likelier than by chance the walk ends there)."""

    terms: np.ndarray
    strengths: np.ndarray
    usual: float

    def to(self, terms: np.ndarray) -> np.ndarray:
        """Each term's tie, less this sense's tie to an average word, which a hub would win on."""
        at = self.terms.searchsorted(terms)
        return np.where(self.terms[at] == terms, self.strengths[at], np.float32(0)) - self.usual


class _Walks:
    def __init__(self, wordnet: Wordnet) -> None:
        lemmas = diags_array(1 / wordnet.members.sum(axis=1).clip(1)) @ wordnet.members
        words = wordnet.mentions + lemmas.T
        graph = block_array([[wordnet.relations, words], [words.T, None]], format="csr")
        self._degrees = graph.sum(axis=1).clip(1e-9)
        self._step = (diags_array(1 / self._degrees) @ graph).tocsr().astype(np.float32)
        self._synsets = len(wordnet)
        self.faintest = _FAINTEST.get(wordnet.language, _FAINTEST_ELSEWHERE)
        self._floors = self.faintest * self._degrees
        self._to_terms = self._step[:, self._synsets :]
        self._lift = self._degrees.sum() / self._degrees[self._synsets :]
        self._shares = wordnet.mentions.sum(axis=0) / max(wordnet.mentions.nnz, 1)

    def ties(self, synsets: list[int]) -> Iterator[Ties]:
        for start in range(0, len(synsets), _AT_ONCE):
            visits = self._visits(synsets[start : start + _AT_ONCE])
            strengths = np.log1p(visits.data * self._lift.take(visits.indices))
            kept = (strengths > _WEAKEST_TIE).nonzero()[0]
            terms, strengths = visits.indices[kept], strengths[kept]
            for first, past in pairwise(kept.searchsorted(visits.indptr).tolist()):
                order = first + terms[first:past].argsort()
                own, tied = terms.take(order), strengths.take(order)
                # A last term past every real one keeps searches inside the array.
                yield Ties(
                    np.concatenate([own, [len(self._lift)]], dtype=np.int32),
                    np.concatenate([tied, [0]], dtype=np.float16),
                    float(tied @ self._shares.take(own)),
                )

    def _visits(self, synsets: list[int]) -> csr_array:
        """For each synset, the share of its walk's time spent at each term."""
        count = len(synsets)
        cells = np.ones(count, np.float32), np.array(synsets, np.int32)
        place = csr_array(
            (*cells, np.arange(count + 1, dtype=np.int32)), (count, len(self._degrees))
        )
        weights = _DAMPING ** np.arange(_STEPS)
        first, *later = (weights / weights.sum()).tolist()
        departures = place * first
        for weight in later:
            place = place @ self._step
            going = (place.data >= self._floors.take(place.indices)).nonzero()[0]
            bounds = going.searchsorted(place.indptr).astype(np.int32)
            place = csr_array((place.data[going], place.indices[going], bounds), place.shape)
            departures = departures + place * weight
        return departures @ self._to_terms


@for_each_wordnet
def ties(wordnet: Wordnet) -> Memo[int, Ties]:
    walks = _Walks(wordnet)
    return Memo(walks.ties, round(_HELD * walks.faintest / _FAINTEST_ELSEWHERE))

"""The features of each of a word's senses that come from the inventory alone."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from tatparya.models import static
from tatparya.models.algebra import unit
from tatparya.models.memo import Memo
from tatparya.tasks.senses.target_words import Target, for_each_wordnet
from tatparya.tasks.senses.walks import Ties, ties
from tatparya.text.tokens import Batch
from tatparya.wordnet.entries import NO_TERM, TOKEN_BUCKETS
from tatparya.wordnet.net import Wordnet

_SMOOTHING = 3
_SYNONYM_WEIGHT = 2
_MOST_USES = 200
_NEIGHBOURS = 12
_NEIGHBOUR_WEIGHT = 0.9
_HELD = 2**15
REACH = 100  # tokens read on each side
# A neighbour counts 1 + _NEAR times as much as a far word; the excess fades over _FADE tokens.
_NEAR = 4
_FADE = 5
_HALF_TRUSTED = 20  # a context of this weight, about five words, counts half


class Frames:
    """Which tokens stand directly beside a sense, judged from the wordnet's own sentences.

    A sense's own examples count fully. Sentences anywhere in the wordnet that use one of its
    synonyms count by how unambiguous that synonym is.
    """

    def __init__(self, wordnet: Wordnet) -> None:
        self._entries, self._synsets, *self._sides = wordnet.uses
        self._lemmas = wordnet.members.T.tocsr()
        self._ambiguity = np.diff(wordnet.members.indptr)
        self._priors = [
            ((np.bincount(side, minlength=TOKEN_BUCKETS) + 1) / (len(side) + 1)).astype(np.float32)
            for side in self._sides
        ]
        self._seen = lru_cache(2**13)(self._gather)

    def fit(self, synset: int, entry: int, before: int, after: int) -> float:
        """The log odds that these two tokens stand beside this sense and not beside any word."""
        at, weights = self._seen(synset, entry)
        odds = 1.0
        for side, priors, token in zip(self._sides, self._priors, (before, after), strict=True):
            odds *= weights @ (side[at] == token) / priors[token] + _SMOOTHING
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


frames = for_each_wordnet(Frames)


def _gloss_vectors(wordnet: Wordnet, numbers: list[int]) -> np.ndarray:
    synsets = map(wordnet.synset, numbers)
    texts = [" ".join((*s.lemmas[:6], s.gloss, s.english, *s.examples, *s.cues)) for s in synsets]
    return static.vectors().encode(Batch(texts))


@for_each_wordnet
def sense_vectors(wordnet: Wordnet) -> Memo[int, np.ndarray]:
    """A static vector for each sense, from its own words and those of the synsets next to it."""
    own = Memo(partial(_gloss_vectors, wordnet), _HELD)
    related = wordnet.relations

    def with_neighbours(numbers: list[int]) -> np.ndarray:
        near = [related.indices[slice(*related.indptr[n : n + 2])] for n in numbers]
        groups = [row[:: len(row) // _NEIGHBOURS + 1].tolist() for row in near]
        vectors = own([*numbers, *(other for group in groups for other in group)])
        centres = np.array([vectors[number] for number in numbers])
        around = [sum((vectors[other] for other in group), 0 * centres[0]) for group in groups]
        return unit(centres + _NEIGHBOUR_WEIGHT * unit(np.array(around)))

    return Memo(with_neighbours, _HELD)


class Features(NamedTuple):
    """`words` has features that are sums over the context words at `places`: words by senses."""

    places: np.ndarray
    words: dict[str, np.ndarray]
    whole: dict[str, np.ndarray]

    def totals(self) -> dict[str, np.ndarray]:
        return {name: feature.sum(axis=0) for name, feature in self.words.items()} | self.whole


def gather(targets: Sequence[Target]) -> list[Features]:
    """The targets share one wordnet."""
    wordnet = targets[0].wordnet
    synsets = [synset for target in targets for synset in target.synsets]
    tied, vectors = ties(wordnet)(synsets), sense_vectors(wordnet)(synsets)
    return [
        _features(t, [tied[s] for s in t.synsets], np.array([vectors[s] for s in t.synsets]))
        for t in targets
    ]


def _features(target: Target, tied: list[Ties], vectors: np.ndarray) -> Features:
    tagged = target.tagged
    places, weights = _context(target)
    terms = tagged.terms(target.wordnet)[places]
    known = weights * (terms != NO_TERM)
    walk = np.stack([each.to(terms) for each in tied], axis=1) * _damped(known)[:, None]
    words = tagged.vectors(places) * weights[:, None]
    likeness = words @ vectors.T / max(float(np.linalg.norm(words.sum(axis=0))), 1e-9)
    trust = weights.sum() / (weights.sum() + _HALF_TRUSTED)
    beside = tagged.hashes[target.first - 1], tagged.hashes[target.last + 1]
    fit = frames(target.wordnet).fit
    synsets, starts = np.array(target.synsets), target.wordnet.relations.indptr
    whole = {
        "relations": np.log1p(starts[synsets + 1] - starts[synsets]),
        "frame": np.array([fit(sense.synset, sense.entry, *beside) for sense in target.senses]),
        "tag": target.fits_tag().astype(float),
        "order": -np.log1p([sense.rank for sense in target.senses]),
    }
    return Features(places, {"walk": trust * walk, "likeness": trust * likeness}, whole)


def _damped(weights: np.ndarray) -> np.ndarray:
    """Between a sum and a mean: more words say more, though less than if they were independent."""
    return weights / np.sqrt(max(float(weights.sum()), 1) * (1 + _NEAR))


def _context(target: Target) -> tuple[np.ndarray, np.ndarray]:
    """The words around the target, weighted by nearness to it or to a repeat of it."""
    tagged = target.tagged
    places = np.arange(max(target.first - REACH, 0), min(target.last + REACH + 1, len(tagged.keys)))
    terms = tagged.terms(target.wordnet)
    own = (places >= target.first) & (places <= target.last)
    if target.first == target.last:
        own |= tagged.keys[places] == tagged.keys[target.first]
        own |= (terms[places] == terms[target.first]) & (terms[places] != NO_TERM)
    distances = np.abs(places[~own, None] - places[own]).min(axis=1)
    return places[~own], (1 + _NEAR * np.exp(-distances / _FADE)).astype(np.float32)

"""What speaks for each of a word's senses, from the inventory alone."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from tatparya.tasks.senses.frames import frames
from tatparya.tasks.senses.meanings import meanings
from tatparya.tasks.senses.passage import Target
from tatparya.tasks.senses.walks import Ties, ties
from tatparya.wordnet.vocabulary import NO_TERM

REACH = 100  # tokens read on each side
# A neighbour counts 1 + _NEAR times as much as a far word; the excess fades over _FADE tokens.
_NEAR = 4
_FADE = 5
_HALF_TRUSTED = 20  # a context of this weight, about five words, counts half


class Clues(NamedTuple):
    """`words` has clues that are sums over the context words at `places`: words by senses."""

    places: np.ndarray
    words: dict[str, np.ndarray]
    whole: dict[str, np.ndarray]

    def totals(self) -> dict[str, np.ndarray]:
        return {name: clue.sum(axis=0) for name, clue in self.words.items()} | self.whole


def gather(targets: Sequence[Target]) -> list[Clues]:
    """The targets share one wordnet."""
    wordnet = targets[0].wordnet
    synsets = [synset for target in targets for synset in target.synsets]
    tied, vectors = ties(wordnet)(synsets), meanings(wordnet)(synsets)
    return [
        _clues(t, [tied[s] for s in t.synsets], np.array([vectors[s] for s in t.synsets]))
        for t in targets
    ]


def _clues(target: Target, tied: list[Ties], vectors: np.ndarray) -> Clues:
    passage = target.passage
    places, weights = _context(target)
    terms = passage.terms(target.wordnet)[places]
    known = weights * (terms != NO_TERM)
    walk = np.stack([each.to(terms) for each in tied], axis=1) * _shares(known)[:, None]
    words = passage.vectors(places) * weights[:, None]
    likeness = words @ vectors.T / max(float(np.linalg.norm(words.sum(axis=0))), 1e-9)
    trust = weights.sum() / (weights.sum() + _HALF_TRUSTED)
    beside = passage.hashes[target.first - 1], passage.hashes[target.last + 1]
    fit = frames(target.wordnet).fit
    synsets, starts = np.array(target.synsets), target.wordnet.relations.indptr
    whole = {
        "relations": np.log1p(starts[synsets + 1] - starts[synsets]),
        "frame": np.array([fit(sense.synset, sense.entry, *beside) for sense in target.senses]),
        "tag": target.fits_tag().astype(float),
        "order": -np.log1p([sense.rank for sense in target.senses]),
    }
    return Clues(places, {"walk": trust * walk, "likeness": trust * likeness}, whole)


def _shares(weights: np.ndarray) -> np.ndarray:
    """Between a sum and a mean: more words say more, though less than if they were independent."""
    return weights / np.sqrt(max(float(weights.sum()), 1) * (1 + _NEAR))


def _context(target: Target) -> tuple[np.ndarray, np.ndarray]:
    """The words around the target, weighted by nearness to it or to a repeat of it."""
    passage = target.passage
    places = np.arange(
        max(target.first - REACH, 0), min(target.last + REACH + 1, len(passage.keys))
    )
    terms = passage.terms(target.wordnet)
    own = (places >= target.first) & (places <= target.last)
    if target.first == target.last:
        own |= passage.keys[places] == passage.keys[target.first]
        own |= (terms[places] == terms[target.first]) & (terms[places] != NO_TERM)
    distances = np.abs(places[~own, None] - places[own]).min(axis=1)
    return places[~own], (1 + _NEAR * np.exp(-distances / _FADE)).astype(np.float32)

"""The default method: a weighted sum of features, turned into probabilities."""

from collections.abc import Sequence
from functools import reduce
from operator import add

import numpy as np

from tatparya.models.algebra import softmax
from tatparya.tasks.senses import english, wordnet_features
from tatparya.tasks.senses.result import Graph, Sense, Vertex, decided
from tatparya.tasks.senses.target_words import Target
from tatparya.tasks.senses.wordnet_features import Features
from tatparya.wordnet.inventories import STARTER

WEIGHTS = {"walk": 2, "likeness": 12, "frame": 0.4, "tag": 1.5, "order": 0.7, "relations": 0.2}
WEIGHTS |= {"lemma state": 4, "window": 7}
# The starter lexicon has cue words for examples, and lists each word's commonest sense first.
STARTER_WEIGHTS = WEIGHTS | {"likeness": 20, "order": 1.7, "frame": 0, "relations": 0}
STARTER_WEIGHTS |= {"lemma state": 14, "window": 8}
SURE = 0.95  # `accurate=True` reads only words whose best sense is less likely than this
_EVIDENCE = 5
_DRAWN = 12


def decide(targets: Sequence[Target], accurate: bool) -> list[Sense]:
    """The targets share one wordnet."""
    found = wordnet_features.gather(targets)
    wordnet = targets[0].wordnet
    usual = STARTER_WEIGHTS if wordnet.name.startswith(STARTER) else WEIGHTS
    model = english.shipped() if wordnet.language == "en" else None
    if model:
        for target, each in zip(targets, found, strict=True):
            each.whole.update(model.features(target))
    weights = [model.weights if model else usual] * len(targets)
    probabilities = [softmax(weighted_sum(each.totals(), weights[0])) for each in found]
    unsure = [at for at, each in enumerate(probabilities) if accurate and each.max() < SURE]
    if unsure:
        from tatparya.tasks.senses import encoder_features  # It loads the encoder's libraries.

        states = encoder_features.states([targets[at] for at in unsure])
        for at, state in zip(unsure, states, strict=True):
            if model:
                more = model.state_features(targets[at], state[0])
            else:
                more = encoder_features.features(targets[at], state)
            weights[at] = model.accurate_weights if model else usual
            probabilities[at] = softmax(weighted_sum(found[at].totals() | more, weights[at]))
    return list(map(_explained, targets, found, weights, probabilities))


def weighted_sum(found: dict[str, np.ndarray], weights: dict[str, float]) -> np.ndarray:
    return reduce(add, [weights[name] * feature for name, feature in found.items()])


def _explained(
    target: Target, found: Features, weights: dict[str, float], probabilities: np.ndarray
) -> Sense:
    """Each context word is drawn with an edge to the sense that it speaks for most."""
    vertices = [
        Vertex(target.span, target.wordnet.synset(synset), probability)
        for synset, probability in zip(target.synsets, probabilities.tolist(), strict=True)
    ]
    senses, best = len(vertices), int(probabilities.argmax())
    edges: list[tuple[int, int, float]] = []
    evidence = []
    if senses > 1:
        contributions = weighted_sum(found.words, weights)
        rivals = np.where(np.arange(senses) == best, 0, probabilities + 1e-12)
        margins = contributions[:, best] - contributions @ (rivals / rivals.sum())
        stop, seen = target.wordnet.vocabulary.stop, set()
        sizes = np.abs(margins)
        telling = (sizes >= 0.1 * sizes.max(initial=0) + 1e-6).nonzero()[0]
        for row in telling[np.argsort(-sizes[telling], kind="stable")].tolist():
            if len(edges) == _DRAWN:
                break
            place = int(found.places[row])
            word = target.tagged.words[place]
            if word in seen or word in stop or not target.tagged.languages[place]:
                continue
            seen.add(word)
            favoured = best if margins[row] > 0 else int(contributions[row].argmax())
            edges.append((favoured, len(vertices), float(abs(margins[row]))))
            vertices.append(Vertex(target.tagged.spans[place], None, float(margins[row])))
        evidence = [vertex.word for vertex in vertices[senses:] if vertex.score > 0]
    return decided(Graph(vertices, edges), senses, tuple(evidence[:_EVIDENCE]), target.wordnet.name)

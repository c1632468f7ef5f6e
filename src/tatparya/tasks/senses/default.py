"""The default method: a weighted sum of clues, turned into probabilities."""

from collections.abc import Sequence
from functools import reduce
from operator import add

import numpy as np

from tatparya.models.algebra import softmax
from tatparya.tasks.senses import clues, english, windows
from tatparya.tasks.senses.clues import Clues
from tatparya.tasks.senses.passage import Target
from tatparya.tasks.senses.result import Graph, Sense, Vertex, decided
from tatparya.wordnet.store import STARTER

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
    found = clues.gather(targets)
    wordnet = targets[0].wordnet
    usual = STARTER_WEIGHTS if wordnet.name.startswith(STARTER) else WEIGHTS
    model = english.shipped() if wordnet.language == "en" else None
    if model:
        for target, each in zip(targets, found, strict=True):
            each.whole.update(model.clues(target))
    weights = [model.weights if model else usual] * len(targets)
    chances = [softmax(weigh(each.totals(), weights[0])) for each in found]
    unsure = [at for at, each in enumerate(chances) if accurate and each.max() < SURE]
    if unsure:
        from tatparya.tasks.senses import glosses

        for at, states in zip(unsure, windows.states([targets[at] for at in unsure]), strict=True):
            target = targets[at]
            more = model.state_clues(target, states[0]) if model else glosses.clues(target, states)
            weights[at] = model.accurate_weights if model else usual
            chances[at] = softmax(weigh(found[at].totals() | more, weights[at]))
    return list(map(_explained, targets, found, weights, chances))


def weigh(found: dict[str, np.ndarray], weights: dict[str, float]) -> np.ndarray:
    return reduce(add, [weights[name] * clue for name, clue in found.items()])


def _explained(
    target: Target, found: Clues, weights: dict[str, float], chances: np.ndarray
) -> Sense:
    """Each context word is drawn with an edge to the sense that it speaks for most."""
    vertices = [
        Vertex(target.span, target.wordnet.synset(synset), chance)
        for synset, chance in zip(target.synsets, chances.tolist(), strict=True)
    ]
    senses, best = len(vertices), int(chances.argmax())
    edges: list[tuple[int, int, float]] = []
    evidence = []
    if senses > 1:
        pulls = weigh(found.words, weights)
        rivals = np.where(np.arange(senses) == best, 0, chances + 1e-12)
        leads = pulls[:, best] - pulls @ (rivals / rivals.sum())
        stop, seen = target.wordnet.vocabulary.stop, set()
        sizes = np.abs(leads)
        telling = (sizes >= 0.1 * sizes.max(initial=0) + 1e-6).nonzero()[0]
        for row in telling[np.argsort(-sizes[telling], kind="stable")].tolist():
            if len(edges) == _DRAWN:
                break
            place = int(found.places[row])
            word = target.passage.words[place]
            if word in seen or word in stop or not target.passage.languages[place]:
                continue
            seen.add(word)
            favoured = best if leads[row] > 0 else int(pulls[row].argmax())
            edges.append((favoured, len(vertices), float(abs(leads[row]))))
            vertices.append(Vertex(target.passage.spans[place], None, float(leads[row])))
        evidence = [vertex.word for vertex in vertices[senses:] if vertex.score > 0]
    return decided(Graph(vertices, edges), senses, tuple(evidence[:_EVIDENCE]), target.wordnet.name)

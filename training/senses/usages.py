"""What the contextual encoder's states say of English senses."""

from collections.abc import Sequence

import numpy as np
from scipy.linalg import eigh
from scipy.sparse import csr_array

from tatparya.models.algebra import unit
from tatparya.models.folder import named, quantise
from tatparya.models.hashes import HashTable
from tatparya.tasks.senses import english
from tatparya.tasks.senses.wordnet_features import sense_vectors
from training.senses.choice import Choices
from training.senses.semcor import Example

WIDTH = 96
_SHRINKAGE = 0.1
_PASSES, _STEPS_A_PASS, _RATE = 3, 140, 0.03


def fit(examples: Sequence[Example], states: np.ndarray) -> dict[str, np.ndarray]:
    mean = states.mean(axis=0)
    states = unit(states - mean)
    wordnet = examples[0].target.wordnet
    gold = np.array([example.target.senses[example.gold] for example in examples])
    synsets, own, counts, centres = _means(gold[:, 0], states)
    _, word, _, word_centres = _means(gold[:, 1], states)
    projection = _telling_directions(states - centres[own], centres[own] - word_centres[word])
    names = [english.synset_hash(wordnet, synset) for synset in synsets.tolist()]
    rows = np.column_stack([quantise(centres @ projection)[0], counts.clip(0, 127)])
    usages = HashTable.of(np.array(names, np.uint32), rows.astype(np.int8))
    maps = {"mean": mean, "projection": projection, "to_static": _to_static(examples, states)}
    halved = {name: array.astype(np.float16) for name, array in maps.items()}
    return named("usages", vars(usages)) | named("state", halved)


def _means(labels: np.ndarray, states: np.ndarray) -> tuple[np.ndarray, ...]:
    """The distinct labels, each state's place among them, and their counts and mean states."""
    distinct, places, counts = np.unique(labels, return_inverse=True, return_counts=True)
    shares = csr_array(((1 / counts[places]).astype(np.float32), (places, np.arange(len(places)))))
    return distinct, places, counts, shares @ states


def _telling_directions(within: np.ndarray, between: np.ndarray) -> np.ndarray:
    """Where a word's senses differ most from each other and least in themselves (Fisher's LDA)."""
    noise = within.T @ within
    noise += _SHRINKAGE * np.trace(noise) / len(noise) * np.eye(len(noise))
    directions = eigh(between.T @ between, noise)[1][:, ::-1][:, :WIDTH]
    return (directions / np.abs(directions).max()).astype(np.float32)


def _to_static(examples: Sequence[Example], states: np.ndarray) -> np.ndarray:
    """A map from a state to the static vector of its sense, which serves untagged senses too."""
    vectors = sense_vectors(examples[0].target.wordnet)(
        [s for e in examples for s in e.target.synsets]
    )
    weights = np.zeros((states.shape[1], len(next(iter(vectors.values())))), np.float32)
    momentum, scale = np.zeros_like(weights), np.zeros_like(weights)
    shuffle = np.random.default_rng(0).permutation
    orders = [shuffle(len(examples)) for _ in range(_PASSES)]
    steps = [step for order in orders for step in np.array_split(order, _STEPS_A_PASS)]
    for done, step in enumerate(steps, 1):
        some = [examples[at] for at in step]
        choices = Choices.of(some)
        senses = [sense for example in some for sense in example.target.senses]
        glosses = np.array([vectors[sense.synset] for sense in senses])
        scores = (glosses * np.repeat(states[step] @ weights, choices.sizes, axis=0)).sum(axis=1)
        slopes = choices.loss(scores + np.log([sense.seen + 0.5 for sense in senses]) / 2)[1]
        errors = np.add.reduceat(glosses * slopes[:, None].astype(np.float32), choices.starts)
        gradient = states[step].T @ errors
        momentum += 0.1 * (gradient - momentum)  # Adam, with a rate that falls to zero
        scale += 0.01 * (gradient**2 - scale)
        rate = _RATE * (1 - done / len(steps))
        weights -= rate * momentum / (np.sqrt(scale / (1 - 0.99**done)) + 1e-8)
    return weights

"""Fit a ranker's network to the candidates of labelled texts."""

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits

from tatparya.tasks.keywords.blocks import unit_states
from tatparya.tasks.keywords.contextual_ranking import ROLES, contextual_features
from tatparya.tasks.keywords.phrases import LONGEST, candidates
from tatparya.tasks.keywords.ranking import CUE_SLOTS, cues, features
from tatparya.text.tokens import Batch
from training.data import Row
from training.keywords.scoring import gold_of, stemmed
from training.word_states import cached_states

_WIDTH, _EPOCHS, _STEP = 32, 14, 1024
_DECAY, _CUE_DECAY = 1e-4, 3e-5
_FEWEST_CUES = 3
_DIMENSIONS, _RIDGE, _FOLDS = 64, 2000, 5

Arrays = dict[str, np.ndarray]


class Examples:
    """Every candidate of some documents. A document's `weight` is 1 unless it is given."""

    def __init__(self, documents: list[Row]) -> None:
        self.batch = batch = Batch([document["text"] for document in documents])
        self.found = found = candidates(batch)
        starts, ends = batch.tokens.offsets()
        first, last = found.units.first[found.words[0]], found.units.last[found.words[-1]]
        spans = zip(found.rows, starts[first], ends[last], strict=True)
        [phrases] = stemmed([[batch.texts[row][start:end] for row, start, end in spans]])
        gold = gold_of(documents)
        self.labels = np.array([p in gold[r] for r, p in zip(found.rows, phrases, strict=True)])
        self.weights = np.array([document.get("weight", 1) for document in documents])[found.rows]
        self.features, self.cues = features(batch, found), cues(batch, found)

    def roles(self) -> np.ndarray:
        """For each unit: does it begin a keyword, end one, stand in one?"""
        found = self.found
        right = self.labels.repeat(found.times)
        first, last = found.first[right], found.last[right]
        roles = np.zeros((len(found.units.first), len(ROLES)), np.float32)
        roles[first, 0] = roles[last, 1] = 1
        roles[np.minimum(first + np.arange(LONGEST)[:, None], last), 2] = 1
        return roles


def fit(examples: Examples, inputs: np.ndarray) -> Arrays:
    torch.manual_seed(0)
    centre, spread = inputs.mean(axis=1), inputs.std(axis=1) + 1e-3
    slots, which, counts = np.unique(examples.cues.T, return_inverse=True, return_counts=True)
    known = torch.tensor(counts >= _FEWEST_CUES)
    features, cued = torch.tensor((inputs.T - centre) / spread), torch.tensor(which)
    labels, weights = (torch.tensor(a).float() for a in (examples.labels, examples.weights))
    first, second = torch.nn.Linear(len(inputs), _WIDTH), torch.nn.Linear(_WIDTH, 1)
    by_cue = torch.zeros(len(slots), requires_grad=True)
    groups = [
        {"params": [*first.parameters(), *second.parameters()], "weight_decay": _DECAY},
        {"params": [by_cue], "weight_decay": _CUE_DECAY},
    ]
    adam = torch.optim.Adam(groups, 0.01)
    slowing = torch.optim.lr_scheduler.LinearLR(adam, 1, 0.01, _EPOCHS * -(-len(labels) // _STEP))
    for _ in range(_EPOCHS):
        for rows in torch.randperm(len(labels)).split(_STEP):
            total = second(first(features[rows]).relu())[:, 0] + (by_cue * known)[cued[rows]].sum(1)
            adam.zero_grad()
            binary_cross_entropy_with_logits(total, labels[rows], weights[rows]).backward()
            adam.step()
            slowing.step()
    hidden = first.weight.detach().numpy() / spread
    table = np.zeros(CUE_SLOTS, np.float16)
    table[slots] = by_cue.detach().numpy()
    return {
        "hidden": hidden,
        "hidden_bias": (first.bias.detach().numpy() - hidden @ centre)[:, None],
        "output": second.weight.detach().numpy()[0],
        "output_bias": second.bias.detach().numpy(),
        "cues": table,
    }


def fit_contextual(examples: Examples) -> Arrays:
    """The network sees role scores that were fitted on other texts, as it will in use."""
    batch, found = examples.batch, examples.found
    states = np.concatenate([part for *_, part in unit_states(batch, None, cached_states)])
    roles = examples.roles()
    centre = states.mean(axis=0)
    states -= centre
    folds = [found.units.rows % _FOLDS == fold for fold in range(_FOLDS)]
    squares = [states[fold].T @ states[fold] for fold in folds]
    products = [states[fold].T @ (roles[fold] - roles.mean(axis=0)) for fold in folds]
    square, product = sum(squares) + _RIDGE * np.eye(len(centre)), sum(products)
    projection = np.column_stack(
        [np.linalg.solve(square, product), np.linalg.eigh(square)[1][:, -_DIMENSIONS:]]
    ).astype(np.float16)
    projected = states @ projection
    for fold, own_square, own_product in zip(folds, squares, products, strict=True):
        others = np.linalg.solve(square - own_square, product - own_product)
        projected[fold, : len(ROLES)] = states[fold] @ others
    inputs = np.concatenate([examples.features, contextual_features(batch, found, projected)])
    return fit(examples, inputs) | {"projection": projection, "offset": -centre @ projection}

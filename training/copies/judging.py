"""The model that judges short texts, and its thresholds."""

import warnings
from collections import defaultdict
from typing import NamedTuple

import numpy as np

from tatparya.models.folder import SHIPPED, Card, Model, named
from tatparya.models.head import Head
from tatparya.tasks.duplicates.compared_words import SHORT, ComparedWords
from tatparya.tasks.duplicates.lexicon import Lexicon
from tatparya.tasks.duplicates.short import KIND, UNSURE, ShortPairs, encoder_features
from tatparya.text.tokens import Batch
from training.copies.pairs import Example

# At these, about 2% of dev's nearest comments and headlines merge. A large collection adds caution.
SETTINGS = {"threshold": 0.42, "accurate_threshold": 0.33, "caution": 0.25}
# PAWS labels differences too fine for bags of words, and comments matter most.
_WEIGHTS = {"written": 4, "crowd": 2, "paws": 0.5, "reworded": 1.5}


class Read(NamedTuple):
    """Examples as the rules see them, with a row for each."""

    examples: np.ndarray
    copy: np.ndarray
    features: np.ndarray
    one_form: np.ndarray
    edited: np.ndarray
    conflict: np.ndarray
    open: np.ndarray  # left to the model


def read(examples: list[Example]) -> Read:
    parts = []
    for start in range(0, len(examples), 8000):
        part = examples[start : start + 8000]
        words = ComparedWords(Batch([text for example in part for text in example[:2]]))
        sizes = words.sizes.reshape(-1, 2)
        kept = np.flatnonzero((sizes.min(axis=1) > 0) & (sizes.max(axis=1) <= SHORT))
        shorter = sizes[kept].argmin(axis=1)
        pairs = ShortPairs(words, Lexicon(words), 2 * kept + shorter, 2 * kept + 1 - shorter)
        conflict = np.array([pairs.conflict(at) or "" for at in range(len(kept))], object)
        copy, edited = np.array([part[at].copy for at in kept]), pairs.edited()
        left = pairs.open_to_model() & (conflict == "") & ~edited
        parts.append(
            Read(
                start + kept,
                copy,
                pairs.features(np.arange(len(kept))),
                pairs.one_form,
                edited,
                conflict,
                left,
            )
        )
    return Read._make(map(np.concatenate, zip(*parts, strict=True)))


def fitted(examples: list[Example], seen: Read) -> Head:
    from sklearn.neural_network import MLPClassifier

    weights = np.array(
        [_WEIGHTS.get(examples[at].source.partition(",")[0], 1) for at in seen.examples[seen.open]]
    )
    features = seen.features[seen.open]
    centre, spread = features.mean(axis=0), features.std(axis=0) + 0.02
    networks = [
        MLPClassifier((64,), alpha=0.02, learning_rate_init=0.002, max_iter=25, random_state=seed)
        for seed in range(4)
    ]
    with warnings.catch_warnings(action="ignore"):  # They stop early on purpose.
        for network in networks:
            network.fit((features - centre) / spread, seen.copy[seen.open], sample_weight=weights)
    # Side by side they are one network, which gives the mean of their odds.
    first = np.hstack([network.coefs_[0] for network in networks]) / spread[:, None]
    first_bias = np.hstack([network.intercepts_[0] for network in networks]) - centre @ first
    second = np.vstack([network.coefs_[1] for network in networks]) / len(networks)
    second_bias = np.mean([network.intercepts_[1] for network in networks])
    head = Head(first, first_bias, second * [0, 1], np.array([0, second_bias]))
    return Head.from_arrays(head.arrays())


def second_opinions(
    examples: list[Example], seen: Read, chances: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Which of the read examples the encoder is asked about, and its features for them."""
    asked = np.flatnonzero(seen.open & (chances > UNSURE[0]) & (chances < UNSURE[1]))
    words = ComparedWords(Batch([text for at in seen.examples[asked] for text in examples[at][:2]]))
    rows = np.arange(0, 2 * len(asked), 2)
    return asked, encoder_features(words, rows, rows + 1, chances[asked])


def merged_by_source(
    examples: list[Example], seen: Read, accepted: np.ndarray
) -> dict[tuple[bool, str], float]:
    """The per cent merged of each source's copies and look-alikes."""
    merged = (seen.conflict == "") & (seen.edited | (seen.open & accepted))
    found = defaultdict(list)
    for at, outcome in zip(seen.examples.tolist(), merged.tolist(), strict=True):
        found[examples[at].copy, examples[at].source].append(outcome)
    return {key: 100 * float(np.mean(found[key])) for key in sorted(found)}


def main(train: list[Example], dev: list[Example], card: Card) -> None:
    from sklearn.linear_model import LogisticRegression

    head, seen = fitted(train, read(train)), read(dev)
    chances = head.probabilities(seen.features)[:, 1]
    # The encoder is slow, so it learns from the written pairs and a fifth of the other dev pairs.
    written = np.array([dev[at].source.startswith("written") for at in seen.examples])
    sample = written | (np.random.default_rng(0).random(len(written)) < 0.2)
    asked, features = second_opinions(dev, seen._replace(open=seen.open & sample), chances)
    second = LogisticRegression(C=30, fit_intercept=False, max_iter=1000).fit(
        features, seen.copy[asked]
    )
    merged = merged_by_source(dev, seen, chances >= SETTINGS["threshold"])
    for (copy, source), share in merged.items():
        if source.startswith(("written", "crowd")):
            name = f"dev: per cent merged of {source} ({'copies' if copy else 'not copies'})"
            card.quality[name] = round(share, 1)
    arrays = named("head", head.arrays()) | {"encoder": second.coef_[0].astype(np.float32)}
    Model(KIND, card, SETTINGS, arrays).save(SHIPPED / KIND)
    for (copy, source), share in merged.items():
        print(f"{share:5.1f}% merged of {source} ({'copies' if copy else 'not copies'})")

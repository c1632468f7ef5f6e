"""From texts and labels to a trained classifier, by either method."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.tasks import legibility, paper
from tatparya.tasks.topics import ensemble_training
from tatparya.tasks.topics.labels import Label, check_labels
from tatparya.tasks.topics.learning import fingerprints
from tatparya.tasks.topics.model import Scorer, TextClassifier
from tatparya.text.tokens import Batch

METHODS = ("default", "srs")
_LEARNT_SHARE = 0.05


def check_method(method: str | None, accurate: bool, balanced: bool = False) -> str:
    if method not in (None, *METHODS):
        raise TatparyaError(f"topics has no method {method!r}: choose from {', '.join(METHODS)}")
    if method == "srs" and (accurate or balanced):
        raise TatparyaError("accurate and balanced belong to the default method, not to SRS")
    return method or "default"


def train(
    texts: Sequence[str],
    labels: Sequence[Label],
    method: str | None = None,
    accurate: bool = False,
    balanced: bool = False,
    **srs_settings: Any,
) -> TextClassifier:
    method = check_method(method, accurate, balanced)
    if len(texts) != len(labels):
        raise TatparyaError(f"there are {len(texts):,} texts but {len(labels):,} labels")
    distinct = check_labels(labels)
    places = {label: at for at, label in enumerate(distinct)}
    classes = np.array([places[label] for label in labels])
    batch = Batch(texts)
    if not len(batch.ids):
        raise TatparyaError("every training text is empty")
    scorer: Scorer
    if method == "srs":
        srs = paper(method)
        settings = srs.SrsSettings(**srs_settings)
        scorer, options = srs.learn(batch, classes, settings), asdict(settings)
    else:
        scorer = ensemble_training.learn(batch, classes, accurate, balanced)
        options = {"accurate": bool(accurate), "balanced": bool(balanced)}
    seen = np.unique(batch.shared(fingerprints))
    wary = len(batch.shared(legibility.faults)) < _LEARNT_SHARE * len(batch)
    return TextClassifier(distinct, method, scorer, options, seen=seen, wary=wary)

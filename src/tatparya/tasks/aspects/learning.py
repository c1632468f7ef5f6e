"""Fitting a user's aspect model to labelled terms."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_array, hstack, vstack
from sklearn.linear_model import LogisticRegression

from tatparya.errors import TatparyaError
from tatparya.models import reader, teacher
from tatparya.models.algebra import softmax
from tatparya.models.blas import one_thread
from tatparya.models.folder import Card, Model
from tatparya.models.hashed_linear import counted
from tatparya.models.reading import passage_lengths
from tatparya.tasks.aspects import model
from tatparya.tasks.aspects.model import BEGINS, CONTINUES, OUTSIDE, AspectModel
from tatparya.tasks.aspects.result import POLARITIES, Example
from tatparya.tasks.aspects.term_spans import of_spans
from tatparya.text.characters import bounds_of
from tatparya.text.tokens import Batch

_ANCHOR_WEIGHT = 30


def train(examples: Sequence[Example], accurate: bool = False) -> AspectModel:
    count = sum(len(example.aspects) for example in examples)
    if not count:
        raise TatparyaError("these texts have no aspect terms to learn from")
    batch, own = Batch([example.text for example in examples]), reader.shipped()
    places, polarities = _targets(batch, examples)
    before = np.roll(places, 1, axis=0)
    before[bounds_of(batch.shared(passage_lengths))[:-1]] = np.eye(3)[OUTSIDE]

    settings, arrays = reader.pack(own)
    hashes = model.spellings(batch)
    arrays["spellings"] = np.setdiff1d(hashes, np.zeros(1, hashes.dtype))
    sparse = model.SPELLING_SCALE * counted(hashes, arrays["spellings"])
    for adapted in [None, teacher.shipped()] if accurate else [None]:
        dense = csr_array(model.features(batch, own, adapted))
        of_places = _fit(hstack([dense, sparse, before], "csr"), places, 0)
        of_polarity = _fit(hstack([dense, sparse, 0 * before], "csr"), polarities, 3)
        arrays[model.WEIGHTS[bool(adapted)]] = np.hstack([of_places, of_polarity])

    shipped = own.model.card
    terms = f"those of its training texts, and the reader's: {shipped.terms}"
    card = Card(f"Aspects: the reader, trained further on {count:,} terms", shipped.data, terms)
    carried = {model.TEACHER: teacher.shipped().model} if accurate else {}
    return AspectModel(Model(model.KIND, card, settings, arrays).carrying(carried))


def _targets(batch: Batch, examples: Sequence[Example]) -> tuple[np.ndarray, np.ndarray]:
    """Each token's weight for each place, and for each polarity."""
    places, polarities = np.full(len(batch.ids), OUTSIDE), np.zeros((len(batch.ids), 3))
    terms = of_spans(batch, [example.aspects for example in examples])
    labels = [aspect.polarity for example in examples for aspect in example.aspects]
    for first, past, label in zip(terms.first, terms.past, labels, strict=True):
        places[first], places[first + 1 : past] = BEGINS, CONTINUES
        if label in POLARITIES:
            polarities[first:past, POLARITIES.index(label)] = 1 / (past - first)
    return np.eye(3)[places], polarities


def _fit(features: csr_array, targets: np.ndarray, first_logit: int) -> np.ndarray:
    """A logistic regression's weights. Three of the features are the logits that it corrects.

    Made-up rows in which those logits are right anchor it to them, and give it every class.
    """
    anchors = np.zeros((3, features.shape[1]))
    anchors[:, first_logit : first_logit + 3] = sure = 3 * np.eye(3) - 1
    targets = np.vstack([targets, _ANCHOR_WEIGHT * softmax(sure)])
    rows, labels = targets.nonzero()
    given = vstack([features, csr_array(anchors)], "csr", np.float32)[rows]
    regression = LogisticRegression(fit_intercept=False, max_iter=1000, tol=3e-4)
    with one_thread():
        regression.fit(given, labels, targets[rows, labels])
    return regression.coef_.T.astype(np.float32)

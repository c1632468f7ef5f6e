"""Learning aspects from examples."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.models.blas import one_thread
from tatparya.models.folder import Card, named
from tatparya.tasks.aspects import term_spans as spans
from tatparya.tasks.aspects.inputs import inputs
from tatparya.tasks.aspects.model import PLAIN, TUNINGS, AspectModel, shipped
from tatparya.tasks.aspects.result import (
    BEGINS,
    CONTINUES,
    OUTSIDE,
    PLACE,
    POLARITIES,
    POLARITY,
    Example,
)
from tatparya.tasks.aspects.tuning import Tuning
from tatparya.text.tokens import Batch

_POLARITY_WEIGHT = 1.5


def train(examples: Sequence[Example], accurate: bool = False) -> AspectModel:
    """The shipped model, tuned to `examples`."""
    count = sum(len(example.aspects) for example in examples)
    if not count:
        raise TatparyaError("these texts have no aspect terms to learn from")
    base, batch = shipped(accurate), Batch([example.text for example in examples])
    plain, wanted, arrays = inputs(batch), targets(batch, examples), dict(base.model.arrays)
    identity = np.eye(len(base.networks[PLAIN].output), dtype=np.float32)
    for with_encoder in sorted({False, bool(accurate)}):
        with one_thread():
            tuning = Tuning.fit(plain, *base.untuned(batch, plain, with_encoder, identity), wanted)
        arrays |= named(TUNINGS[with_encoder], tuning.arrays())
    summary = f"Aspects: the shipped model, trained further on {count:,} terms"
    card = Card(summary, base.model.card.data, base.model.card.terms)
    return AspectModel(replace(base.model, card=card, arrays=arrays))


def targets(batch: Batch, examples: Sequence[Example]) -> np.ndarray:
    wanted = np.zeros((len(batch.ids), 2, 3), np.float32)
    wanted[:, PLACE, OUTSIDE] = 1
    unknown = spans.of_spans(batch, [example.unknown for example in examples])
    for first, past in zip(unknown.first, unknown.past, strict=True):
        wanted[first:past] = 0
    terms = spans.of_spans(batch, [example.aspects for example in examples])
    polarities = [aspect.polarity for example in examples for aspect in example.aspects]
    for first, past, polarity in zip(terms.first, terms.past, polarities, strict=True):
        wanted[first:past] = 0
        wanted[first, PLACE, BEGINS] = wanted[first + 1 : past, PLACE, CONTINUES] = 1
        if polarity in POLARITIES:
            weight = _POLARITY_WEIGHT / (past - first)
            wanted[first:past, POLARITY, POLARITIES.index(polarity)] = weight
    return wanted

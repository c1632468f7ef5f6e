"""Learning aspects from examples."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.models.blas import one_thread
from tatparya.models.folder import Card
from tatparya.models.recurrent import Recurrent
from tatparya.models.recurrent_training import Plan, fit
from tatparya.tasks.aspects import model, spans
from tatparya.tasks.aspects.inputs import TARGETS_ONLY, blur, inputs, with_context
from tatparya.tasks.aspects.model import BEGINS, CONTINUES, OUTSIDE, PLACE, POLARITY, AspectModel
from tatparya.tasks.aspects.result import POLARITIES, Example
from tatparya.text.tokens import Batch

_ADAPTING = Plan(rate=0.002, fewest=2, decay=0.01)
_FEWEST_STEPS = 150
_POLARITY_WEIGHT = 1.5


def train(examples: Sequence[Example], accurate: bool = False) -> AspectModel:
    """The shipped model, trained further on `examples`."""
    count = sum(len(example.aspects) for example in examples)
    if not count:
        raise TatparyaError("these texts have no aspect terms to learn from")
    steps = -(-len(examples) // _ADAPTING.sequences_a_step)
    plan = replace(_ADAPTING, epochs=max(_ADAPTING.epochs, _FEWEST_STEPS // steps))
    base = model.shipped(accurate)
    networks = {
        name: learn(examples, plan, contextual=name in model.CONTEXTUAL, start=network)
        for name, network in base.networks.items()
    }
    summary = f"Aspects: the shipped model, trained further on {count:,} terms"
    return AspectModel.of(networks, Card(summary, base.model.card.data, base.model.card.terms))


def learn(
    examples: Sequence[Example],
    plan: Plan,
    shares: np.ndarray | None = None,
    contextual: bool = False,
    start: Recurrent | None = None,
    blurred: bool = False,
) -> Recurrent:
    """A network. An epoch sees each example as often as its share says, or once."""
    batch = Batch([example.text for example in examples])
    wanted, given = targets(batch, examples), inputs(batch)
    given.tokens[:, TARGETS_ONLY] = 3 * np.array([e.targets_only for e in examples])[batch.rows]
    if blurred:
        blur(given)
    if shares is not None:
        shares = shares[batch.rows[np.cumsum(given.lengths) - 1]]
    if contextual:
        given = with_context(batch.tokens.listed(), given)
    with one_thread():
        return fit(given, wanted, plan, shares, start)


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

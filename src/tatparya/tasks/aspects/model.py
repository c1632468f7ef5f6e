"""The aspect model: a network says of each token whether it is in a term, and its polarity.

With `accurate=True` two more networks, which also see the contextual encoder's states, have the
larger say: one trained afresh, and one adapted from the first.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from tatparya.errors import TatparyaError
from tatparya.lang import SCRIPT_ENDS
from tatparya.models.algebra import softmax
from tatparya.models.blas import one_thread
from tatparya.models.folder import SHIPPED, Card, Model, named, part
from tatparya.models.recurrent import Inputs, Recurrent
from tatparya.tasks import language, status
from tatparya.tasks.aspects import term_spans as spans
from tatparya.tasks.aspects.inputs import inputs, with_context
from tatparya.tasks.aspects.result import BEGINS, CONTINUES, OUTSIDE, PLACE
from tatparya.tasks.aspects.tuning import Tuning
from tatparya.text.tokens import LINE_BREAKS, Batch

KIND = "aspects"
PLAIN, FRESH, ADAPTED = "plain", "fresh", "adapted"
CONTEXTUAL = (FRESH, ADAPTED)
TUNINGS = {False: "tuning", True: "accurate tuning"}
_CONTEXTUAL_SAY = 0.8
_TERM_ABOVE = 0.5
_TOKENS_AT_ONCE = 20_000
# The encoder was not trained on romanised text.
ENCODED_FORMS = ("hi", "kn", "en")


@dataclass(frozen=True)
class AspectModel:
    """A trained model. Pass it, or the folder it is saved in, as `aspects`'s `model`."""

    model: Model

    @classmethod
    def of(cls, networks: dict[str, Recurrent], card: Card) -> "AspectModel":
        parts = [named(name, network.arrays()) for name, network in networks.items()]
        return cls(Model(KIND, card, arrays={k: a for each in parts for k, a in each.items()}))

    @classmethod
    def load(cls, folder: str | Path) -> "AspectModel":
        return cls(Model.load(folder, KIND))

    def save(self, folder: str | Path) -> None:
        self.model.save(folder)

    @cached_property
    def networks(self) -> dict[str, Recurrent]:
        parts = {name: part(name, self.model.arrays) for name in (PLAIN, *CONTEXTUAL)}
        return {name: Recurrent.from_arrays(arrays) for name, arrays in parts.items() if arrays}

    @cached_property
    def _tunings(self) -> dict[bool, Tuning]:
        parts = {accurate: part(name, self.model.arrays) for accurate, name in TUNINGS.items()}
        return {accurate: Tuning.from_arrays(own) for accurate, own in parts.items() if own}

    def scores(self, batch: Batch, accurate: bool = False) -> np.ndarray:
        """Tokens x (PLACE, POLARITY) x 3."""
        if accurate and not self.networks.keys() >= set(CONTEXTUAL):
            raise TatparyaError("this aspect model was trained without the accurate option")
        plain, tuning = inputs(batch), self._tunings.get(bool(accurate))
        with one_thread():
            scores, more = self.untuned(
                batch, plain, accurate, tuning.of_states if tuning else None
            )
        return tuning.apply(plain, scores, more) if tuning else scores

    def untuned(
        self, batch: Batch, plain: Inputs, accurate: bool, projection: np.ndarray | None
    ) -> tuple[np.ndarray, np.ndarray]:
        """The networks' own scores, and the plain network's states times `projection`."""
        network = self.networks[PLAIN]
        both = network.output if projection is None else np.hstack([network.output, projection])
        scores, projected = np.hsplit(network.project(plain, both), [len(network.priors)])
        scores += network.priors
        words = batch.tokens.listed() if accurate else []
        for passages in _encoded_passages(batch, plain.lengths) if accurate else ():
            tokens, some = plain.select(passages)
            given = with_context([words[at] for at in tokens.tolist()], some)
            second = np.mean([self.networks[name].scores(given) for name in CONTEXTUAL], axis=0)
            scores[tokens] += _CONTEXTUAL_SAY * (second - scores[tokens])
        return scores.reshape(-1, 2, 3), projected


def _encoded_passages(batch: Batch, lengths: np.ndarray) -> Sequence[np.ndarray]:
    """The passages that the contextual networks read, in runs whose states fit in memory."""
    known = np.isin(batch.shared(language.identify), ENCODED_FORMS)
    known &= batch.shared(status.statuses) == status.OK
    passages = np.flatnonzero(known[batch.rows[np.cumsum(lengths) - 1]])
    runs = np.cumsum(lengths[passages]) // _TOKENS_AT_ONCE
    return np.split(passages, np.flatnonzero(np.diff(runs)) + 1) if len(passages) else []


def find_terms(batch: Batch, scores: np.ndarray) -> spans.Terms:
    """Runs of tokens that are likely to be in a term, less any marks at their ends."""
    chances = softmax(scores[:, PLACE])
    inside = chances[:, OUTSIDE] < 1 - _TERM_ABOVE
    inside &= ~batch.matches(f"^[{LINE_BREAKS},;{SCRIPT_ENDS}]")[batch.ids]
    inside &= (batch.shared(status.statuses) == status.OK)[batch.rows]
    begins = chances[:, BEGINS] > chances[:, CONTINUES]
    begins[1:] |= ~inside[:-1] | (np.diff(batch.rows) > 0)
    at = np.flatnonzero(inside & (batch.is_word | batch.matches("[0-9]"))[batch.ids])
    runs = np.cumsum(begins)[at]
    first, last = at[np.diff(runs, prepend=-1) > 0], at[np.diff(runs, append=len(inside) + 1) > 0]
    return spans.of_tokens(batch, first, last + 1)


@cache
def shipped(accurate: bool = False) -> AspectModel:
    plain = Model.load(SHIPPED / KIND, KIND)
    extra = Model.load(SHIPPED / f"{KIND}-accurate", KIND).arrays if accurate else {}
    return AspectModel(replace(plain, arrays=plain.arrays | extra))

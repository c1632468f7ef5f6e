"""Train the aspect networks. They read the shipped sentiment model, so train that first."""

from dataclasses import replace

import numpy as np

from tatparya.models.folder import SHIPPED, Card
from tatparya.models.recurrent import Recurrent
from tatparya.models.recurrent_training import Plan
from tatparya.tasks.aspects.labelled import measure
from tatparya.tasks.aspects.learning import learn
from tatparya.tasks.aspects.model import ADAPTED, FRESH, KIND, PLAIN, AspectModel
from training.aspects import mixtures, public
from training.data import Data

PLANS = {
    PLAIN: Plan(epochs=13, decay=0.3),
    FRESH: Plan(epochs=9, decay=0.3, rate=0.003, dropout=0.3, spelling_dropout=0.5),
    ADAPTED: Plan(epochs=5, decay=0.3, rate=0.002, dropout=0.35, spelling_dropout=0.7),
}
# MAMS has far more neutral terms than reviews do. The correction is chosen on SemEval's dev cuts.
LESS_NEUTRAL = np.array([0, 0, 0, 0, 0, 0.6], np.float32)
_DATA = [*public.CREDITS, "Model-written, model-labelled comments and word lists in the five forms"]
_TERMS = "research only: several of the sets state no licence"


def network(name: str, mixture: mixtures.Mixture, start: Recurrent | None = None) -> Recurrent:
    examples = [example for group, _ in mixture for example in group]
    shares = np.array([share for group, share in mixture for _ in group], float)
    if start:
        start = replace(start, priors=start.priors + LESS_NEUTRAL)
    trained = learn(examples, PLANS[name], shares, name != PLAIN, start, blurred=True)
    trained.priors -= LESS_NEUTRAL
    return trained


def card(data: Data, summary: str, networks: dict[str, Recurrent]) -> Card:
    model, quality = AspectModel.of(networks, Card(summary)), dict[str, float]()
    for name in (public.RESTAURANTS, public.LAPTOPS, public.KANNADA):
        test = public.held_out(data, name, "test")
        polarity, terms = measure(test, model=model, accurate=FRESH in networks)
        quality |= {f"{name} polarity": round(polarity, 1), f"{name} term F1": round(terms, 1)}
    return Card(summary, _DATA, _TERMS, quality)


def ship_plain(data: Data) -> Recurrent:
    networks = {PLAIN: network(PLAIN, mixtures.plain(data))}
    summary = "Aspect terms and their polarity, in all five forms"
    AspectModel.of(networks, card(data, summary, networks)).save(SHIPPED / KIND)
    return networks[PLAIN]


def ship_contextual(data: Data, plain: Recurrent) -> None:
    mixture = mixtures.contextual(data)
    networks = {FRESH: network(FRESH, mixture), ADAPTED: network(ADAPTED, mixture, plain)}
    summary = "Aspect terms and their polarity from LaBSE's word states; serves accurate=True"
    together = card(data, summary, networks | {PLAIN: plain})
    AspectModel.of(networks, together).save(SHIPPED / f"{KIND}-accurate")


def main() -> None:
    data = Data.from_arguments(__doc__)
    ship_contextual(data, ship_plain(data))

"""Train the two aspect networks. They read the shipped sentiment model, so train that first."""

import numpy as np

from tatparya.models.folder import SHIPPED, Card
from tatparya.models.recurrent import Recurrent
from tatparya.models.recurrent_training import Plan
from tatparya.pipeline.aspects import measure
from tatparya.tasks.aspects.learning import learn
from tatparya.tasks.aspects.model import CONTEXTUAL, KIND, PLAIN, AspectModel
from training.aspects import mixtures, public
from training.data import Data

PLANS = {
    PLAIN: Plan(epochs=13, decay=0.3),
    CONTEXTUAL: Plan(epochs=9, decay=0.3, rate=0.003, dropout=0.3, spelling_dropout=0.5),
}
# MAMS has far more neutral terms than reviews do. The correction is chosen on SemEval's dev cuts.
LESS_NEUTRAL = 0.6
_DATA = [*public.CREDITS, "Model-written, model-labelled comments and word lists in the five forms"]
_TERMS = "research only: several of the sets state no licence"
_SUMMARIES = {
    PLAIN: "Aspect terms and their polarity, in all five forms",
    CONTEXTUAL: "Aspect terms and their polarity from LaBSE's word states; serves accurate=True",
}


def network(name: str, mixture: mixtures.Mixture) -> Recurrent:
    examples = [example for group, _ in mixture for example in group]
    shares = np.array([share for group, share in mixture for _ in group], float)
    trained = learn(examples, PLANS[name], shares, contextual=name == CONTEXTUAL)
    trained.priors[-1] -= LESS_NEUTRAL
    return trained


def save(data: Data, networks: dict[str, Recurrent]) -> None:
    """Ship the last of the networks. Its card has what they achieve together."""
    name = list(networks)[-1]
    together, quality = AspectModel.of(networks, Card("")), {}
    for title in (public.RESTAURANTS, public.LAPTOPS, public.KANNADA):
        test = public.held_out(data, title, "test")
        polarity, terms = measure(test, model=together, accurate=name == CONTEXTUAL)
        quality |= {f"{title} polarity": round(polarity, 1), f"{title} term F1": round(terms, 1)}
    alone = AspectModel.of({name: networks[name]}, Card(_SUMMARIES[name], _DATA, _TERMS, quality))
    alone.save(SHIPPED / (KIND if name == PLAIN else f"{KIND}-accurate"))


def main() -> None:
    data = Data.from_arguments(__doc__)
    networks = {}
    for name, mixture in ((PLAIN, mixtures.plain), (CONTEXTUAL, mixtures.contextual)):
        networks[name] = network(name, mixture(data))
        save(data, networks)

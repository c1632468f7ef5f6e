"""Train the aspect networks. They read the shipped sentiment model, so train that first."""

import numpy as np

from tatparya.models.folder import SHIPPED, Card
from tatparya.models.recurrent import Inputs, Recurrent
from tatparya.tasks.aspects.examples import measure
from tatparya.tasks.aspects.inputs import TARGETS_ONLY, inputs, with_context
from tatparya.tasks.aspects.learning import targets
from tatparya.tasks.aspects.model import ADAPTED, FRESH, KIND, PLAIN, AspectModel
from tatparya.text.tokens import Batch
from training.aspects import mixtures, public
from training.aspects.network import Network, Plan, fit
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


def blur(given: Inputs) -> None:
    """Add noise to the tokens' sentiment, and hide half the passages' overall sentiment.

    The sentiment model is surer of the texts that it was trained on than it will be of others.
    """
    random = np.random.default_rng(0)
    own, overall = given.tokens[:, -7:-4], given.tokens[:, -4:]
    overall *= (random.random(len(given.lengths)) > 0.5).repeat(given.lengths)[:, None]
    own += 0.4 * random.standard_normal(own.shape)


def trained(name: str, mixture: mixtures.Mixture, start: Network | None = None) -> Network:
    examples = [example for group, _ in mixture for example in group]
    batch = Batch([example.text for example in examples])
    given = inputs(batch)
    given.tokens[:, TARGETS_ONLY] = 3 * np.array([e.targets_only for e in examples])[batch.rows]
    blur(given)
    shares = np.array([share for group, share in mixture for _ in group], float)
    shares = shares[batch.rows[np.cumsum(given.lengths) - 1]]
    if name != PLAIN:
        given = with_context(batch.tokens.listed(), given)
    return fit(given, targets(batch, examples), shares, PLANS[name], start)


def exported(network: Network) -> Recurrent:
    found = network.exported()
    found.priors -= LESS_NEUTRAL
    return found


def card(data: Data, summary: str, networks: dict[str, Recurrent]) -> Card:
    model, quality = AspectModel.of(networks, Card(summary)), dict[str, float]()
    for name in (public.RESTAURANTS, public.LAPTOPS, public.KANNADA):
        test = public.held_out(data, name, "test")
        polarity, terms = measure(test, model=model, accurate=FRESH in networks)
        quality |= {f"{name} polarity": round(polarity, 1), f"{name} term F1": round(terms, 1)}
    return Card(summary, _DATA, _TERMS, quality)


def ship_plain(data: Data) -> Network:
    network = trained(PLAIN, mixtures.plain(data))
    networks = {PLAIN: exported(network)}
    summary = "Aspect terms and their polarity, in all five forms"
    AspectModel.of(networks, card(data, summary, networks)).save(SHIPPED / KIND)
    return network


def ship_contextual(data: Data, plain: Network) -> None:
    mixture = mixtures.contextual(data)
    starts = {FRESH: None, ADAPTED: plain}
    networks = {name: exported(trained(name, mixture, start)) for name, start in starts.items()}
    summary = "Aspect terms and their polarity from LaBSE's word states; serves accurate=True"
    together = card(data, summary, networks | {PLAIN: exported(plain)})
    AspectModel.of(networks, together).save(SHIPPED / f"{KIND}-accurate")


def main() -> None:
    data = Data.from_arguments(__doc__)
    ship_contextual(data, ship_plain(data))

"""Train the default sentiment model."""

import numpy as np
from scipy.optimize import minimize_scalar

from tatparya.models.algebra import softmax
from tatparya.models.folder import SHIPPED, Card, Model
from tatparya.tasks.polarity.model import SentimentModel
from tatparya.text.tokens import Batch
from training.data import Data
from training.sentiment import fit
from training.sentiment.examples import DATA, TERMS, dev_sets, training_examples
from training.sentiment.scoring import dev_accuracy, dev_loss

CARD = Card(
    summary="Positive, negative or neutral, in all five language forms", data=DATA, terms=TERMS
)


def main() -> None:
    data = Data.from_arguments(__doc__)
    model = Model("sentiment", CARD, {"unsure_below": 0.6}, fit.fit(training_examples(data)))
    dev = dev_sets(data)
    scores = {
        name: np.log(SentimentModel(model).read(Batch([row["text"] for row in rows])).probabilities)
        for name, rows in dev.items()
    }
    sharpness = minimize_scalar(
        lambda factor: dev_loss(dev, {name: softmax(factor * s) for name, s in scores.items()}),
        bounds=(0.3, 2),
    ).x
    for name in ("output", "output_bias"):
        model.arrays[name] *= np.float32(sharpness)
    CARD.quality.update(dev_accuracy(dev, {name: softmax(s) for name, s in scores.items()}))
    print(sharpness, CARD.quality)
    model.save(SHIPPED / "sentiment")


if __name__ == "__main__":
    main()

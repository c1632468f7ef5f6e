"""Train the two attention networks for sarcasm on Sarcasm Corpus V2."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from tatparya.models import static
from tatparya.models.folder import SHIPPED, Model
from tatparya.papers.attention import METHODS, AttentionNetwork
from tatparya.papers.attention.training import train
from tatparya.text.tokens import Batch
from training.data import Data, Row

V2 = "sarcasm/v2"
_CREDIT = "Sarcasm Corpus V2 (Oraby, Harrison, Reed, Hernandez, Riloff and Walker, 2016)"


def truth(rows: Sequence[Row]) -> np.ndarray:
    return np.array([row["label"] == "sarcastic" for row in rows])


def fit(rows: Sequence[Row], method: str) -> Model:
    return train([row["text"] for row in rows], truth(rows).tolist(), method, progress=print)


def flagged(model: Model, rows: Sequence[Row]) -> np.ndarray:
    return AttentionNetwork(model).predict(Batch([row["text"] for row in rows]))[0] > 0.5


def main() -> None:
    data = Data.from_arguments(__doc__)
    for method in METHODS:
        model, test = fit(data.train(V2), method), data.rows(V2, "test")
        right = round(100 * float((flagged(model, test) == truth(test)).mean()), 1)
        card = replace(
            model.card,
            data=[_CREDIT],
            terms="research only: the corpus states no licence",
            quality=model.card.quality | {"v2 test accuracy": right},
        )
        del model.settings[static.KIND]  # A shipped network reads the shipped vectors.
        arrays = {name: a for name, a in model.arrays.items() if not name.startswith(static.KIND)}
        replace(model, card=card, arrays=arrays).save(SHIPPED / method)


if __name__ == "__main__":
    main()

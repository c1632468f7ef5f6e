"""`accurate=True`: a second opinion from the contextual encoder, where the default is in doubt."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import regex

from tatparya.models.algebra import softmax
from tatparya.models.folder import SHIPPED, Model
from tatparya.tasks import language, translit
from tatparya.text.tokens import Batch

NAME = "sentiment-accurate"
_ADDRESSES = regex.compile(r"(?:@\w+|https?://\S+|\bRT\b)\s*")


@cache
def shipped() -> Model:
    return Model.load(SHIPPED / NAME, NAME)


def for_encoder(texts: Sequence[str], forms: np.ndarray) -> list[str]:
    """Without handles and links, and in native script, which the encoder reads far better."""
    prepared = np.array([_ADDRESSES.sub("", text) for text in texts], object)
    for script in ("hi", "kn"):
        if (romanised := forms == f"{script}-Latn").any():
            prepared[romanised] = translit.run(Batch(prepared[romanised].tolist()), to=script)
    return prepared.tolist()


def opinion(vectors: np.ndarray, weights: dict[str, np.ndarray]) -> np.ndarray:
    """The head's score for each label."""
    hidden = np.maximum(vectors @ weights["hidden"] + weights["hidden_bias"], 0)
    return hidden @ weights["output"] + weights["output_bias"]


def combine(first: np.ndarray, second: np.ndarray, weights: dict[str, np.ndarray]) -> np.ndarray:
    """Probabilities from the default's probabilities and the head's scores."""
    return softmax(weights["mix"][0] * np.log(first + 1e-6) + weights["mix"][1] * second)


def refine(
    batch: Batch,
    probabilities: np.ndarray,
    readable: np.ndarray,
    encode: Callable[[list[str]], np.ndarray] | None = None,
    doubt_below: float | None = None,
) -> np.ndarray:
    from tatparya.models.contextual import encoder

    model, refined = shipped(), probabilities.copy()
    encode = encode or encoder().encode
    rows = np.flatnonzero(
        readable & (probabilities.max(axis=1) < (doubt_below or model.settings["doubt_below"]))
    )
    if len(rows):
        texts = for_encoder(
            [batch.texts[row] for row in rows], batch.shared(language.identify)[rows]
        )
        refined[rows] = combine(
            probabilities[rows], opinion(encode(texts), model.arrays), model.arrays
        )
    return refined

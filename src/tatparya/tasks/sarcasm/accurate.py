"""`accurate=True`: the contextual encoder reads the texts that may be sarcastic."""

from collections.abc import Callable

import numpy as np
from scipy.special import expit, logit

from tatparya.models.head import Head
from tatparya.tasks import language
from tatparya.tasks.sarcasm.clash import shipped
from tatparya.tasks.sentiment.accurate import for_encoder
from tatparya.text.tokens import Batch

PREFIX = "encoder_"
POSSIBLE_FROM = 0.01


def combine(first: np.ndarray, second: np.ndarray) -> np.ndarray:
    """The mean of two probabilities' log odds. The encoder has no say where the first is slight."""
    both = expit(logit(np.clip([first, second], 1e-4, 1 - 1e-4)).mean(axis=0))
    return np.where(first < POSSIBLE_FROM, first, both)


def refine(
    batch: Batch, chances: np.ndarray, encode: Callable[[list[str]], np.ndarray] | None = None
) -> np.ndarray:
    from tatparya.models.contextual import encoder

    encode, refined = encode or encoder().encode, chances.copy()
    if len(rows := np.flatnonzero(chances >= POSSIBLE_FROM)):
        arrays = shipped().arrays
        head = Head.from_arrays({name: arrays[PREFIX + name] for name in Head.__dataclass_fields__})
        forms = batch.shared(language.identify)[rows]
        vectors = encode(for_encoder([batch.texts[row] for row in rows.tolist()], forms))
        refined[rows] = combine(chances[rows], head.chances(vectors)[:, 1])
    return refined

"""`accurate=True`: a second opinion from the contextual encoder, where the default is in doubt."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
import regex

from tatparya.lang import ROMANISED
from tatparya.models.algebra import softmax
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.head import Head
from tatparya.tasks import language, translit
from tatparya.text.tokens import Batch

Encode = Callable[[list[str]], np.ndarray]

NAME = "sentiment-accurate"
_ADDRESSES = regex.compile(r"(?:@\w+|https?://\S+|\bRT\b)\s*")


@cache
def shipped() -> Model:
    return Model.load(SHIPPED / NAME, NAME)


def for_encoder(texts: Sequence[str], forms: np.ndarray) -> list[str]:
    """Without handles and links, and in native script, which the encoder reads far better."""
    prepared = np.array([_ADDRESSES.sub("", text) for text in texts], object)
    for form, own in ROMANISED.items():
        if (romanised := forms == form).any():
            prepared[romanised] = translit.run(Batch(prepared[romanised].tolist()), to=own.code)
    return prepared.tolist()


def _encoded(batch: Batch) -> dict[int, np.ndarray]:
    return {}


def row_vectors(batch: Batch, rows: np.ndarray, encode: Encode | None = None) -> np.ndarray:
    """The encoder's vectors of some rows, each encoded once however many tasks ask."""
    from tatparya.models.contextual import encoder

    known = batch.shared(_encoded)
    if fresh := [row for row in rows.tolist() if row not in known]:
        texts = for_encoder(
            [batch.shown[row] for row in fresh], batch.shared(language.identify)[fresh]
        )
        known.update(zip(fresh, (encode or encoder().encode)(texts), strict=True))
    return np.stack([known[row] for row in rows.tolist()])


def combine(
    first: np.ndarray, second: np.ndarray, forms: np.ndarray, mix: np.ndarray
) -> np.ndarray:
    """Probabilities from the default's and the head's scores; romanised text has its own mix."""
    shares = mix[np.isin(forms, list(ROMANISED)).astype(int)]
    return softmax(shares[:, :1] * np.log(first + 1e-6) + shares[:, 1:] * second)


def refine(
    batch: Batch,
    probabilities: np.ndarray,
    readable: np.ndarray,
    encode: Encode | None = None,
    doubt_below: float | None = None,
) -> np.ndarray:
    model, refined = shipped(), probabilities.copy()
    rows = np.flatnonzero(
        readable & (probabilities.max(axis=1) < (doubt_below or model.settings["doubt_below"]))
    )
    if len(rows):
        forms = batch.shared(language.identify)[rows]
        second = Head.from_arrays(model.arrays).scores(row_vectors(batch, rows, encode))
        refined[rows] = combine(probabilities[rows], second, forms, model.arrays["mix"])
    return refined

"""A small shipped model of everyday subjects: clusters of sentences among the static vectors."""

from functools import cache
from typing import NamedTuple

import numpy as np

from tatparya.models.folder import SHIPPED, Model

KIND = "subjects"


class Subjects(NamedTuple):
    """`bridge` takes a direction among static vectors to one among the encoder's, from `centre`."""

    vectors: np.ndarray
    bridge: np.ndarray
    centre: np.ndarray


@cache
def shipped() -> Subjects:
    arrays = Model.load(SHIPPED / KIND, KIND).arrays
    vectors, bridge = (arrays[n] * arrays[f"{n}_scales"][:, None] for n in ("vectors", "bridge"))
    return Subjects(vectors, bridge, arrays["centre"])


@cache
def emphasis() -> np.ndarray:
    """A map that stretches static vectors along the directions in which subjects differ."""
    spread, axes = np.linalg.eigh(shipped().vectors.T @ shipped().vectors)
    return axes * np.sqrt(spread / spread.mean())

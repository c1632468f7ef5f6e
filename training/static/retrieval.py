"""The measure of the static vectors."""

import numpy as np

from tatparya.models.static import StaticVectors
from tatparya.text.tokens import Batch
from training.data import Data


def found_first(a: np.ndarray, b: np.ndarray) -> float:
    """The percentage of rows, in both directions, whose nearest on the other side is their twin."""
    similarity, twins = a @ b.T, np.arange(len(a))
    return 50 * float(sum((similarity.argmax(axis) == twins).mean() for axis in (0, 1)))


def translations_found(data: Data, vectors: StaticVectors, codes: list[str]) -> dict[str, float]:
    """Between English and each language, for a card."""
    encoded = {}
    for code in ("en", *codes):
        rows = [
            row for part in ("train", "dev") for row in data.rows(f"topics/sib200-{code}", part)
        ]
        rows.sort(key=lambda row: row["id"])
        encoded[code] = vectors.encode(Batch([row["text"] for row in rows]))
    title = "dev: translation found among 800 of SIB-200"
    return {f"{title}, en-{c}": round(found_first(encoded["en"], encoded[c]), 1) for c in codes}

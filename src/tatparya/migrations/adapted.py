"""Earlier versions of an adapted sentiment model.

Version 1 carried models that this release cannot run, so it has no base and the shipped reader
stands in. Its rounds keep their identities, their texts and their words. They lose their leanings,
which made up for how often the old models gave each answer wrongly.
"""

from typing import Any

import numpy as np

_KEPT = {
    "texts": "texts",
    "text_labels": "text_labels",
    "words": "words",
    "word_weights": "word_shifts",
}
_ADDED = ("meanings", "meaning_weights", "centre", "weights")


def upgraded(
    settings: dict[str, Any], arrays: dict[str, np.ndarray]
) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The settings and arrays as the present version has them."""
    if settings["version"] != 1:
        return settings, arrays
    found = {"seen": arrays["seen"]}
    for identity in settings["lessons"]:
        found |= {f"{identity}.{new}": arrays[f"{identity}.{old}"] for new, old in _KEPT.items()}
        found |= {f"{identity}.{name}": np.zeros(0, np.float32) for name in _ADDED}
    return {"version": 2, "base": None, "rounds": settings["lessons"]}, found

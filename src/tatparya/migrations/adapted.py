"""Earlier versions of an adapted sentiment model.

Version 1 carried models that this release cannot run, so it has no base and the shipped reader
stands in. Its rounds keep their identities and all that they learnt, and have no vectors.
"""

from typing import Any

import numpy as np

_KEPT = {
    "texts": "texts",
    "text_labels": "text_labels",
    "words": "words",
    "word_weights": "word_shifts",
    "known": "known",
    "usual": "usual",
    "form_weights": "shifts",
}
_ADDED: dict[str, np.ndarray] = {
    "forms": np.frombuffer(b"hi\nkn\nen\nhi-Latn\nkn-Latn", np.uint8),
    **dict.fromkeys(("meanings", "meaning_weights", "centre", "weights"), np.zeros(0, np.float32)),
}


def upgraded(
    settings: dict[str, Any], arrays: dict[str, np.ndarray]
) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
    """The settings and arrays as the present version has them."""
    if settings["version"] != 1:
        return settings, arrays
    found = {"seen": arrays["seen"]}
    for identity in settings["lessons"]:
        found |= {f"{identity}.{new}": arrays[f"{identity}.{old}"] for new, old in _KEPT.items()}
        found |= {f"{identity}.{name}": array for name, array in _ADDED.items()}
    return {"version": 2, "base": None, "rounds": settings["lessons"]}, found

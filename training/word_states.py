"""LaBSE's vectors for words in their context, cached on disk."""

from collections.abc import Sequence

import numpy as np

from tatparya.models.contextual import encoder
from training.stored import stored


def cached_states(passes: Sequence[Sequence[str]]) -> list[np.ndarray]:
    """What `Encoder.word_states` gives, in half precision."""
    keys = ["\t".join(words) for words in passes]
    by_key = dict(zip(keys, passes, strict=True))
    found = stored(
        "word-states", "states", keys, lambda some: encoder().word_states([by_key[k] for k in some])
    )
    return [
        flat.reshape(len(words) + 1, -1).astype(np.float32)
        for flat, words in zip(found, passes, strict=True)
    ]

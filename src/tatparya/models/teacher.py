"""The teacher: LaBSE with a small shipped adapter, under the same heads as the reader."""

from collections.abc import Sequence

import numpy as np

from tatparya.models import contextual, labse
from tatparya.models.folder import SHIPPED, Model, part
from tatparya.text.lazy import once

KIND = "teacher"
_WORDS_AT_ONCE = 20_000


class Teacher:
    def __init__(self, model: Model) -> None:
        self.model = model
        arrays = {name: array.astype(np.float32) for name, array in model.arrays.items()}
        self._heads = part("heads", arrays)
        folder, down, up = labse.compiled(), part("down", arrays), part("up", arrays)
        adapter = {layer: (up[layer], down[layer]) for layer in down}
        self._encoder = contextual.Encoder(folder, adapter)

    def logits(
        self, passages: Sequence[Sequence[str]], head: np.ndarray | None = None
    ) -> np.ndarray:
        """A row for each word of the passages, end to end: by its own heads, or by this matrix."""
        weights, bias = (
            (self._heads["weight"].T, self._heads["bias"]) if head is None else (head, 0)
        )
        found, waiting, words = [], [], 0
        for at, passage in enumerate(passages, 1):
            waiting.append(passage)
            words += len(passage)
            if words >= _WORDS_AT_ONCE or at == len(passages):
                states = np.concatenate([rows[:-1] for rows in self._encoder.word_states(waiting)])
                found.append(states @ weights + bias)
                waiting, words = [], 0
        return np.concatenate(found)


@once
def shipped() -> Teacher:
    return Teacher(Model.load(SHIPPED / KIND, KIND))

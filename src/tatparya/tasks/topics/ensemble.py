"""The default classifier: n-grams, static vectors and, if asked, the contextual encoder.

Each of these views has a model of its own. The n-grams win within a language but know
nothing of another, so they count only as far as the text's n-grams stood in the training texts.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from tatparya.tasks.evidence import Evidence
from tatparya.tasks.topics.contributions import strongest_words
from tatparya.tasks.topics.encoder_view import EncoderView
from tatparya.tasks.topics.ngram_view import NgramView
from tatparya.tasks.topics.static_view import StaticView
from tatparya.text.tokens import Batch

NGRAMS, STATIC, CONTEXTUAL, PRIOR = range(4)


@dataclass
class Ensemble:
    ngrams: NgramView
    static: StaticView
    offsets: np.ndarray  # each view's constant for each class
    mix: np.ndarray  # the views' weights for a familiar text, then for a foreign one
    bias: np.ndarray
    encoder: EncoderView | None = None

    def scores(self, batch: Batch) -> np.ndarray:
        of_ngrams, trust = self.ngrams.scores(batch)
        of_vectors = self.static.read(batch).scores(batch)
        mix = self._mix(trust)
        scores = mix[:, NGRAMS, None] * of_ngrams + mix[:, STATIC, None] * of_vectors
        if self.encoder and len(batch):
            scores += mix[:, CONTEXTUAL, None] * self.encoder.scores(batch.shown)
        return scores + mix @ self.offsets + self.bias

    def evidence(self, batch: Batch, chosen: np.ndarray) -> list[list[Evidence]]:
        """The words that most raise the chosen class's score above the mean of all classes'."""
        mix = self._mix(self.ngrams.scores(batch)[1])[batch.rows]
        of_ngrams = self.ngrams.leads(batch, chosen)
        of_vectors = self.static.read(batch).centred().of_tokens(batch, chosen)
        return strongest_words(batch, mix[:, NGRAMS] * of_ngrams + mix[:, STATIC] * of_vectors)

    def _mix(self, trust: np.ndarray) -> np.ndarray:
        familiar, foreign = self.mix
        return foreign + trust[:, None] * (familiar - foreign)

    def stored(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        own = {"offsets": self.offsets, "mix": self.mix, "bias": self.bias}
        if self.encoder:
            own |= self.encoder._asdict()
        return {}, own | self.ngrams.stored() | self.static.stored()


def restore(settings: dict[str, Any], arrays: dict[str, np.ndarray]) -> Ensemble:
    encoder = (
        EncoderView(*(arrays[n] for n in EncoderView._fields)) if "landmarks" in arrays else None
    )
    own = arrays["offsets"], arrays["mix"], arrays["bias"], encoder
    return Ensemble(NgramView.restore(arrays), StaticView.restore(arrays), *own)

"""The default classifier: spelling, static vectors and, if asked, the contextual encoder.

Each of these views has a model of its own. Spelling wins within a language but knows
nothing of another, so it counts only as far as the text's n-grams stood in the training texts.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from tatparya.tasks.evidence import Evidence
from tatparya.tasks.topics.contributions import strongest_words
from tatparya.tasks.topics.lexicon import Lexicon
from tatparya.tasks.topics.meaning import Meaning
from tatparya.tasks.topics.spelling import Spelling
from tatparya.text.tokens import Batch

SPELLING, STATIC, CONTEXTUAL, PRIOR = range(4)


@dataclass
class Linear:
    spelling: Spelling
    lexicon: Lexicon
    offsets: np.ndarray  # each view's constant for each class
    mix: np.ndarray  # the views' weights for a familiar text, then for a foreign one
    bias: np.ndarray
    meaning: Meaning | None = None

    def scores(self, batch: Batch) -> np.ndarray:
        spelt, trust = self.spelling.scores(batch)
        meant = self.lexicon.read(batch).scores(batch)
        mix = self._mix(trust)
        scores = mix[:, SPELLING, None] * spelt + mix[:, STATIC, None] * meant
        if self.meaning and len(batch):
            scores += mix[:, CONTEXTUAL, None] * self.meaning.scores(batch.shown)
        return scores + mix @ self.offsets + self.bias

    def evidence(self, batch: Batch, chosen: np.ndarray) -> list[list[Evidence]]:
        """The words that most raise the chosen class's score above the mean of all classes'."""
        mix = self._mix(self.spelling.scores(batch)[1])[batch.rows]
        spelt = self.spelling.leads(batch, chosen)
        meant = self.lexicon.read(batch).centred().of_tokens(batch, chosen)
        return strongest_words(batch, mix[:, SPELLING] * spelt + mix[:, STATIC] * meant)

    def _mix(self, trust: np.ndarray) -> np.ndarray:
        familiar, foreign = self.mix
        return foreign + trust[:, None] * (familiar - foreign)

    def stored(self) -> tuple[dict[str, Any], dict[str, np.ndarray]]:
        own = {"offsets": self.offsets, "mix": self.mix, "bias": self.bias}
        if self.meaning:
            own |= self.meaning._asdict()
        return {}, own | self.spelling.stored() | self.lexicon.stored()


def restore(settings: dict[str, Any], arrays: dict[str, np.ndarray]) -> Linear:
    meaning = Meaning(*(arrays[n] for n in Meaning._fields)) if "landmarks" in arrays else None
    own = arrays["offsets"], arrays["mix"], arrays["bias"], meaning
    return Linear(Spelling.restore(arrays), Lexicon.restore(arrays), *own)

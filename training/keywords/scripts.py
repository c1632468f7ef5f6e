"""How far each script moves LaBSE's word vectors, measured on sentences and their translations."""

import numpy as np

from tatparya.lang import LANGUAGES
from tatparya.tasks.keywords.blocks import SHIFTED_SCRIPTS, unit_states
from tatparya.text.tokens import Batch
from training.data import Data
from training.word_states import cached_states

_SENTENCES = 120


def shifts(data: Data) -> np.ndarray:
    """A row for each script: the mean vector of its nouns and adjectives, less that of English."""
    means = {}
    for language in ("en", "hi", "kn"):
        batch = Batch(data.texts(f"topics/sib200-{language}", "train")[:_SENTENCES])
        states = np.concatenate([part for *_, part in unit_states(batch, None, cached_states)])
        means[LANGUAGES[language].script.name] = states.mean(axis=0)
    return np.array([means[name] - means["Latin"] for name in SHIFTED_SCRIPTS], np.float16)

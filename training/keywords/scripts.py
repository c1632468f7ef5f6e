"""How far each script moves LaBSE's word vectors, measured on sentences and their translations."""

import numpy as np

from tatparya.tasks.keywords.passages import unit_states
from tatparya.tasks.language import main_scripts, word_scripts
from tatparya.text.tokens import Batch
from training.data import Data
from training.word_states import cached_states

CREDIT = "SIB-200 sentences (Adelani and others, from FLORES-200), CC BY-SA 4.0"
_SENTENCES = 120


def shifts(data: Data) -> np.ndarray:
    """A row for each script: the mean vector of its nouns and adjectives, less that of English."""
    means = {}
    for language in ("en", "hi", "kn"):
        batch = Batch(data.texts(f"topics/sib200-{language}", "train")[:_SENTENCES])
        states = np.concatenate([part for *_, part in unit_states(batch, None, cached_states)])
        means[np.bincount(main_scripts(batch)).argmax()] = states.mean(axis=0)
    english, *_ = means.values()
    found = np.zeros((word_scripts(batch).shape[1], len(english)), np.float16)
    found[[*means]] = [mean - english for mean in means.values()]
    return found

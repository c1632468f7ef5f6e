"""Clues for English that were learnt from SemCor, and their weights."""

from functools import cache

import numpy as np

from tatparya.models.algebra import unit
from tatparya.models.folder import SHIPPED, Model, part
from tatparya.models.hashes import Table
from tatparya.tasks.senses import habits
from tatparya.tasks.senses.meanings import meanings
from tatparya.tasks.senses.passage import Target

KIND = "senses"
FOLDER = SHIPPED / "senses-en"


def frequency(counts: np.ndarray) -> np.ndarray:
    return np.log(counts + 0.5)


class English:
    def __init__(self, model: Model) -> None:
        self.weights: dict[str, float] = model.settings["weights"]
        self.accurate_weights: dict[str, float] = model.settings["accurate_weights"]
        self._scale = model.settings["habit_scale"]
        self._habits = Table(**part("habits", model.arrays))
        self._usages = Table(**part("usages", model.arrays))
        self._arrays = {
            name: a.astype(np.float32) for name, a in part("state", model.arrays).items()
        }

    def clues(self, target: Target) -> dict[str, np.ndarray]:
        return {
            "frequency": frequency(np.array([sense.seen for sense in target.senses])),
            "habit": self._habits.get(habits.features(target)).sum(axis=1) * self._scale,
        }

    def state_clues(self, target: Target, state: np.ndarray) -> dict[str, np.ndarray]:
        """How like each sense's tagged uses, and how like its gloss, the word's state is."""
        state = unit(state - self._arrays["mean"])
        names = [habits.synset_hash(target.wordnet, synset) for synset in target.synsets]
        usages = unit(self._usages.get(np.array(names, np.uint32)).astype(np.float32))
        vectors = meanings(target.wordnet)(target.synsets)
        glosses = np.array([vectors[synset] for synset in target.synsets])
        return {
            "usage": usages @ unit(state @ self._arrays["projection"]),
            "has usage": usages.any(axis=1).astype(float),
            "gloss": glosses @ (state @ self._arrays["to_static"]),
        }


@cache
def shipped() -> English:
    return English(Model.load(FOLDER, KIND))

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


class English:
    def __init__(self, model: Model) -> None:
        self.weights: dict[str, float] = model.settings["weights"]
        self.accurate_weights: dict[str, float] = model.settings["accurate_weights"]
        self._habits = Table(**part("habits", model.arrays))
        self._usages = Table(**part("usages", model.arrays))
        self._arrays = {
            name: a.astype(np.float32) for name, a in part("state", model.arrays).items()
        }

    def clues(self, target: Target) -> dict[str, np.ndarray]:
        """How often each sense was tagged, and in how many documents it kept this company."""
        seen = np.array([sense.seen for sense in target.senses])
        documents = self._habits.get(habits.features(target))
        habit = np.log1p(documents / np.sqrt(seen[:, None] + 0.5))
        return {
            "frequency": np.log(seen + 0.5),
            "unseen": (seen == 0).astype(float),
            "words near": habit[:, len(habits.KINDS) :].sum(axis=1),
            **dict(zip(habits.KINDS, habit.T, strict=False)),
        }

    def state_clues(self, target: Target, state: np.ndarray) -> dict[str, np.ndarray]:
        """How like each sense's tagged uses, and how like its gloss, the word's state is."""
        state = unit(state - self._arrays["mean"])
        names = [habits.synset_hash(target.wordnet, synset) for synset in target.synsets]
        rows = self._usages.get(np.array(names, np.uint32)).astype(np.float32)
        # A row is the mean state of a sense's tagged uses, then their number.
        likeness = unit(rows[:, :-1]) @ unit(state @ self._arrays["projection"])
        uses = np.log1p(rows[:, -1])
        vectors = meanings(target.wordnet)(target.synsets)
        glosses = np.array([vectors[synset] for synset in target.synsets])
        return {
            "usage": likeness,
            "has uses": (uses > 0).astype(float),
            "uses": uses,
            "usage by uses": likeness * uses,
            "gloss": glosses @ (state @ self._arrays["to_static"]),
        }


@cache
def shipped() -> English:
    return English(Model.load(FOLDER, KIND))

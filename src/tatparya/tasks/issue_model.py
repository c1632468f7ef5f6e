"""A small network that puts the wordings of one problem together, and its catalogue."""

from functools import cache

import numpy as np

from tatparya.models import runtime, static
from tatparya.models.algebra import softmax, unit
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.reader import word_vectors
from tatparya.models.reading import SIDES
from tatparya.models.runs import bag, positions, sums
from tatparya.tasks import status
from tatparya.tasks.reading import teacher_logits
from tatparya.text.characters import bounds_of
from tatparya.text.tokens import Batch

KIND, ACCURATE = "issues", "issues-accurate"
WIDTH = 128
_AT_ONCE = 2048


class IssueModel:
    """The network has a prototype for each of the catalogue's entries, and a last one for none.

    Entries of one name are one issue. Each issue has a side, a share of the training phrases as its
    `prior`, and their mean static vector as `typical`. An issue with no name stands for "other".
    """

    def __init__(self, model: Model) -> None:
        self.model = model
        self.names: list[str] = model.settings["names"]
        self.sides, self.prior = model.arrays["sides"], model.arrays["prior"]
        self.typical = unit(model.arrays["typical"].astype(np.float32))
        self._prototypes = model.arrays["prototypes"].astype(np.float32)
        self._of_entries = bag(model.arrays["issues"][:, None], len(self.names))
        self._graph = cache(lambda name: runtime.open_session(model.arrays[name].tobytes(), 1))

    def read(
        self, batch: Batch, tokens: np.ndarray, spans: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """For each span of `tokens`: its vector, and each side's probability."""
        table, rows = batch.shared(self._words), batch.ids[tokens]
        if "teacher" in self.model.arrays:
            head = self.model.arrays["teacher"].astype(np.float32)
            states = teacher_logits(batch, batch.shared(status.statuses) == status.OK, head=head)
            table, rows = table[rows] + states[tokens], np.arange(len(tokens))
        found = np.empty((len(spans), WIDTH + len(SIDES)), np.float32)
        for at in range(0, len(spans), _AT_ONCE):
            first, past = spans[at : at + _AT_ONCE].T
            totals = sums(rows[positions(first, past - first)], bounds_of(past - first), table)
            given = {"totals": totals, "sizes": (past - first).astype(np.float32)}
            found[at : at + _AT_ONCE] = np.hstack(self._graph("phrases").run(None, given))
        return found[:, :WIDTH], found[:, WIDTH:]

    def _words(self, batch: Batch) -> np.ndarray:
        return word_vectors(batch, static.vectors(), self.model, self._graph("words"))

    def probabilities(self, vectors: np.ndarray) -> np.ndarray:
        """Of each issue, given that a phrase states one."""
        return softmax(vectors @ self._prototypes.T) @ self._of_entries

    def likeliest(self, vectors: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each phrase's likeliest issue, and the probability of that."""
        parts = map(self.probabilities, np.array_split(vectors, len(vectors) // _AT_ONCE + 1))
        issues, shares = zip(
            *((part.argmax(axis=1), part.max(axis=1)) for part in parts), strict=True
        )
        return np.concatenate(issues), np.concatenate(shares)


@cache
def shipped(accurate: bool) -> IssueModel:
    return IssueModel(Model.load(SHIPPED / (ACCURATE if accurate else KIND), KIND))

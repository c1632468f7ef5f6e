"""A text's sentiment. Scores and evidence are worked out only when they are read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tatparya.models.reading import LABELS
from tatparya.notebook.results import Shown
from tatparya.tasks.evidence import Evidence, Polarity, strongest
from tatparya.text.cutting import Tokens
from tatparya.text.lazy import lazy

UNSURE_BELOW = 0.6


@dataclass
class Verdicts:
    """The results of one batch, as columns."""

    chosen: np.ndarray  # positions in LABELS, or one past them for no label
    corrected: np.ndarray
    statuses: np.ndarray
    probabilities: np.ndarray
    texts: Sequence[str]
    votes: np.ndarray  # what each token adds to its text's logits

    @lazy
    def labels(self) -> list[Polarity | None]:
        return np.array([*LABELS, None])[self.chosen].tolist()

    @lazy
    def unsure(self) -> np.ndarray:
        return self.probabilities.max(axis=1) < UNSURE_BELOW

    @lazy
    def _tokens(self) -> Tokens:
        return Tokens(self.texts)  # Again, since tokens take more memory than all the rest.

    def evidence(self, row: int) -> list[Evidence]:
        if self.labels[row] is None:
            return []
        votes = self.votes[slice(*self._tokens.starts[row : row + 2])]
        return strongest(self._tokens, row, votes[:, self.chosen[row]] - votes.mean(axis=1))


class Sentiment(Shown):
    """`label` is None for a text that cannot be read; `status` then says why."""

    __slots__ = ("_row", "_verdicts")
    FIELDS = ("label", "scores", "unsure", "corrected", "evidence", "status")

    def __init__(self, verdicts: Verdicts, row: int) -> None:
        self._verdicts = verdicts
        self._row = row

    @property
    def label(self) -> Polarity | None:
        return self._verdicts.labels[self._row]

    @property
    def scores(self) -> dict[str, float]:
        """The probability of each label."""
        return dict(zip(LABELS, self._verdicts.probabilities[self._row].tolist(), strict=True))

    @property
    def unsure(self) -> bool:
        return bool(self._verdicts.unsure[self._row])

    @property
    def corrected(self) -> bool:
        """Is it negative because it was read as sarcasm?"""
        return bool(self._verdicts.corrected[self._row])

    @property
    def status(self) -> str:
        return self._verdicts.statuses[self._row]

    @property
    def evidence(self) -> list[Evidence]:
        """The words that decided, strongest first."""
        return self._verdicts.evidence(self._row)

    def __eq__(self, other: object) -> bool:
        """Equal labels and statuses, and scores that differ only by rounding."""
        return (
            isinstance(other, Sentiment)
            and (self.label, self.status) == (other.label, other.status)
            and np.allclose([*self.scores.values()], [*other.scores.values()], atol=1e-4)
        )

    def __repr__(self) -> str:
        scores = {label: round(score, 2) for label, score in self.scores.items()}
        state = f"unsure={self.unsure}, status={self.status!r}"
        return f"Sentiment(label={self.label!r}, scores={scores}, {state})"

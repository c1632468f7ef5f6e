"""A text's sentiment. Scores and evidence are worked out only when they are read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tatparya.lang import SCRIPT_ENDS
from tatparya.notebook.results import Shown
from tatparya.tasks.evidence import Evidence, Polarity
from tatparya.tasks.polarity.model import LABELS
from tatparya.tasks.polarity.scope import BY_SUFFIX, negator_offset
from tatparya.text.characters import Classes, Joined
from tatparya.text.cutting import Tokens
from tatparya.text.lazy import lazy

_MOST_EVIDENCE = 5
_SHARE_OF_STRONGEST = 0.35
_MARKS = Classes(rf"""[-.,;|"'()\r\n{SCRIPT_ENDS}]""")
# How polarity and neutrality speak for each label, and for none.
_SUPPORT = np.array([[1, 0], [-1, 0], [0, 1], [0, 0]], np.float32)
_NEGATOR_OFFSETS = np.array([negator_offset(state) for state in range(BY_SUFFIX + 1)])


@dataclass
class Verdicts:
    """The results of one batch, as columns."""

    chosen: np.ndarray  # positions in LABELS, or one past them for no label
    unsure: np.ndarray
    corrected: np.ndarray
    statuses: np.ndarray
    probabilities: np.ndarray
    texts: Sequence[str]
    pulls: np.ndarray  # each token's polarity and neutrality
    negation: np.ndarray
    conceded: np.ndarray

    @lazy
    def labels(self) -> list[Polarity | None]:
        return np.array([*LABELS, None])[self.chosen].tolist()

    @lazy
    def _tokens(self) -> Tokens:
        return Tokens(self.texts)  # Again, since tokens take more memory than all the rest.

    @lazy
    def _strongest(self) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """The span and weight of each strong word, strongest first, and where each text's begin."""
        tokens, rows = self._tokens, self._tokens.rows
        # Where sarcasm turned the label, the praise is what speaks for it.
        signs = _SUPPORT[self.chosen] * np.where(self.corrected, -1, 1).astype(np.float32)[:, None]
        support = np.add(*(self.pulls * signs.take(rows, axis=0)).T)
        # Praise before a "but" foretells a complaint, but is not the reason for it.
        is_mark = _MARKS(Joined(tokens.spellings).initials()) > 0
        support[is_mark[tokens.ids] | self.conceded] = 0
        at = (support > 0).nonzero()[0]
        strongest = np.zeros(len(self.texts), support.dtype)
        np.maximum.at(strongest, rows[at], support[at])
        at = at[support[at] > _SHARE_OF_STRONGEST * strongest[rows[at]]]
        at = at[np.lexsort((-support[at], rows[at]))]
        # A negated word is shown with its negator.
        negators, (starts, ends) = at + _NEGATOR_OFFSETS[self.negation[at]], tokens.offsets()
        spans = np.column_stack([starts[np.minimum(at, negators)], ends[np.maximum(at, negators)]])
        return spans, support[at], rows[at].searchsorted(np.arange(len(self.texts) + 1))

    def evidence(self, row: int) -> list[Evidence]:
        spans, weights, bounds = self._strongest
        first, last = bounds[row : row + 2].tolist()
        own = slice(first, min(last, first + 2 * _MOST_EVIDENCE))
        found: list[Evidence] = []
        for (start, end), weight in zip(spans[own].tolist(), weights[own].tolist(), strict=True):
            for other in [e for e in found if e.start < end and start < e.end]:
                found.remove(other)
                start, end = min(start, other.start), max(end, other.end)
                weight += other.weight
            text = self._tokens.excerpt(row, start, end)
            found.append(Evidence(text, start, end, round(weight, 3)))
        return sorted(found, key=lambda evidence: -evidence.weight)[:_MOST_EVIDENCE]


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
        """Did sarcasm turn the label to negative?"""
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

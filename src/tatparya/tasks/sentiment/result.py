"""A text's sentiment. Scores and evidence are worked out only when they are read."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from tatparya.notebook import Shown
from tatparya.tasks.evidence import Evidence
from tatparya.tasks.sentiment.model import LABELS
from tatparya.tasks.sentiment.scope import negator_offset
from tatparya.text.lazy import lazy
from tatparya.text.tokens import Tokens

_MOST_EVIDENCE = 5
_SHARE_OF_STRONGEST = 0.35


@dataclass
class Verdicts:
    """The results of one batch, as columns."""

    chosen: np.ndarray  # positions in LABELS, or one past them for no label
    unsure: np.ndarray
    corrected: np.ndarray
    statuses: np.ndarray
    probabilities: np.ndarray
    tokens: Tokens
    pulls: np.ndarray  # each token's polarity and neutrality
    negation: np.ndarray

    @lazy
    def labels(self) -> list[str | None]:
        return np.array([*LABELS, None])[self.chosen].tolist()

    def evidence(self, row: int) -> list[Evidence]:
        if (label := self.labels[row]) is None:
            return []
        first, last = self.tokens.starts[row : row + 2]
        polarity, neutrality = self.pulls[first:last].T
        if self.corrected[row]:  # The praise is then what speaks for the negative label.
            polarity, neutrality = -polarity, -neutrality
        support = (polarity, -polarity, neutrality)[LABELS.index(label)]
        spans, text = self.tokens.spans(row), self.tokens.texts[row]
        support = support * [span.text[0] not in ".,;।|\"'()-\r\n" for span in spans]
        found: list[Evidence] = []
        for at in np.argsort(-support, kind="stable")[: 2 * _MOST_EVIDENCE].tolist():
            if support[at] <= max(_SHARE_OF_STRONGEST * support.max(), 0):
                break
            # A negated word is shown with its negator.
            ends = sorted([at, at + negator_offset(int(self.negation[first + at]))])
            start, end, weight = spans[ends[0]].start, spans[ends[1]].end, float(support[at])
            for other in [e for e in found if e.start < end and start < e.end]:
                found.remove(other)
                start, end, weight = (
                    min(start, other.start),
                    max(end, other.end),
                    weight + other.weight,
                )
            found.append(Evidence(text[start:end], start, end, round(weight, 3)))
        return sorted(found, key=lambda evidence: -evidence.weight)[:_MOST_EVIDENCE]


class Sentiment(Shown):
    """`label` is None for a text that cannot be read; `status` then says why."""

    __slots__ = ("_row", "_verdicts")

    def __init__(self, verdicts: Verdicts, row: int) -> None:
        self._verdicts = verdicts
        self._row = row

    @property
    def label(self) -> str | None:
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

    def _asdict(self) -> dict[str, Any]:
        return {
            name: getattr(self, name)
            for name in ("label", "scores", "unsure", "corrected", "evidence", "status")
        }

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

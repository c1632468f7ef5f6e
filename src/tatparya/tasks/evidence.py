"""What the results of several tasks share."""

from typing import Any, Literal, NamedTuple

import numpy as np

from tatparya.lang import SCRIPT_ENDS, negators, word_list
from tatparya.records import plain
from tatparya.text.cutting import Tokens
from tatparya.text.normalize import fold_words

Polarity = Literal["positive", "negative", "neutral"]

_MOST_EVIDENCE = 5
_SHARE_OF_STRONGEST = 0.35
_MARKS = f"-.,;:!?|\"'()\r\n{SCRIPT_ENDS}"


class Evidence(NamedTuple):
    """Words that speak for the label, as a span of the text, and how strongly."""

    text: str
    start: int
    end: int
    weight: float

    def to_dict(self) -> dict[str, Any]:
        return plain(self)


def strongest_words(tokens: Tokens, row: int, support: np.ndarray) -> list[Evidence]:
    """The single words of a text that give most `support`."""
    _, weights = _weighed(tokens, row, support)
    return _evidence(tokens, row, weights, [(at, at + 1) for at, x in enumerate(weights) if x > 0])


def strongest(tokens: Tokens, row: int, support: np.ndarray) -> list[Evidence]:
    """The runs of words in a text that give most `support`, with negators and what they deny."""
    words, weights = _weighed(tokens, row, support)
    least = _SHARE_OF_STRONGEST * max([0, *weights])
    strong = {at for at, weight in enumerate(weights) if weight > least}
    for at, word in enumerate(fold_words(words)):
        if word in negators():
            negated = at + 1 if word in word_list("negators_forward") else at - 1
            if strong & {at, negated} and 0 <= negated < len(words) and weights[negated]:
                strong |= {at, negated}
    begins = sorted(at for at in strong if at - 1 not in strong)
    ends = sorted(at + 1 for at in strong if at + 1 not in strong)
    return _evidence(tokens, row, weights, list(zip(begins, ends, strict=True)))


def _weighed(tokens: Tokens, row: int, support: np.ndarray) -> tuple[list[str], list[float]]:
    """A text's words and their weights. Marks have none."""
    first, past = tokens.starts[row : row + 2].tolist()
    words = [tokens.spellings[number] for number in tokens.ids[first:past].tolist()]
    weights = zip(words, support.tolist(), strict=True)
    return words, [weight if word.strip(_MARKS) else 0 for word, weight in weights]


def _evidence(
    tokens: Tokens, row: int, weights: list[float], runs: list[tuple[int, int]]
) -> list[Evidence]:
    totals = [sum(max(weight, 0) for weight in weights[begin:end]) for begin, end in runs]
    (starts, ends), first, found = tokens.offsets(), tokens.starts[row], []
    for at in sorted(range(len(runs)), key=lambda at: -totals[at])[:_MOST_EVIDENCE]:
        span = int(starts[first + runs[at][0]]), int(ends[first + runs[at][1] - 1])
        found.append(Evidence(tokens.excerpt(row, *span), *span, round(totals[at], 3)))
    return found

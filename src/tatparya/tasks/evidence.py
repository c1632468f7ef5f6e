"""What the results of several tasks share."""

from typing import Any, Literal, NamedTuple

import numpy as np

from tatparya.lang import SCRIPT_ENDS, negators, word_list
from tatparya.records import plain
from tatparya.text.cutting import Tokens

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


def strongest(tokens: Tokens, row: int, support: np.ndarray) -> list[Evidence]:
    """The runs of words in a text that give most `support`, with negators and what they deny."""
    first, past = tokens.starts[row : row + 2].tolist()
    words = [tokens.spellings[number] for number in tokens.ids[first:past].tolist()]
    weights = [0 if _is_mark(w) else x for w, x in zip(words, support.tolist(), strict=True)]
    least = _SHARE_OF_STRONGEST * max([0, *weights])
    strong = {at for at, weight in enumerate(weights) if weight > least}
    for at, word in enumerate(words):
        if word.lower() in negators():
            negated = at + 1 if word.lower() in word_list("negators_forward") else at - 1
            if strong & {at, negated} and 0 <= negated < len(words) and weights[negated]:
                strong |= {at, negated}
    starts, ends = tokens.offsets()
    found = []
    for begin in sorted(at for at in strong if at - 1 not in strong):
        end = begin + 1
        while end in strong:
            end += 1
        span = int(starts[first + begin]), int(ends[first + end - 1])
        weight = sum(max(weight, 0) for weight in weights[begin:end])
        found.append(Evidence(tokens.excerpt(row, *span), *span, round(weight, 3)))
    return sorted(found, key=lambda evidence: -evidence.weight)[:_MOST_EVIDENCE]


def _is_mark(word: str) -> bool:
    return not word.strip(_MARKS)

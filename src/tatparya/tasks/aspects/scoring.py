"""How well aspects were found, in the measures of SemEval-2014 Task 4."""

from collections.abc import Sequence

from tatparya.tasks.aspects.result import POLARITIES, Aspect, Example

Found = Sequence[Sequence[Aspect]]


def term_f1(examples: Sequence[Example], found: Found) -> float:
    """F1 of the terms, in percent. A term is right only if both its ends are."""
    gold, ours = (
        {(row, aspect.start, aspect.end) for row, aspects in enumerate(rows) for aspect in aspects}
        for rows in ([example.aspects for example in examples], found)
    )
    return 200 * len(gold & ours) / max(len(gold) + len(ours), 1)


def polarity_accuracy(examples: Sequence[Example], judged: Found) -> float:
    """The percentage right of the examples' own terms, leaving out those of mixed polarity."""
    right = [
        gold.polarity == ours.polarity
        for example, aspects in zip(examples, judged, strict=True)
        for gold, ours in zip(example.aspects, aspects, strict=True)
        if gold.polarity in POLARITIES
    ]
    return 100 * sum(right) / max(len(right), 1)

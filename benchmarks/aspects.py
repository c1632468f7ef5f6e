"""Aspect terms and their polarity, beside the majority class and a list of known terms."""

from collections import Counter

import tatparya as tp
from benchmarks.tools import table
from tatparya.tasks.aspects import examples as labelled
from tatparya.tasks.aspects.result import POLARITIES, Aspect, Example
from tatparya.tasks.aspects.scoring import term_f1
from training import aspect_sets
from training.data import Data

_PUBLISHED = {aspect_sets.RESTAURANTS: 88.8, aspect_sets.LAPTOPS: 85.1}
_LONGEST_TERM = 4


def majority(train: list[Example], test: list[Example]) -> float:
    [(commonest, _)] = Counter(a.polarity for e in train for a in e.aspects).most_common(1)
    gold = [a.polarity for e in test for a in e.aspects if a.polarity in POLARITIES]
    return 100 * gold.count(commonest) / len(gold)


def _known_terms(train: list[Example], test: list[Example]) -> float:
    """SemEval's baseline: mark whatever is a term in the training set, longest first."""
    known, found = {a.term.lower() for e in train for a in e.aspects}, []
    for example, tokens in zip(test, tp.tokenize([e.text for e in test]), strict=True):
        terms: list[Aspect] = []
        for at, first in enumerate(tokens):
            for last in reversed(tokens[at : at + _LONGEST_TERM]):
                term = example.text[first.start : last.end]
                if term.lower() in known and first.start >= (terms[-1].end if terms else 0):
                    terms.append(Aspect(term, first.start, last.end, None))
        found.append(terms)
    return term_f1(test, found)


def measure(data: Data) -> str:
    polarity, terms = [], []

    for name in (
        aspect_sets.RESTAURANTS,
        aspect_sets.LAPTOPS,
        aspect_sets.KANNADA,
        "mams",
        "mabsa-hi",
    ):
        train, test = aspect_sets.training(data, name), aspect_sets.held_out(data, name, "test")
        default, accurate = labelled.measure(test), labelled.measure(test, accurate=True)
        peers = [majority(train, test), _PUBLISHED.get(name)]
        polarity.append([name, len(test), default[0], accurate[0], *peers])
        terms.append([name, default[1], accurate[1], _known_terms(train, test)])
    ours = ["Default", "`accurate=True`"]
    return "\n\n".join(
        [
            "One shipped model reads every set. It learnt from MAMS and M-ABSA, and from no row of "
            "SemEval-2014, whose published figures come from training on it. Accuracy of polarity "
            "given the term, without terms of mixed polarity:",
            table(["Set", "Texts", *ours, "Majority class", "Best published"], polarity),
            "F1 of the terms found, where both ends must be right. SemEval and MAMS also mark "
            "terms that are merely mentioned, which the model mostly leaves out, and SemEval never "
            "marks the product itself.",
            table(["Set", *ours, "Terms of the training set"], terms),
        ]
    )

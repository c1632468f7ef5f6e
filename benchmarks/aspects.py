"""Aspect terms and their polarity, beside the majority class and a list of known terms."""

from collections import Counter

from training.aspects import everyday, public

import tatparya as tp
from benchmarks.tools import table
from tatparya.tasks.aspects import examples as labelled
from tatparya.tasks.aspects.result import POLARITIES, Aspect, Example
from tatparya.tasks.aspects.scoring import term_f1
from training.data import Data
from training.romanise import Romaniser

_PUBLISHED = {public.RESTAURANTS: 88.8, public.LAPTOPS: 85.1}
_SAMPLES = {"mabsa-hi": 700}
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

    def add(title: str, train: list[Example], test: list[Example], encode: bool = True) -> None:
        default = labelled.measure(test)
        accurate = labelled.measure(test, accurate=True) if encode else ("", "")
        peers = [majority(train, test), _PUBLISHED.get(title)]
        polarity.append([title, len(test), default[0], accurate[0], *peers])
        terms.append([title, default[1], accurate[1], _known_terms(train, test)])

    romaniser = Romaniser(data)
    for name in (public.RESTAURANTS, public.LAPTOPS, public.KANNADA, "mams", "mabsa-hi"):
        train, test = public.training(data, name), public.held_out(data, name, "test")
        add(name, train, test, encode=name not in _SAMPLES)
        if name in _SAMPLES:
            add(f"{name}, a sample", train, public.sample(test, _SAMPLES[name]))
        if name == public.KANNADA:
            typed = [
                [everyday.rewritten(e, romaniser.text) for e in rows] for rows in (train, test)
            ]
            add(f"{name}, romanised by rule", typed[0], typed[1], encode=False)
    ours = ["Default", "`accurate=True`"]
    return "\n\n".join(
        [
            "One shipped model reads every set. Accuracy of polarity given the term, without terms "
            "of mixed polarity:",
            table(["Set", "Texts", *ours, "Majority class", "Best published"], polarity),
            "F1 of the terms found, where both ends must be right. M-ABSA marks only the targets "
            "of opinions, while the model also finds terms that are merely mentioned.",
            table(["Set", *ours, "Terms of the training set"], terms),
        ]
    )

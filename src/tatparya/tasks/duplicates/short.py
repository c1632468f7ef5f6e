"""Judging pairs of short texts: edits by rule, rewordings and translations by a small model."""

from functools import cache

import numpy as np

from tatparya.models.algebra import unit
from tatparya.models.folder import SHIPPED, Model, part
from tatparya.models.head import Head
from tatparya.tasks import language
from tatparya.tasks.duplicates.alignment import Side, align
from tatparya.tasks.duplicates.compared_words import (
    LANGUAGES,
    NEGATOR,
    NUMBER,
    STOP,
    WORD,
    ComparedWords,
)
from tatparya.tasks.duplicates.conflicts import Conflicts
from tatparya.tasks.duplicates.lexicon import Lexicon
from tatparya.tasks.duplicates.long import changed_words
from tatparya.tasks.duplicates.measures import features, summary
from tatparya.tasks.duplicates.overlap import EXCERPT
from tatparya.tasks.duplicates.references import are_references, cite_one_work
from tatparya.tasks.duplicates.result import (
    ALIKE,
    EDITED,
    OTHER_SCRIPT,
    REWORDED,
    TRANSLATED,
    Match,
    Passage,
)

KIND = "copies"
# Lengths in words. A tiny text allows no change of words. An edit may add stop words to a brief
# one, any words to a longer one, and put words in place of others only past `_MEDIUM`.
_TINY, _BRIEF, _MEDIUM = 4, 8, 40
_EDITED, _IN_ORDER = 0.8, 0.55
_TEMPLATE = 0.7
_ALIKE = 0.15
_MORE = 3  # content words
# The encoder reads only the pairs whose chance of being copies lies between these.
UNSURE = 0.03, 0.97


@cache
def _model() -> tuple[Head, np.ndarray, dict[str, float]]:
    model = Model.load(SHIPPED / KIND, KIND)
    return Head.from_arrays(part("head", model.arrays)), model.arrays["encoder"], model.settings


def _respelt(a: Side, b: Side, places: np.ndarray, roles: np.ndarray) -> np.ndarray:
    """Is each word of `a` a plain word whose literal match is at the given place?"""
    return (
        a.literal
        & (a.partner + np.repeat(b.starts[:-1], a.sizes) == places)
        & (roles[a.words] == WORD)
        & (roles[b.words[places]] == WORD)
    )


class ShortPairs:
    """Pairs of rows aligned word by word. Each of `a` has no more words than its `b`."""

    def __init__(
        self, words: ComparedWords, lexicon: Lexicon, a: np.ndarray, b: np.ndarray
    ) -> None:
        self.words, self.lexicon, self.rows = words, lexicon, (a, b)
        ranges = np.column_stack([words.starts[:-1], words.starts[1:]])
        self.sides = align(words, lexicon, ranges[a], ranges[b])
        self.a, self.b = (summary(words, lexicon, side) for side in self.sides)
        self.dice = 1 - (self.a.own + self.b.own) / (self.a.size + self.b.size)
        self.one_form = words.forms[a] == words.forms[b]
        scripts = language.main_scripts(words.batch)
        self.one_script = scripts[a] == scripts[b]
        references = are_references(words)
        self.references = references[a] & references[b] & self.one_script

    def features(self, pairs: np.ndarray) -> np.ndarray:
        a, b = (side.among(pairs) for side in self.sides)
        return features(self.words, self.lexicon, a, b)

    def edited(self) -> np.ndarray:
        a, b = self.a, self.b
        size = a.size
        only_added = (a.own == 0) & ((b.own == 0) | (b.size - a.size >= b.own))
        allowed = np.select(
            [size <= _TINY, size < _BRIEF, size <= _MEDIUM],
            [
                (a.own + b.own == 0) & (a.in_order == 1) & (np.abs(a.size - b.size) <= 1),
                only_added & (a.own_content + b.own_content == 0),
                only_added,
            ],
            a.strange * b.strange == 0,
        )
        even = 2 * size >= _EDITED * (a.size + b.size)
        return (
            allowed & (even | (size <= _TINY)) & (self.dice >= _EDITED) & (a.in_order >= _IN_ORDER)
        )

    def may_be_contained(self) -> np.ndarray:
        a, b = self.a, self.b
        inside = (a.literal >= 0.85) | (~self.one_script & (a.heard >= 0.9))
        side = self.sides[0]
        inside &= (a.size > EXCERPT) | (side.totals(changed_words(self.words, side)) == 0)
        return inside & (b.size >= np.maximum(1.3 * a.size, a.size + 5)) & ~self.references

    def open_to_model(self) -> np.ndarray:
        """Tiny texts are too often alike by chance, unless they merely change script."""
        a, b = self.a, self.b
        sounded = (np.minimum(a.heard, b.heard) == 1) & (a.size == b.size) & (self.dice < 1)
        enough = (b.size > np.where(self.one_form, _TINY, _TINY - 1)) & (
            np.minimum(a.content, b.content) > 1
        )
        # A template, filled in with other words.
        refilled = (self.dice >= _TEMPLATE) & (a.unmatched * b.unmatched > 0)
        refilled |= (self.dice >= _TEMPLATE / 2) & (a.strange * b.strange > 0)
        # One says what the other does, and something more.
        fuller = (np.abs(a.unmatched - b.unmatched) >= _MORE) & (np.abs(a.content - b.content) > 1)
        fuller &= np.minimum(a.unmatched, b.unmatched) <= 1
        return (enough | sounded) & ~refilled & ~fuller & ~self.references

    def _only_harmless_additions(self) -> np.ndarray:
        """Most edits are of this kind, and need no search for conflicts."""
        (a, b), roles = self.sides, self.words.roles
        facts = [
            side.totals((roles[side.words] == NUMBER) | (roles[side.words] == NEGATOR))
            for side in self.sides
        ]
        codes = [self.words.codes[side.words] for side in self.sides]
        shifts = np.repeat(b.starts[:-1] - a.starts[:-1], a.sizes) + np.arange(len(a.words))
        # Each word stands at its own place, counted from the start or from the end.
        aligned = [
            a.totals(
                (codes[0] != codes[1][shifts + spare]) & ~_respelt(a, b, shifts + spare, roles)
            )
            == 0
            for spare in (0, np.repeat(b.sizes - a.sizes, a.sizes))
        ]
        return (aligned[0] | aligned[1]) & (facts[0] == facts[1]) & (self.b.own_facts == 0)

    def _sides_of(self, pair: int) -> tuple[Side, Side]:
        return self.sides[0].of(pair), self.sides[1].of(pair)

    def conflict(self, pair: int) -> str | None:
        whole = self.a.size[pair] <= _MEDIUM
        return Conflicts(self.words, self.lexicon, *self._sides_of(pair)).found(whole)

    def verdicts(self, accurate: bool, crowding: float, lenient: bool) -> list[Match | None]:
        """With `lenient`, pairs that are merely alike are told from those that are not."""
        head, _, settings = _model()
        caution = crowding * settings["caution"]
        edited, allowed = self.edited(), self.open_to_model()
        probabilities = np.zeros(len(allowed))
        if len(asked := np.flatnonzero(allowed & ~edited)):
            probabilities[asked] = head.probabilities(self.features(asked))[:, 1]
        copies = probabilities >= settings["threshold"] + caution
        if accurate:
            unsure = np.flatnonzero(
                (probabilities > UNSURE[0]) & (probabilities < UNSURE[1]) & ~edited
            )
            unsure = unsure[np.array([not self.conflict(pair) for pair in unsure.tolist()], bool)]
            copies[unsure] = (
                self._by_encoder(unsure, probabilities[unsure])
                >= settings["accurate_threshold"] + caution
            )
        # References are not edited as prose is: a few words more make another paper.
        copies |= edited & (~self.references | (self.dice == 1))
        harmless = self._only_harmless_additions()
        found: list[Match | None] = [None] * len(probabilities)
        wanted = copies | (lenient & (probabilities >= _ALIKE))
        for pair in np.flatnonzero(wanted | self.references).tolist():
            if self.references[pair] and cite_one_work(self.words, *self._sides_of(pair)):
                found[pair] = self._verdict(pair, EDITED)
            elif (
                wanted[pair]
                and not self._own_extras(pair)
                and (harmless[pair] or not self.conflict(pair))
            ):
                kind = EDITED if edited[pair] else self._kind(pair)
                found[pair] = self._verdict(pair, kind) if copies[pair] else ALIKE
        return found

    def _by_encoder(self, pairs: np.ndarray, probabilities: np.ndarray) -> np.ndarray:
        if not len(pairs):
            return probabilities
        found = encoder_features(
            self.words, self.rows[0][pairs], self.rows[1][pairs], probabilities
        )
        return 1 / (1 + np.exp(-found @ _model()[1]))

    def _own_extras(self, pair: int) -> bool:
        """Has each of two brief texts an emoji, link or handle that the other lacks?"""
        if self.a.size[pair] >= _BRIEF:
            return False
        a, b = (self.words.extras(rows[pair]) for rows in self.rows)
        return bool(a - b and b - a)

    def _kind(self, pair: int) -> str:
        if self.one_script[pair] and self.dice[pair] >= _EDITED:
            return EDITED if self.a.in_order[pair] >= _IN_ORDER else REWORDED
        a, b = (LANGUAGES[self.words.forms[rows[pair]]] for rows in self.rows)
        if self.one_script[pair]:
            return REWORDED if a == b or self.dice[pair] > 0.5 else TRANSLATED
        sounded = min(self.a.heard[pair], self.b.heard[pair]) >= 0.75
        return OTHER_SCRIPT if a == b or sounded else TRANSLATED

    def _verdict(self, pair: int, kind: str) -> Match:
        spans: list[int] = []
        for side in self._sides_of(pair):
            matched = side.words[side.literal] if kind == EDITED else side.words
            spans += self.words.characters(matched[0], matched[-1] + 1)
        if kind == EDITED:
            score, shares = self.dice[pair], (self.a.literal[pair], self.b.literal[pair])
        else:
            score, shares = (self.a.covered[pair] + self.b.covered[pair]) / 2, (1, 1)
        return Match(
            kind, round(float(score), 4), float(shares[0]), float(shares[1]), (Passage(*spans),)
        )


def encoder_features(
    words: ComparedWords, a: np.ndarray, b: np.ndarray, probabilities: np.ndarray
) -> np.ndarray:
    """For rows `a` and `b`: the default's odds, their cosine, and how well their words match."""
    from tatparya.models.contextual import encoder

    rows = np.union1d(a, b).tolist()
    parts = [slice(*words.starts[row : row + 2]) for row in rows]
    typed = words.batch.tokens.listed()
    states = encoder().word_states(
        [[typed[at] for at in words.tokens[part].tolist()] for part in parts]
    )
    read = {
        row: (encoder().pool(found[-1]), unit(found[:-1]), words.roles[part] != STOP)
        for row, part, found in zip(rows, parts, states, strict=True)
    }
    likeness = []
    for first, second in zip(a.tolist(), b.tolist(), strict=True):
        (whole_a, words_a, content_a), (whole_b, words_b, content_b) = read[first], read[second]
        grid = words_a @ words_b.T
        best = np.append(grid.max(axis=1)[content_a], grid.max(axis=0)[content_b])
        best = np.sort(best if len(best) else grid.ravel())
        likeness.append([whole_a @ whole_b, best.mean(), best[0], best[:3].mean()])
    one_form = (words.forms[a] == words.forms[b])[:, None]
    measured = np.column_stack(
        [np.log(probabilities / (1 - probabilities)), likeness, np.ones(len(a))]
    )
    return np.hstack([measured, measured * one_form])

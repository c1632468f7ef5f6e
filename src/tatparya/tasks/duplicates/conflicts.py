"""Whether what differs between two aligned passages changes what they say."""

from collections import Counter
from functools import lru_cache
from itertools import combinations, pairwise, product

import numpy as np

from tatparya.lang import word_list
from tatparya.models.phonetics import loose
from tatparya.tasks.duplicates.alignment import Side
from tatparya.tasks.duplicates.compared_words import NEGATOR, NUMBER, STOP, WORD, ComparedWords
from tatparya.tasks.duplicates.lexicon import Lexicon
from tatparya.tasks.duplicates.numbers import number_words, plain_figure, quantities
from tatparya.text.scripts import to_roman

NEGATION, NUMBERS, NAMES, OPPOSITES, ROLES = "negation", "numbers", "names", "opposites", "roles"
# As words, these are as often an article or a verb: one, ek, ondu, do.
_FAINT = frozenset({1, 2})
_SAME_NAME, _SAME_NAME_REWORDED, _SAME_NAME_ABROAD = 0.9, 0.6, 0.35
_STRONG_FEELING = 0.5


class _Passage:
    def __init__(self, words: ComparedWords, side: Side) -> None:
        self.side = side
        self.first, self.stop = int(side.words[0]), int(side.words[-1]) + 1
        self.roles: list[int] = words.roles[self.first : self.stop].tolist()
        self.keys = [words.keys[key] for key in words.ids[self.first : self.stop].tolist()]
        self.own: list[int] = np.flatnonzero(~side.literal).tolist()
        self.form = words.forms[words.rows[self.first]]
        self.numbers = words.numbers(self.first, self.stop) if NUMBER in self.roles else []


class Conflicts:
    """Tests of one pair of passages."""

    def __init__(self, words: ComparedWords, lexicon: Lexicon, a: Side, b: Side) -> None:
        self.words, self.lexicon = words, lexicon
        self.a, self.b = _Passage(words, a), _Passage(words, b)
        literal = 1 - (len(self.a.own) + len(self.b.own)) / (len(a.words) + len(b.words))
        self.one_form = self.a.form == self.b.form or literal > 0.6
        self.nearly_same = literal >= 0.7 or max(len(self.a.own), len(self.b.own)) <= 1

    def found(self, whole: bool = True) -> str | None:
        """The first conflict, if any. A `whole` text may not have a number more or less."""
        if self._numbers(whole):
            return NUMBERS
        if self._negation():
            return NEGATION
        if self.a.own and self.b.own:
            if self._names():
                return NAMES
            if self._opposites():
                return OPPOSITES
        return ROLES if self._roles() else None

    def _numbers(self, whole: bool) -> bool:
        a, b = self.a, self.b
        if not (a.numbers or b.numbers):
            return False
        counted = [_counted(a, b), _counted(b, a)]
        in_a, in_b = (Counter(quantities(numbers)) for numbers in counted)
        if self.nearly_same:
            other_units = self.one_form and _units(a) - _units(b) and _units(b) - _units(a)
            if other_units or (in_a - in_b and in_b - in_a):
                return True
        own_a, own_b = in_a.keys() - in_b, in_b.keys() - in_a
        if own_a and own_b:
            return True
        spare, numbers = (own_a, counted[0]) if own_a else (own_b, counted[1])
        figures = quantities(number for number in numbers if number[1] not in number_words())
        return whole and bool(spare & {*figures} or (self.nearly_same and spare - _FAINT))

    def _negation(self) -> bool:
        a, b = self.a, self.b
        if self.nearly_same and (self._adds_denial(a, b) or self._adds_denial(b, a)):
            return True
        if NEGATOR not in a.roles and NEGATOR not in b.roles:
            return False
        signs = self._negators(a, b), self._negators(b, a)
        if len(signs[0]) != len(signs[1]):
            return True
        # As many, but before other words: "good and not costly", "not good and costly".
        shared = [
            [at for at, role in enumerate(p.roles) if role == WORD and p.side.literal[at]]
            for p in (a, b)
        ]
        if not self.nearly_same or [a.keys[at] for at in shared[0]] != [
            b.keys[at] for at in shared[1]
        ]:
            return False
        places = [
            np.searchsorted(words, at).tolist() for words, at in zip(shared, signs, strict=True)
        ]
        return places[0] != places[1]

    def _adds_denial(self, passage: _Passage, other: _Passage) -> bool:
        denying = self.words.denying
        added = any(
            denying[passage.first + at]
            and passage.roles[at] != NEGATOR
            and passage.side.best[at] < 0.6
            for at in passage.own
        )
        return added and not any(denying[other.first + at] for at in other.own)

    def _negators(self, passage: _Passage, other: _Passage) -> list[int]:
        """Less those that the other has as a plain word, mistyped or in another script."""
        plain = {key for key, role in zip(other.keys, other.roles, strict=True) if role != NEGATOR}
        side, scripts = passage.side, self.lexicon.scripts
        found = [
            at
            for at, role in enumerate(passage.roles)
            if role == NEGATOR and not (side.literal[at] and other.keys[side.partner[at]] in plain)
        ]
        if found and (scripts[other.first : other.stop] != scripts[passage.first + found[0]]).any():
            sounds = set(map(_romanised, plain))
            return [at for at in found if _romanised(passage.keys[at]) not in sounds]
        return found

    def _both_name_others(self) -> bool:
        return self._strangers(self.a)[0] and self._strangers(self.b)[0]

    def _names(self) -> bool:
        if not (self.nearly_same and self.one_form):
            return self._both_name_others()
        names, strangers = zip(*(self._strangers(p) for p in (self.a, self.b)), strict=True)
        return any(names) and all(strangers)

    def _strangers(self, passage: _Passage) -> tuple[bool, bool]:
        """Has it a name that the other lacks, and any word that could stand for a name?"""
        side, named = passage.side, self.words.named[passage.first : passage.stop]
        bar = (
            _SAME_NAME
            if self.nearly_same
            else _SAME_NAME_REWORDED
            if self.one_form
            else _SAME_NAME_ABROAD
        )
        lacking = [
            at
            for at in passage.own
            if passage.roles[at] == WORD
            and (len(passage.keys[at]) > 2 or self.one_form)
            and (side.meant[at] < bar or (named[at] > 0.9 and self.nearly_same and self.one_form))
            and side.heard[at] < 0.6
            and (side.best[at] < 0.79 or (named[at] > 0.7 and self.one_form))
        ]
        return any(named[at] > 0.6 for at in lacking), bool(lacking)

    def _opposites(self) -> bool:
        lexicon, a, b = self.lexicon, self.a, self.b
        anchors = [set(lexicon.anchors[p.first : p.stop].tolist()) - {0} for p in (a, b)]
        own = [
            [p.first + at for at in p.own if lexicon.anchors[p.first + at] not in others]
            for p, others in zip((a, b), anchors[::-1], strict=True)
        ]
        feelings = [lexicon.valence[p.first : p.stop].sum() for p in (a, b)]
        clash = abs(feelings[0] - feelings[1]) >= 2 * _STRONG_FEELING
        for here, there in product(*own):
            x, y = (lexicon.valence[here], lexicon.valence[there]) if clash else (0, 0)
            opposed = x * y < 0 and min(abs(x), abs(y)) >= _STRONG_FEELING
            if (opposed or lexicon.opposed(here, there)) and (
                self.nearly_same or self._rivals(here, there)
            ):
                return True
        return False

    def _rivals(self, here: int, there: int) -> bool:
        """Are two opposites about one thing, and does neither have a better match?"""
        lexicon = self.lexicon
        cosine = lexicon.vectors[lexicon.keys[here]] @ lexicon.vectors[lexicon.keys[there]]
        best = self.a.side.best[here - self.a.first], self.b.side.best[there - self.b.first]
        least = 0.4 if STOP in self.words.roles[[here, there]] else 0.15
        return cosine >= least and max(best) < max(cosine + 0.02, 0.55)

    def _roles(self) -> bool:
        """Do two parts change places around a third, or two words exchange their endings?"""
        a, b = self.a, self.b
        inflected_names = (self.words.named[a.first : a.stop] > 0.6) & (a.side.best >= 0.65)
        shared = a.side.literal | (a.side.heard > 0) | inflected_names
        if not self.nearly_same and shared.mean() < 0.8:
            return False
        partners, back = a.side.partner.tolist(), b.side.partner.tolist()
        firm = [at for at in np.flatnonzero(a.side.best >= 0.65).tolist() if a.roles[at] != STOP]
        counts = Counter(partners[at] for at in firm), Counter(b.keys)
        links = [
            (at, to)
            for at in firm
            if back[to := partners[at]] == at and counts[0][to] == 1 and counts[1][b.keys[to]] == 1
        ]
        if all(x[1] < y[1] for x, y in pairwise(links)):
            return False
        return self._turned(links) or self._exchanged_endings(links) or self._crossed(links)

    def _crossed(self, links: list[tuple[int, int]]) -> bool:
        """Do two names or two numbers change order, or two words take each other's neighbours?"""
        a, b = self.a, self.b
        named = (self.words.named[a.first : a.stop] > 0.6).tolist()
        ours, theirs = [*a.keys, ""], [*b.keys, ""]
        for (at, to), (other_at, other_to) in combinations(links, 2):
            if to < other_to:
                continue
            alike = (named[at] and named[other_at]) or a.roles[at] == a.roles[other_at] == NUMBER
            exchanged = any(
                theirs[other_to + step]
                == ours[at + step]
                != ours[other_at + step]
                == theirs[to + step]
                for step in (-1, 1)
                if word_list("coordinators").isdisjoint([ours[at + step], ours[other_at + step]])
            )
            if (alike or exchanged) and self._relates(
                range(at + 1, other_at), range(other_to + 1, to)
            ):
                return True
        return False

    def _turned(self, links: list[tuple[int, int]]) -> bool:
        ranks = np.argsort(np.argsort([to for _, to in links])).tolist()
        cuts = [
            0,
            *(at for at in range(1, len(links)) if ranks[at] != ranks[at - 1] + 1),
            len(links),
        ]
        blocks = list(pairwise(cuts))
        for size in (2, 3):
            for run in zip(*(blocks[step:] for step in range(size)), strict=False):
                if all(
                    ranks[after[1] - 1] + 1 == ranks[before[0]] for before, after in pairwise(run)
                ):
                    (start, stop), (other_start, other_stop) = run[0], run[-1]
                    here = links[stop - 1][0], links[other_start][0]
                    there = links[other_stop - 1][1], links[start][1]
                    if self._relates(range(here[0] + 1, here[1]), range(there[0] + 1, there[1])):
                        return True
        return False

    def _relates(self, here: range, there: range) -> bool:
        """Do the words between two parts stay, and do more than list them?"""
        a, b = self.a, self.b
        if any(a.keys[at] == "by" for at in here) != any(b.keys[at] == "by" for at in there):
            return False
        tokens = self.words.tokens[a.first : a.stop]
        after_mark = tokens[here.start] - tokens[here.start - 1] > 1
        in_list = after_mark or a.keys[here.start] in word_list("coordinators")
        named = self.words.named[a.first : a.stop]
        kept = {b.keys[at] for at in there}
        return any(
            (a.keys[at] in kept or (a.side.partner[at] in there and a.side.best[at] >= 0.65))
            and a.keys[at] not in word_list("coordinators")
            and not (in_list and named[at] > 0.6)
            for at in here
        )

    def _exchanged_endings(self, links: list[tuple[int, int]]) -> bool:
        a, b = self.a, self.b
        changed = [
            (at, to)
            for at, to in links
            if a.keys[at][-2:] != b.keys[to][-2:] and a.roles[at] == WORD
        ]
        return self.one_form and any(
            to > other_to and a.keys[at][-2:] == b.keys[other_to][-2:] and at < other_at
            for (at, to), (other_at, other_to) in product(changed, repeat=2)
        )


@lru_cache(maxsize=2**14)
def _romanised(key: str) -> str:
    return loose([to_roman(key)])[0]


def _counted(passage: _Passage, other: _Passage) -> list[tuple[int, str]]:
    """Its numbers, less the words that the other has as plain words, mistyped or respelt."""
    side = passage.side
    said = side.literal | ((side.heard >= 0.5) & (side.meant >= 0.5)) | (side.heard == 1)
    places = [at for at, role in enumerate(passage.roles) if role == NUMBER]
    return [
        number
        for at, number in zip(places, passage.numbers, strict=True)
        if not (said[at] and number[1] in number_words()) or other.roles[side.partner[at]] == NUMBER
    ]


def _units(passage: _Passage) -> set[str]:
    """Figures with letters attached: 5kg, 4gb, a52."""
    keys = [plain_figure(key) for _, key in passage.numbers]
    return {
        key
        for key in keys
        if key.isascii() and key.isalnum() and not (key.isdigit() or key.isalpha())
    }

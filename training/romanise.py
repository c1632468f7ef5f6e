"""Romanised copies of native text, spelt as variously as people spell."""

import random
from collections import defaultdict
from functools import cache

import regex

from tatparya.lang import LANGUAGES
from tatparya.text.normalize import normalize
from tatparya.text.scripts import to_roman, word_pattern
from training.data import Data
from training.marked import twin_words
from training.translit import words
from training.translit.align import align

_ALIGNED, _FEWEST, _ATTESTED = 15_000, 6, 0.7


class Romaniser:
    def __init__(self, data: Data, seed: int = 0) -> None:
        self.data, self.chance = data, random.Random(seed)

    def text(self, text: str, code: str) -> str:
        """The words in a language's script are romanised, and all else stays."""
        pattern = word_pattern(LANGUAGES[code].script)
        typed = pattern.sub(lambda word: self._word(word[0], code), normalize(text))
        return typed.replace("।", ".")

    def _word(self, word: str, code: str) -> str:
        known = attested(self.data, code).get(word)
        if known and self.chance.random() < _ATTESTED:
            return self.chance.choice(known)
        habits, letters = _habits(self.data, code), []
        for contexts in _contexts(words.sounds_of(word)):
            if not (seen := next((habits[each] for each in contexts if each in habits), None)):
                return to_roman(word, LANGUAGES[code])
            letters.append(self.chance.choice(seen))
        return "".join(letters)


@cache
def attested(data: Data, code: str) -> dict[str, list[str]]:
    """Each word's roman spellings, as often as they were given."""
    pairs, found = twin_words(code), defaultdict(list)
    for source in ("dakshina", "aksharantar"):
        pairs += words.pairs(data, source, code, "train")
    for roman, native in pairs.elements():
        found[native].append(roman)
    return dict(found)


@cache
def _habits(data: Data, code: str) -> dict[str, list[str]]:
    """The letters that people typed for a sound, in each of its contexts."""
    pairs = list(words.pairs(data, "dakshina", code, "train").elements())
    pairs += [pair for pair in twin_words(code).elements() if words.is_pair(*pair, code)]
    pairs = [(a, words.sounds_of(b)) for a, b in random.Random(0).sample(pairs, _ALIGNED)]
    found = defaultdict(list)
    for (roman, sounds), chunks in zip(pairs, align(pairs), strict=True):
        # A loan word in its English spelling says nothing of how sounds are typed.
        if chunks and chunks[0] and not regex.search("[qx]|c(?!h|ch)|tion", roman):
            typed: list[str] = []
            for letter, chunk in zip(roman, chunks, strict=True):
                typed += [""] * len(chunk)
                typed[-max(len(chunk), 1)] += letter
            for contexts, letters in zip(_contexts(sounds), typed, strict=True):
                for context in contexts:
                    found[context].append(letters)
    return {context: seen for context, seen in found.items() if len(seen) >= _FEWEST}


def _contexts(sounds: str) -> list[list[str]]:
    """Each sound with its neighbours, from most to none."""
    padded = f"^^{sounds}$$"
    reaches = ((2, 2), (1, 2), (1, 1), (0, 1), (0, 0))
    return [
        [f"{before}{padded[at - before : at + after + 1]}" for before, after in reaches]
        for at in range(2, len(sounds) + 2)
    ]

"""Romanised copies of Hindi and Kannada text, spelt as variously as people spell."""

import random
from collections import defaultdict
from functools import cache

import regex

from tatparya.text.normalize import normalize
from tatparya.text.scripts import to_roman
from training.data import Data

_WORD = regex.compile(r"[\u0900-\u0963\u0c80-\u0ce3]+")
# A pattern, what people also type for it, and how often.
_HABITS = [
    (regex.compile(pattern), replacement, share)
    for pattern, replacement, share in [
        ("aa", "a", 0.55),
        ("ee", "i", 0.45),
        ("oo", "u", 0.5),
        ("v", "w", 0.12),
        ("ph", "f", 0.5),
        ("(?<=[tdbk])h", "", 0.15),
        ("(?<=[^t]|^)t(?=[aeiou])|(?<=t)t(?=[aeiou])", "th", 0.12),
        ("sh", "s", 0.08),
        (r"([^aeiou])\1", r"\1", 0.12),
    ]
]
_word_in_roman = cache(to_roman)


class Romaniser:
    def __init__(self, data: Data, seed: int = 0) -> None:
        self.chance = random.Random(seed)
        self.attested: dict[str, list[str]] = defaultdict(list)
        for name in ("dakshina-hi", "dakshina-kn", "aksharantar-hi", "aksharantar-kn"):
            for row in data.rows(f"translit/{name}", "train"):
                self.attested[normalize(row["native"])] += [row["roman"]] * row.get("count", 1)

    def word(self, word: str) -> str:
        if word in self.attested and self.chance.random() < 0.7:
            return self.chance.choice(self.attested[word])
        roman = _word_in_roman(word)
        for pattern, replacement, share in _HABITS:
            if self.chance.random() < share:
                roman = pattern.sub(replacement, roman)
        return roman

    def text(self, text: str) -> str:
        return _WORD.sub(lambda match: self.word(match[0]), normalize(text)).replace("।", ".")

"""Words as hurried people type them on a phone."""

import random

import regex

from tatparya.lang import LANGUAGES, negators
from training.data import written

_OTHER_SCRIPTS = ("ta", "te", "ml", "bn", "gu")
# A pattern, and what people type in its place.
_SLIPS = [
    (regex.compile(pattern), replacement)
    for pattern, replacement in [
        (r"(?<=[a-z])[aeiou]+(?=[a-z])", ""),
        (r"(?<=[a-z])([a-z])([a-z])", r"\2\1"),
        (r"([a-z])\1", r"\1"),
        (r"(?<=[a-z]{2})[a-z]", ""),
        (r"([a-z])$", r"\1\1\1"),
        (r"([aeiou])", r"\1\1"),
        ("a", "e"), ("e", "a"), ("e", "i"), ("i", "e"), ("ee|ea", "i"), ("oo|ou", "u"), ("u", "a"),
        ("y$", "i"), ("e$", ""), ("ce|c(?=[ei])", "s"), ("ck|c|q", "k"), ("v", "w"), ("w", "v"),
        ("ph", "f"), ("z", "j"), ("ing$", "in"), ("tion", "sion"), ("(?<=[tdbkwcs])h", ""),
        ("ी", "ि"), ("ि", "ी"), ("ू", "ु"), ("ु", "ू"), ("ै", "े"), ("[ंँ़्]", ""), ("[शष]", "स"),
        ("व", "ब"), ("ॉ", "ा"),
        ("ೀ", "ಿ"), ("ೇ", "ೆ"), ("ೂ", "ು"), ("ೋ", "ೊ"), ("ಳ", "ಲ"), ("ಣ", "ನ"), ("[ಶಷ]", "ಸ"),
        ("ಧ", "ದ"), ("ಭ", "ಬ"), ("ಥ", "ತ"), ("ಲ್ಲ$", "ಲ್ಲಾ"), ("^ಹ(?![ಾ-್])", "ಅ"),
        *(pair for code in _OTHER_SCRIPTS for pair in LANGUAGES[code].script.long_vowels.items()),
    ]
]  # fmt: skip
_SLIPPED, _SHORTENED, _JOINED = 0.12, 0.35, 0.1
_MARKS = regex.compile(r"[.,;:!।\n]+")


class Typist:
    def __init__(self, chance: random.Random) -> None:
        self.chance = chance
        self.short = {row["word"]: row["typed"].split(",") for row in written("short-forms.tsv")}

    def retype(self, words: list[str]) -> list[str]:
        """One word for each of `words`, in the form that `examples.reworded` takes."""
        chance = self.chance
        typed = [self._word(word) for word in words]
        if chance.random() < 0.5:
            typed = ["" if _MARKS.fullmatch(word) else word for word in typed]
        case = chance.choices([str, str.lower, str.upper, str.capitalize], [40, 52, 5, 3])[0]
        return list(map(case, typed))

    def _word(self, word: str) -> str:
        chance, lower = self.chance, word.lower()
        if lower in self.short and chance.random() < _SHORTENED:
            return chance.choice(self.short[lower])
        if lower in negators() and chance.random() < _JOINED:
            return f"{word}\b"
        if "'" in word and chance.random() < 0.6:
            return word.replace("'", chance.choice(["", "", "", "’", "`", "´", " ", '"']))
        if len(word) < 3 or chance.random() > _SLIPPED:
            return word
        slips = [(match, new) for pattern, new in _SLIPS for match in pattern.finditer(word)]
        if not slips:
            return word
        match, new = chance.choice(slips)
        return word[: match.start()] + match.expand(new) + word[match.end() :]

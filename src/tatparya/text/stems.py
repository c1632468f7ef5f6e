"""Stems: Snowball's for Hindi and English, and a suffix stripper for Kannada."""

from collections.abc import Iterable
from functools import cache

import regex
import Stemmer

from tatparya.text.lists import any_of, word_list

_LONGEST = 60
_LETTER = r"(?:\p{L}\p{M}*)"
_VOWEL_SIGN = "[ಾಿೀುೂೆೇೈ]"


@cache
def _kannada_steps() -> list[regex.Pattern]:
    """Endings from the outside in. Each leaves a stem of at least two letters."""

    def endings(name: str) -> str:
        return any_of(word_list(name, "kn"))

    # ಯ, ವ, ದ or ನ stands between a noun and an ending that starts with a vowel.
    link = f"(?:(?<={_VOWEL_SIGN})ಯ|(?<![್ಂ])[ವದ]|ಿನ|(?<=[್ಂೈ])ನ)"
    long_stem = f"(?<={_LETTER}{{2}}\\p{{L}})"
    steps = [
        "(?<=ನ್ನ|ಲ್ಲ|ಲ್ಲಿಯ|ಗಳ|[ಿೆ][ಗಯ]|ಕ್ಕ)[ೂೇ]",
        f"(?:{endings('verb_endings')}|{link}?{endings('case_endings')}|(?<=ು)ಗೆ"
        f"|(?<![್ಂ])(?:ವ[ುೂೇ]|ದ)|ಿನ|(?<!ನ)್ನ|{long_stem}ಲು)",
        f"(?:ಗಳು?|ಂದಿರು?|{long_stem}[ರನ][ುೂೇ]?)",
        f"(?:{_VOWEL_SIGN}(?:[ಯವ]ು?)?|್)",
    ]
    after_number = regex.compile(r"(?<=\d)[\p{Knda}--\d]+$", regex.V1)
    return [after_number, *(regex.compile(f"(?<={_LETTER}{{2}}){step}$") for step in steps)]


def _kannada(word: str) -> str:
    if len(word) > _LONGEST:
        return word
    for step in _kannada_steps():
        word = step.sub("", word, count=1)
    return word


def stems(keys: Iterable[str]) -> list[str]:
    """The stem of each folded word, by the stemmer of its script."""
    hindi, english = Stemmer.Stemmer("hindi", 0), Stemmer.Stemmer("english", 0)

    def stem(key: str) -> str:
        if "\u0c80" <= key[-1:] <= "\u0cff":
            return _kannada(key)
        return hindi.stemWord(key) if "\u0900" <= key[-1:] <= "\u097f" else english.stemWord(key)

    return [stem(key) for key in keys]

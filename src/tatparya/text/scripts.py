"""Conversions between scripts that need no model. Each takes normalised text."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import cache

import regex

from tatparya.text.letters import (
    CONSONANTS,
    DIGITS,
    MARKS,
    NUKTA,
    RARE,
    VIRAMA,
    VOWEL_SIGNS,
    VOWELS,
)

Replacement = str | Callable[[regex.Match], str]

DEVANAGARI = "\u0900-\u0963\u0970-\u097f"  # without digits and dandas
KANNADA = "\u0c80-\u0ce3\u0cf1-\u0cf3"
_LETTERS = [*CONSONANTS, *VOWELS, *VOWEL_SIGNS, *MARKS, *DIGITS, VIRAMA, NUKTA]
_AS_DEVANAGARI = str.maketrans({x.kn: x.hi for x in _LETTERS if len(x.kn) == 1})
_AS_KANNADA = str.maketrans(
    {x.hi: x.kn for x in _LETTERS if len(x.hi) == 1}
    # Kannada has no letters for the vowels of English loans, and no danda.
    | {"ऍ": "ಎ", "ॅ": "ೆ", "ॲ": "ಆ", "ऑ": "ಆ", "ॉ": "ಾ", "।": ".", "॥": "."}
)
KANNADA_WORD = regex.compile(f"[{KANNADA}]+")
DEVANAGARI_WORD = regex.compile(f"[{DEVANAGARI}]+")

# The rules below read a word in Devanagari, with "a" written for the inherent vowel.
_CONSONANT = "(?:[क-ह]़?)"
_SIGN = "[ा-ौॢॣ]"
_VOWEL = "[aअ-औॠॡॲा-ौॢॣ]"
_INHERENT = (f"(?<={_CONSONANT})(?!{_SIGN}|[़्])", "a")
_SILENT = [
    (f"(?<![ीिू]य|्[यरवञ])a$(?<={_VOWEL}.*a)", ""),
    (f"(?r)(?<={_VOWEL}[ँं]?{_CONSONANT})(?<!^(?:अaन|अन|प्रa.))a((?!य){_CONSONANT}{_VOWEL})", r"्\1"),
]
_HINDI = [
    ("^मैं$", "main"),
    # An anusvara after a longer word's last inherent vowel is Sanskrit's m, and no nasal vowel.
    (f"ं$(?<={_VOWEL}.*aं)|(?<=^ओ)ं(?=$|कार)", "m"),
    ("ें$", "ein"),
    ("ँ|ं(?![पफबभम])", "n"),
    ("ज्ञ", "gy"),
    ("च्छ", "cch"),
    ("^व(?=ाल|ो$|aह)|(?<=[सशद]्)व", "w"),
    (f"(?<=^{_CONSONANT})ा(?={_CONSONANT}$)", "aa"),
    ("(?<=.)आ", "a"),
    (f"ी(?={_CONSONANT}$)", "ee"),
    (f"ू(?={_CONSONANT}$)", "oo"),
    ("फ(?!िर$|aल$|ूल|ैल)़?", "f"),
    ("(?<=[aाआिो])ए", "ye"),
    ("^गaई$", "gayi"),
    ("ऋ|ृ", "ri"),
]
_KANNADA = [
    ("ं(?=[क-नn])", "n"),
    ("ज्ञ", "gn"),
    ("च्(?=[चछ])", "c"),
    ("ा(?=.)", "aa"),
    ("ई|ी(?=.)", "ee"),
    ("ऊ|ू(?=.)", "oo"),
]
_SOUNDS = """
    k kh g gh n ch chh j jh n t th d dh n t th d dh n n p ph b bh m y r r l l l v sh sh s h
    a aa i i u u ru li e e e ai o o o au ru li a
    a i i u u ru ru e e e ai o o o au li li
"""
_SPELT = [*range(0x915, 0x93A), *range(0x905, 0x915), 0x960, 0x961, 0x972]
_SPELT += [*range(0x93E, 0x94D), 0x962, 0x963]
_EVERYDAY = dict(zip(_SPELT, _SOUNDS.split(), strict=True)) | str.maketrans(
    {digit: x.iso for x in DIGITS for digit in (x.hi, x.kn)}
    | {"ं": "m", "ँ": "n", "ः": "h", "ऽ": "", "्": "", "़": "", "।": ".", "॥": "."}
)
_DOTTED = [("क़", "q"), ("ज़", "z"), ("फ़", "f")]


def rewriter(rules: Sequence[tuple[str, Replacement]]) -> Callable[[str], str]:
    """A function that applies each pattern and its replacement in turn, to a word on each line."""
    compiled = [(regex.compile(pattern, regex.M).sub, new) for pattern, new in rules]

    def rewrite(text: str) -> str:
        for substitute, replacement in compiled:
            text = substitute(replacement, text)
        return text

    return rewrite


def each_word(word: regex.Pattern, convert: Callable[[str], str], text: str) -> str:
    """The text with each match of `word` converted. `convert` gets them all, one on each line."""
    if not (found := word.findall(text)):
        return text
    converted = iter(convert("\n".join(found)).split("\n"))
    return word.sub(lambda _: next(converted), text)


@cache
def _romanisers() -> tuple[Callable[[str], str], Callable[[str], str]]:
    return (
        rewriter([_INHERENT, *_SILENT, *_HINDI, *_DOTTED]),
        rewriter([_INHERENT, *_KANNADA, *_DOTTED]),
    )


def to_devanagari(text: str) -> str:
    """Kannada letter for letter. Its short e and o are written ऎ and ऒ."""
    return unicodedata.normalize("NFC", KANNADA_WORD.sub(_usual, text).translate(_AS_DEVANAGARI))


def to_kannada(text: str) -> str:
    """Devanagari letter for letter."""
    return DEVANAGARI_WORD.sub(_usual, text).translate(_AS_KANNADA)


def _usual(word: regex.Match) -> str:
    return word[0].translate(RARE)


def to_roman(word: str) -> str:
    """Hindi or Kannada in lower-case Latin letters, as people type it. All else is kept."""
    if word.isascii():
        return word
    hindi, kannada = _romanisers()
    word = each_word(DEVANAGARI_WORD, lambda words: hindi(words.translate(RARE)), word)
    word = each_word(KANNADA_WORD, lambda words: kannada(to_devanagari(words)), word)
    return word.translate(_EVERYDAY)

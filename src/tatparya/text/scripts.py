"""Conversions between scripts that need no model. Each takes normalised text.

Devanagari is the notation through which every Brahmic script passes.
"""

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial

import regex

from tatparya import lang
from tatparya.lang import LANGUAGE_OF_SCRIPT, Language, Script

DEVANAGARI = next(script for script in lang.SCRIPTS if script.name == "Devanagari")
BRAHMIC = [script for script in lang.SCRIPTS if script.consonants]

# A language's rules for romanising read a word with "a" written for the inherent vowel.
_INHERENT = ["(?<=[क-ह]़?)(?![ा-्ॢॣ़])", "a"]
_DOTTED = [["क़", "q"], ["ज़", "z"], ["फ़", "f"]]
# The letters that people do not type as ISO 15919 spells them without its marks.
_TYPED = {
    "c": "ch", "ch": "chh", "ś": "sh", "ṣ": "sh", "ā": "aa", "-ā": "a", "r̥": "ru", "-r̥": "ru",
    "r̥̄": "ru", "-r̥̄": "ru", "l̥": "li", "-l̥": "li", "l̥̄": "li", "-l̥̄": "li", "æ": "a", "m̐": "n",
    "ʼ": "", "virama": "", "nukta": "",
}  # fmt: skip
DIGITS = str.maketrans(
    {digit: str(value) for script in BRAHMIC for value, digit in enumerate(script.digits)}
)


def rewriter(rules: Sequence[Sequence]) -> Callable[[str], str]:
    """A function that applies each pattern and its replacement in turn, to a word on each line."""
    compiled = [(regex.compile(pattern, regex.M).sub, new) for pattern, new in rules]

    def rewrite(text: str) -> str:
        for substitute, replacement in compiled:
            text = substitute(replacement, text)
        return text

    return rewrite


@cache
def word_pattern(script: Script) -> regex.Pattern:
    return regex.compile(f"[{script.letters}{script.marks}]+")


def each_word(
    text: str, convert: Callable[[Language, str], str], language: Language | None = None
) -> str:
    """The text with its Brahmic words converted.

    `convert` gets a language, and all its words in Devanagari with one on each line. That is
    `language` for the words of its script, and for others the language of theirs.
    """
    for script in _brahmic_in(text):
        lines = _as_devanagari("\n".join(word_pattern(script).findall(text)), script)
        own = language if language and language.script is script else LANGUAGE_OF_SCRIPT[script]
        converted = iter(convert(own, lines).split("\n"))
        text = word_pattern(script).sub(partial(_next, converted), text)
    return text


def _brahmic_in(text: str) -> list[Script]:
    return [script for script in lang.scripts_in(text) if script.consonants]


def _next(words: Iterator[str], _: regex.Match) -> str:
    return next(words)


@cache
def _table(source: Script, target: Script) -> dict[int, str]:
    letters = target.alphabet
    pairs = {one: letters.get(name, one) for name, one in source.alphabet.items() if len(one) == 1}
    return str.maketrans(pairs | target.lacking)


def _as_devanagari(text: str, script: Script) -> str:
    text = text.translate(str.maketrans(script.rare)).translate(_table(script, DEVANAGARI))
    return unicodedata.normalize("NFC", text)


def to_script(text: str, target: Script) -> str:
    """Brahmic text letter for letter in another script. Devanagari's short e and o are ऎ and ऒ."""
    for script in _brahmic_in(text):
        if script not in (target, DEVANAGARI):
            text = _as_devanagari(text, script)
    if target is DEVANAGARI:
        return text
    return text.translate(str.maketrans(DEVANAGARI.rare)).translate(_table(DEVANAGARI, target))


@cache
def speller(script: Script, borrowed: bool) -> Callable[[str], str]:
    """What follows `to_script` for text from ISO 15919, or `borrowed` from another script."""
    return rewriter(script.spelling + script.borrowing * borrowed)


@cache
def _romaniser(language: Language) -> Callable[[str], str]:
    own = [[lang.expanded(pattern, language), new] for pattern, new in language.romanising]
    return rewriter([_INHERENT, *own, *_DOTTED])


@cache
def _everyday_letters() -> dict[int, str]:
    typed = {
        letter: _TYPED.get(name, regex.sub(r"[-\p{M}]", "", unicodedata.normalize("NFD", name)))
        for name, letter in DEVANAGARI.alphabet.items()
        if len(letter) == 1
    }
    return str.maketrans(typed | {"।": ".", "॥": "."}) | DIGITS


def to_roman(text: str, language: Language | None = None) -> str:
    """Brahmic text in lower-case Latin letters, as people type it. All else is kept."""
    if text.isascii():
        return text
    text = each_word(text, lambda own, words: _romaniser(own)(words), language)
    return text.translate(_everyday_letters())


@cache
def _respeller(script: Script) -> Callable[[str], str]:
    return rewriter(script.variants)


def usual_spelling(words: str) -> str:
    """Words, one on each line, without the differences that a dictionary passes over."""
    for script in lang.scripts_in(words):
        words = _respeller(script)(words)
    return words

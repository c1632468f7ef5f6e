"""ISO 15919, the romanisation that keeps every distinction. Each function takes normalised text."""

import unicodedata

import regex

from tatparya.text.letters import CONSONANTS, DIGITS, MARKS, RARE, VOWELS
from tatparya.text.lists import any_of
from tatparya.text.scripts import (
    DEVANAGARI_WORD,
    KANNADA_WORD,
    each_word,
    to_devanagari,
    to_kannada,
)
from tatparya.text.sounds import from_sounds, to_sounds

_OTHER_NUKTA = "\u0324"
_WRITTEN = {x.hi: x.iso for x in [*CONSONANTS, *VOWELS, *MARKS]} | {"़": _OTHER_NUKTA, "्": ":"}
# Hindi has one e and one o, which writers of ISO often leave unmarked.
_WRITTEN_IN = {"kn": _WRITTEN, "hi": _WRITTEN | {"ऎ": "ĕ", "ऒ": "ŏ"}}
_READ = {iso: letter for letter, iso in _WRITTEN_IN["hi"].items()} | {"ṃ": "ं", "ṝ": "ॠ"}
_READ_IN = {"kn": _READ | {"e": "ऎ", "o": "ऒ"}, "hi": _READ | {"e": "ए", "o": "ओ"}}
_PUNCTUATION = str.maketrans(
    {digit: x.iso for x in DIGITS for digit in (x.hi, x.kn)} | {"।": ".", "॥": ".."}
)
_SOUND = regex.compile(any_of(frozenset(_WRITTEN)))
_SPELLING = regex.compile(any_of(frozenset(_READ_IN["kn"])))
# A colon parts two letters that would be read as one: a:i, k:h.
_RUN_TOGETHER = "(?<=अ)(?=[इउ])|(?<=[कगचजटडतदपब]|ड़)(?=ह)"
# Before a stop, Kannada writes its class's nasal as an anusvara, so a true cluster needs a colon.
_CLASS_NASAL = "ङ(?=[क-घ])|ञ(?=[च-झ])|ण(?=[ट-ढ])|न(?=[त-ध])|म(?=[प-भ])"
_NEEDS_COLON = {
    "hi": regex.compile(_RUN_TOGETHER),
    "kn": regex.compile(f"{_RUN_TOGETHER}|(?:{_CLASS_NASAL})\\K"),
}
_ANUSVARA = regex.compile(f"(?<=[अ-औॠॡ])(?:{_CLASS_NASAL})")
_COLON_IN_VOWELS = regex.compile("(?<=अ)्")
_LATIN = r"[\p{Latin}ʼ][\p{Latin}\p{Inherited}ʼ]*"
COLON = r"(?<=a):(?=[iu])|(?<![aāiīuūeēĕoōŏêôæṁḥʼ\u0325\u0304\u0310]):"
WORD = regex.compile(f"{_LATIN}(?:(?:{COLON}){_LATIN})*")
# Letters that ISO has and the languages of Europe mostly lack.
TELLING = "(?i)[āīūēōĕŏṭḍṇḷśṣṁṃṅṛḥṟḻṉẏ\u0304\u0323\u0325\u0310\u035f]"


def to_iso(text: str) -> str:
    """Hindi and Kannada in ISO 15919. All else is kept."""
    text = each_word(DEVANAGARI_WORD, lambda words: _write(words.translate(RARE), "hi"), text)
    text = each_word(KANNADA_WORD, lambda words: _write(to_devanagari(words), "kn"), text)
    return unicodedata.normalize("NFC", text.translate(_PUNCTUATION))


def _write(word: str, language: str) -> str:
    sounds = _NEEDS_COLON[language].sub("्", to_sounds(word))
    return _SOUND.sub(lambda sound: _WRITTEN_IN[language][sound[0]], sounds)


def from_iso(word: str, language: str) -> str:
    """A match of `WORD` in the script of "hi" or "kn". One with a letter not in ISO is kept."""
    spellings = _SPELLING.findall(word.lower())
    if "".join(spellings) != word.lower():
        return word
    sounds = "".join(map(_READ_IN[language].__getitem__, spellings))
    if language == "kn":
        sounds = _ANUSVARA.sub("ं", sounds)
    native = from_sounds(_COLON_IN_VOWELS.sub("", sounds))
    return to_kannada(native) if language == "kn" else native

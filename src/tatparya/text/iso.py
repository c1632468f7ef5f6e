"""ISO 15919, the romanisation that keeps every distinction. Each function takes normalised text."""

import unicodedata

import regex

from tatparya.lang import Language, any_of
from tatparya.text.scripts import DEVANAGARI, DIGITS, each_word, speller, to_script
from tatparya.text.sounds import from_sounds, to_sounds

_OTHER_NUKTA = "\u0324"
_READ = DEVANAGARI.consonants | DEVANAGARI.vowels | DEVANAGARI.other_signs
_READ |= {_OTHER_NUKTA: "़", ":": "्"}
_WRITTEN = {letter: iso for iso, letter in _READ.items()}
_READ |= {"ṃ": "ं", "ṝ": "ॠ", "ĕ": "ऎ", "ŏ": "ऒ"}
_PUNCTUATION = DIGITS | str.maketrans({"।": ".", "॥": ".."})
_SOUND = regex.compile(any_of(_WRITTEN))
_SPELLING = regex.compile(any_of(_READ))
# A colon parts two letters that would be read as one: a:i, k:h.
_RUN_TOGETHER = "(?<=अ)(?=[इउ])|(?<=[कगचजटडतदपब]|ड़)(?=ह)"
# Where a language writes the nasal of a stop's class as an anusvara, a true cluster needs a colon.
_CLASS_NASAL = "ङ(?=[क-घ])|ञ(?=[च-झ])|ण(?=[ट-ढ])|न(?=[त-ध])|म(?=[प-भ])"
_NEEDS_COLON = regex.compile(_RUN_TOGETHER)
_NEEDS_COLON_OR_IS_CLUSTER = regex.compile(f"{_RUN_TOGETHER}|(?:{_CLASS_NASAL})\\K")
_ANUSVARA = regex.compile(f"(?<=[अ-औॠॡ])(?:{_CLASS_NASAL})")
_COLON_IN_VOWELS = regex.compile("(?<=अ)्")
_LATIN = r"[\p{Latin}ʼ][\p{Latin}\p{Inherited}ʼ]*"
COLON = r"(?<=a):(?=[iu])|(?<![aāiīuūeēĕoōŏêôæṁḥʼ\u0325\u0304\u0310]):"
WORD = regex.compile(f"{_LATIN}(?:(?:{COLON}){_LATIN})*")
# Letters that ISO has and the languages of Europe mostly lack.
TELLING = "(?i)[āīūēōĕŏṭḍṇḷśṣṁṃṅṛḥṟḻṉẏ\u0304\u0323\u0325\u0310\u035f]"


def to_iso(text: str) -> str:
    """Brahmic text in ISO 15919. All else is kept."""
    return unicodedata.normalize("NFC", each_word(text, _write).translate(_PUNCTUATION))


def _write(language: Language, words: str) -> str:
    colons = _NEEDS_COLON_OR_IS_CLUSTER if language.anusvara_before_stops else _NEEDS_COLON
    written = _WRITTEN | language.iso_written
    return _SOUND.sub(lambda sound: written[sound[0]], colons.sub("्", to_sounds(words)))


def from_iso(word: str, language: Language) -> str:
    """A match of `WORD` in a language's script. One with a letter that is not in ISO is kept."""
    spellings = _SPELLING.findall(word.lower())
    if "".join(spellings) != word.lower():
        return word
    sounds = "".join(language.iso_read.get(each, _READ[each]) for each in spellings)
    if language.anusvara_before_stops:
        sounds = _ANUSVARA.sub("ं", sounds)
    native = to_script(from_sounds(_COLON_IN_VOWELS.sub("", sounds)), language.script)
    return speller(language.script, False)(native)

"""Latin words, everyday or ISO 15919, in a native script."""

import unicodedata

import numpy as np
import regex

from tatparya.lang import LANGUAGES
from tatparya.tasks.translit import reader
from tatparya.text import iso
from tatparya.text.words import Words

LONGEST = 40
_EVERYDAY = regex.compile(f"[a-z]{{1,{LONGEST}}}")
_TELLING = regex.compile(iso.TELLING)


def to_native(words: np.ndarray, is_iso: np.ndarray, language: str) -> list[str]:
    """Each word in the script of a language, or as it is if it cannot be read."""
    in_iso = {word: _from_iso(word, language) for word in set(words[is_iso])}
    others = _read(list(set(words[~is_iso])), language)
    return [
        (in_iso if marked else others)[word] for word, marked in zip(words, is_iso, strict=True)
    ]


def _read(words: list[str], language: str) -> dict[str, str]:
    keys = Words.of([words]).keys
    everyday = list(filter(_EVERYDAY.fullmatch, keys))
    read = reader.shipped(language).read(everyday) if everyday else {}
    return {
        word: _from_iso(word, language) if _TELLING.search(key) else read.get(key, word)
        for word, key in zip(words, keys, strict=True)
    }


def _from_iso(word: str, language: str) -> str:
    composed = unicodedata.normalize("NFC", word)
    return iso.WORD.sub(lambda letters: iso.from_iso(letters[0], LANGUAGES[language]), composed)

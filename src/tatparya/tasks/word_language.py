"""Each word's language: by its script, or for a Latin word by a network that reads its sentence."""

import re
from functools import cache
from unicodedata import normalize

import numpy as np

from tatparya.models.algebra import softmax
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.window import Window
from tatparya.models.word_features import word_features
from tatparya.text import iso, token_pattern
from tatparya.text.characters import Classes
from tatparya.text.lists import FORMS
from tatparya.text.words import Words

KIND = "word language"
LABELS = np.array([*FORMS, "und"], object)
HI, KN, EN, HI_LATN, KN_LATN, UND = range(6)  # the network's labels are the three from EN
# The bits of `traits`: letters that a spelling has, and then what it is as a whole.
_LATIN, _DEVANAGARI, _KANNADA, LETTER, ISO, ADDRESS, NUMERAL = (1 << bit for bit in range(7))
_LETTERS = r"\p{Latin}", "[ऄ-हॐ\u0958-\u0961\u0972]", "[ಅ-ಹೞೠೡ]", r"\pL", iso.TELLING
_CLASSES = Classes(*_LETTERS, "[.:@]", "[^IVX]", "[^ivx]")
_SCRIPT_OF = np.array([UND, EN, HI, HI, *[KN] * 4])
_ADDRESS = re.compile(rf"{token_pattern.ADDRESS}|@\w", re.IGNORECASE)
_ACCENTS = re.compile("[\u0300-\u036f]")
_ISO_SHARE = 0.4


@cache
def _network() -> Window:
    return Window.from_arrays(Model.load(SHIPPED / "word-language", KIND).arrays)


def _traits(words: Words) -> np.ndarray:
    found = words.joined.having(_CLASSES)
    for at in (found & ADDRESS).nonzero()[0].tolist():
        if not _ADDRESS.match(words.spellings[at]):
            found[at] ^= ADDRESS
    # A Roman numeral lies outside just one of its two alphabets.
    return found & (NUMERAL - 1) | (found ^ found >> 1) & NUMERAL


def traits(words: Words) -> np.ndarray:
    """For each spelling, the bits of its traits. An address is a link, e-mail or handle."""
    return words.shared(_traits)


def having(words: Words, trait: int) -> np.ndarray:
    """For each word: has it one of these `traits`?"""
    return (traits(words) & trait > 0).take(words.ids)


def by_script(words: Words) -> np.ndarray:
    """For each spelling: HI, KN, EN for any Latin word, or UND."""
    found = traits(words)
    return np.where(
        found & ADDRESS, UND, _SCRIPT_OF.take(found & (_LATIN | _DEVANAGARI | _KANNADA))
    )


def iso_sentences(words: Words) -> np.ndarray:
    """For each sentence: do so many of its Latin words have ISO 15919's marks that all are ISO?"""
    marked = words.count(having(words, ISO))
    if not marked.any():
        return marked > 0
    return (marked > 0) & (marked >= _ISO_SHARE * words.count(by_script(words)[words.ids] == EN))


def word_forms(words: Words, language: str | None = None) -> np.ndarray:
    """Each word's place in `LABELS`. `language` rules out the other Indic language, or both."""
    forms = by_script(words)[words.ids]
    latin = forms == EN
    if (numerals := having(words, NUMERAL)).any():
        among_native = (words.count(latin & ~numerals) == 0) & (words.count(forms < EN) > 0)
        numerals &= among_native[words.sentence_ids]
        forms[numerals], latin[numerals] = UND, False
    if language == "en" or not latin.any():
        return forms
    sentences = words.count(latin) > 0
    inside = sentences[words.sentence_ids]
    forms[latin] = _latin_forms(words.select(sentences), latin[inside], language)
    return forms


def _latin_forms(words: Words, latin: np.ndarray, language: str | None) -> np.ndarray:
    accented = {
        at: bare
        for at, word in enumerate(words.spellings)
        if not word.isascii() and (bare := _ACCENTS.sub("", normalize("NFD", word))) != word
    }
    features = word_features(words)
    if accented:
        unmarked = Words([*accented.values()], words.ids[:0], words.lengths[:0])
        features[list(accented)] = word_features(unmarked)
    scores = np.concatenate(list(_network().blocks(features, words.ids, words.lengths)))
    english, hindi, kannada = softmax(scores).T
    # A sentence mixes English with one Indic language.
    if language:
        is_kannada = np.full(len(words.lengths), language.startswith("kn"))
    else:
        is_kannada = words.count((kannada - hindi) * latin) > 0
    indic = (english < 0.5) | iso_sentences(words)[words.sentence_ids]
    return np.where(indic, HI_LATN + is_kannada[words.sentence_ids], EN)[latin]

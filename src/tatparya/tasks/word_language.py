"""Each word's language: by its script, or for a Latin word by a network that reads its sentence."""

import re
from functools import cache, lru_cache
from unicodedata import normalize

import numpy as np
import regex

from tatparya import lang
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.window import Window
from tatparya.models.word_features import word_features
from tatparya.text import iso, token_pattern
from tatparya.text.words import Words

KIND = "word language"
LABELS = np.array([*lang.FORMS, lang.UNDETERMINED], object)
NUMBER_OF = {label: number for number, label in enumerate(LABELS)}
EN, UND = NUMBER_OF["en"], NUMBER_OF[lang.UNDETERMINED]
# A spelling's traits: it has a letter, or one of ISO 15919's; it is a link, e-mail address or
# handle; it is a Roman numeral.
LETTER, ISO, ADDRESS, NUMERAL = 1, 2, 4, 8
_ISO_LETTER = regex.compile(iso.TELLING)
_ADDRESS = re.compile(rf"{token_pattern.ADDRESS}|@\w", re.IGNORECASE)
_NUMERAL = re.compile("[IVX]+|[ivx]+")
_LETTERS = [
    (re.compile(f"[{script.letters}]"), NUMBER_OF[lang.LANGUAGE_OF_SCRIPT[script].code])
    for script in reversed(lang.SCRIPTS)
]
_ACCENTS = re.compile("[\u0300-\u036f]")
_ISO_SHARE = 0.4
_WITHOUT_TAGGER = 0.3  # the weight of such a language, so that a word in doubt can be tagged
_REMEMBERED, _LONGEST = 2**16, 300


@cache
def _network() -> tuple[Window, list[str]]:
    """The network, and its labels: English, and then the romanised forms."""
    model = Model.load(SHIPPED / "word-language", KIND)
    return Window.from_arrays(model.arrays), model.settings["labels"]


@lru_cache(_REMEMBERED)
def _described(word: str) -> tuple[int, int]:
    """A spelling's traits, and the language of its script."""
    found = LETTER * any(map(str.isalpha, word))
    if not word.isascii() and _ISO_LETTER.search(word):
        found |= ISO
    if _NUMERAL.fullmatch(word):
        found |= NUMERAL
    if ("." in word or ":" in word or "@" in word) and _ADDRESS.match(word):
        return found | ADDRESS, UND
    for letters, language in _LETTERS:
        if letters.search(word):
            return found, language
    return found, UND


def _descriptions(words: Words) -> np.ndarray:
    found = [_described(word[:_LONGEST]) for word in words.spellings]
    return np.array(found, np.int64).reshape(-1, 2)


def traits(words: Words) -> np.ndarray:
    """For each spelling, the bits of its traits."""
    return words.shared(_descriptions)[:, 0]


def having(words: Words, trait: int) -> np.ndarray:
    """For each word: has it one of these `traits`?"""
    return (traits(words) & trait > 0).take(words.ids)


def by_script(words: Words) -> np.ndarray:
    """For each spelling, the place in `LABELS` of its script's language: EN for any Latin word."""
    return words.shared(_descriptions)[:, 1]


def iso_sentences(words: Words) -> np.ndarray:
    """For each sentence: do so many of its Latin words have ISO 15919's marks that all are ISO?"""
    marked = words.count(having(words, ISO))
    if not marked.any():
        return marked > 0
    return (marked > 0) & (marked >= _ISO_SHARE * words.count(by_script(words)[words.ids] == EN))


def word_forms(words: Words, language: str | None = None) -> np.ndarray:
    """Each word's place in `LABELS`. `language` rules out the other romanised forms."""
    forms = by_script(words)[words.ids]
    latin = forms == EN
    if (numerals := having(words, NUMERAL)).any():
        among_native = (words.count(latin & ~numerals) == 0) & (
            words.count(~latin & (forms != UND)) > 0
        )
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
    network, labels = _network()
    scores = network.probabilities(features, words.ids, words.lengths)
    # A sentence mixes English with one other language.
    if language:
        romanised = NUMBER_OF.get(lang.LANGUAGE_OF_FORM[language].romanised, EN)
        others = np.full(len(words.lengths), romanised)
    else:
        totals = [words.count(column * latin) for column in scores.T[1:]]
        for at, label in enumerate(labels[1:]):
            if not lang.ROMANISED[label].foreign_tag:
                totals[at] *= _WITHOUT_TAGGER
        others = np.array([NUMBER_OF[label] for label in labels[1:]])[np.argmax(totals, axis=0)]
    is_other = (scores[:, 0] < 0.5) | iso_sentences(words)[words.sentence_ids]
    return np.where(is_other, others[words.sentence_ids], EN)[latin]

"""Each word's language: by its script, or for a Latin word by a network that reads its sentence."""

from functools import cache

import numpy as np

from tatparya.models.algebra import softmax
from tatparya.models.folder import SHIPPED, Model
from tatparya.models.window import Window
from tatparya.models.word_features import word_features
from tatparya.text import iso
from tatparya.text.lists import FORMS
from tatparya.text.words import Words

KIND = "word language"
LABELS = np.array([*FORMS, "und"], object)
HI, KN, EN, HI_LATN, KN_LATN, UND = range(6)  # the network's labels are the three from EN
ADDRESS = (
    r"^(?:(?i:https?://|www\.)|@\w|[\w.%+-]+@[\w-]+\.)|\.(?:com|org|(?:co|gov|nic|ac)\.in)(?:/|$)"
)
NUMERAL = "^(?:[IVX]+|[ivx]+)$"
_ISO_SHARE = 0.4


@cache
def _network() -> Window:
    return Window.from_arrays(Model.load(SHIPPED / "word-language", KIND).arrays)


def by_script(words: Words) -> np.ndarray:
    """For each spelling: HI, KN, EN for any Latin word, or UND."""
    scripts = [ADDRESS, "[ಅ-ಹೞೠೡ]", "[ऄ-हॐ\u0958-\u0961\u0972]", r"\p{Latin}"]
    return np.select(list(map(words.matches, scripts)), [UND, KN, HI, EN], UND)


def iso_sentences(words: Words) -> np.ndarray:
    """For each sentence: do so many of its Latin words have ISO 15919's marks that all are ISO?"""
    marked = words.count(words.matches(iso.TELLING)[words.ids])
    if not marked.any():
        return marked > 0
    return (marked > 0) & (marked >= _ISO_SHARE * words.count(by_script(words)[words.ids] == EN))


def word_forms(words: Words, language: str | None = None) -> np.ndarray:
    """Each word's place in `LABELS`. `language` rules out the other Indic language, or both."""
    forms = by_script(words)[words.ids]
    latin = forms == EN
    numerals = words.matches(NUMERAL)[words.ids]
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
    bare = words.column.str.normalize("NFD").str.replace_all("[\u0300-\u036f]", "")
    features = word_features(Words(bare.to_list(), words.ids, words.lengths))
    scores = np.concatenate(list(_network().blocks(features, words.ids, words.lengths)))
    english, hindi, kannada = softmax(scores).T
    # A sentence mixes English with one Indic language.
    if language:
        is_kannada = np.full(len(words.lengths), language.startswith("kn"))
    else:
        is_kannada = words.count((kannada - hindi) * latin) > 0
    indic = (english < 0.5) | iso_sentences(words)[words.sentence_ids]
    return np.where(indic, HI_LATN + is_kannada[words.sentence_ids], EN)[latin]

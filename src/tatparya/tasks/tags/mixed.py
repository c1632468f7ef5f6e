"""Sentences in any mix of forms: each word goes to the tagger of its language."""

from collections.abc import Mapping

import numpy as np
import regex

from tatparya import lang
from tatparya.tasks.language import form_numbers
from tatparya.tasks.tags.tagger import Tagger, shipped
from tatparya.tasks.translit.latin import to_native
from tatparya.tasks.word_language import (
    ADDRESS,
    LABELS,
    NUMBER_OF,
    NUMERAL,
    UND,
    iso_sentences,
    traits,
)
from tatparya.text.characters import Classes
from tatparya.text.tokens import Batch
from tatparya.text.words import Words

_FEWEST_TO_JUDGE, _FEWEST_TO_REFUSE = 6, 3
_TAGGED = [language for language in lang.LANGUAGES.values() if language.foreign_tag]
LANGUAGES = tuple(language.code for language in _TAGGED)
_NO_TAGGER = len(LANGUAGES)
_PLACES = {language: at for at, language in enumerate(_TAGGED)}
FORMS = tuple(form for form, language in lang.LANGUAGE_OF_FORM.items() if language in _PLACES)
_OF_FORM = np.array(
    [_PLACES[lang.LANGUAGE_OF_FORM[f]] if f in FORMS else _NO_TAGGER for f in LABELS]
)
_IS_ROMANISED = np.array([form in lang.ROMANISED for form in LABELS])
# For a guest in a script, the form that its words are first taken to be in.
_HOSTS = np.full(len(LABELS), -1)
for _guest in lang.GUESTS:
    _HOSTS[NUMBER_OF[_guest.code]] = NUMBER_OF[lang.LANGUAGE_OF_SCRIPT[_guest.script].code]
# English words are common in Indic text, and the reverse is rare.
_VOTES = [0.99 if language is lang.ENGLISH else 2 for language in _TAGGED]
_FOREIGN = np.array([language.foreign_tag for language in _TAGGED], object)
# Tokens of none of the languages that the corpora hardly have.
_SYMBOL = regex.compile(r"[\p{Extended_Pictographic}\p{Regional_Indicator}]|[:;]-?[()]\Z")
_LETTER = Classes(r"\pL")


def annotate(
    words: Words,
    forms: np.ndarray,
    language: str | None,
    method: str | None,
    taggers: Mapping[str, Tagger],
) -> np.ndarray:
    """Three rows: each word's Universal tag, corpus tag and lemma.

    `taggers` stand in for the shipped ones of their languages.
    """
    own = _OF_FORM[forms]
    hosts = _hosts(words, own, language)[words.sentence_ids]
    readers = np.where(own == _NO_TAGGER, hosts, own)
    found = np.empty((3, len(forms)), object)
    romanised = _IS_ROMANISED[forms] & (own != _NO_TAGGER)
    for number in np.bincount(readers).nonzero()[0].tolist():
        mine = readers == number
        sentences = words.count(mine) > 0
        inside = sentences[words.sentence_ids]
        name = LANGUAGES[number]
        native = _in_native_script(words.select(sentences), (mine & romanised)[inside], name)
        annotated = (taggers.get(name) or shipped(name)).annotate(native, method)
        if mine.all():
            found = annotated
        else:
            found[:, mine] = annotated[:, mine[inside]]
    foreign = (readers != hosts).nonzero()[0]
    found[1, foreign] = _FOREIGN[hosts[foreign]]
    _settle_by_kind(words, forms, found)
    return found


def by_sentence(words: Words, forms: np.ndarray, sentences: Batch) -> np.ndarray:
    """The words' `forms`, as far as the language of each of the `sentences` tells them better."""
    is_word = (_LETTER(words.joined.initials()) > 0).take(words.ids)
    sizes, own = words.count(is_word), sentences.shared(form_numbers)
    other = (own == UND) & (sizes >= _FEWEST_TO_JUDGE)
    own = own[words.sentence_ids]
    rivals = _IS_ROMANISED[own] & _IS_ROMANISED[forms] | (_HOSTS[own] == forms)
    # In doubt a word stays in a language that has a tagger.
    sure = (sizes >= _FEWEST_TO_REFUSE)[words.sentence_ids] | ~has_no_tagger(own)
    forms = np.where(rivals & sure, own, forms)
    return np.where(other[words.sentence_ids] & is_word, UND, forms)


def has_no_tagger(forms: np.ndarray) -> np.ndarray:
    return _OF_FORM[forms] == _NO_TAGGER


def untagged(forms: np.ndarray) -> list[str]:
    """The names of the languages among these forms that have no tagger."""
    found = np.unique(forms[has_no_tagger(forms) & (forms != UND)])
    return sorted({lang.LANGUAGE_OF_FORM[form].name for form in LABELS[found]})


def _in_native_script(words: Words, romanised: np.ndarray, language: str) -> Words:
    if not romanised.any():
        return words
    is_iso = iso_sentences(words)[words.sentence_ids][romanised]
    return words.replace(romanised, to_native(words.typed()[romanised], is_iso, language))


def _hosts(words: Words, own: np.ndarray, language: str | None) -> np.ndarray:
    """Each sentence's main language, whose corpus tags it gets."""
    if language:
        return np.full(len(words.lengths), _OF_FORM[NUMBER_OF[language]])
    votes = np.column_stack([words.count(own == at) * vote for at, vote in enumerate(_VOTES)])
    return np.where(votes.any(axis=1), votes.argmax(axis=1), LANGUAGES.index("en"))


def _settle_by_kind(words: Words, forms: np.ndarray, found: np.ndarray) -> None:
    places = has_no_tagger(forms).nonzero()[0]
    ids, known = words.ids[places].tolist(), traits(words)
    kinds = {at: _kind(words.spellings[at], known[at]) for at in set(ids)}
    for place, at in zip(places.tolist(), ids, strict=True):
        if pos := kinds[at]:
            xpos = found[1, place] if found[0, place] == pos else ""
            found[:, place] = pos, xpos, words.spellings[at]


def _kind(word: str, known: int) -> str | None:
    if known & ADDRESS:
        return "PROPN"
    if _SYMBOL.match(word):
        return "SYM"
    return "X" if word[:1].isalpha() and not known & NUMERAL else None

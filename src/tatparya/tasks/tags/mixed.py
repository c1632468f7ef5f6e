"""Sentences in any mix of the five forms: each word goes to the tagger of its language."""

import numpy as np

from tatparya.tasks.language import UNDETERMINED, identify
from tatparya.tasks.tags.tagger import shipped
from tatparya.tasks.translit.latin import to_native
from tatparya.tasks.word_language import ADDRESS, HI_LATN, NUMERAL, UND, iso_sentences
from tatparya.text.tokens import Batch
from tatparya.text.words import Words

_FEWEST_TO_JUDGE = 6
LANGUAGES = ("hi", "kn", "en")
_OF_FORM = np.array([0, 1, 2, 0, 1, -1])
# English words are common in Indic text, and the reverse is rare.
_VOTES = np.array([2, 2, 0.99])
# What each corpus calls a word of another language.
_FOREIGN = np.array(["UNK", "RD_RDF", "FW"], object)
# Tokens of none of the languages that the corpora hardly have. The first kind that fits decides.
_BY_KIND = {
    ADDRESS: "PROPN",
    r"^[\p{Extended_Pictographic}\p{Regional_Indicator}]|^[:;]-?[()]$": "SYM",
    r"^\pL": "X",
}


def annotate(
    words: Words, forms: np.ndarray, language: str | None, method: str | None
) -> np.ndarray:
    """Three rows: each word's Universal tag, corpus tag and lemma."""
    own = _OF_FORM[forms]
    hosts = _hosts(words, own, language)[words.sentence_ids]
    readers = np.where(forms == UND, hosts, own)
    found = np.empty((3, len(forms)), object)
    for number in np.unique(readers).tolist():
        mine = readers == number
        sentences = words.count(mine) > 0
        inside = sentences[words.sentence_ids]
        romanised = (mine & (forms >= HI_LATN) & (forms != UND))[inside]
        native = _in_native_script(words.select(sentences), romanised, LANGUAGES[number])
        annotated = shipped(LANGUAGES[number]).annotate(native, method)
        found[:, mine] = annotated[:, mine[inside]]
    found[1, readers != hosts] = _FOREIGN[hosts[readers != hosts]]
    _settle_by_kind(words, forms, found)
    return found


def in_other_language(words: Words) -> np.ndarray:
    """For each word: is it in a sentence of some length that is in none of the three languages?"""
    is_word = words.matches(r"^\pL")[words.ids]
    pieces = np.split(np.array(words.spellings, object)[words.ids], words.lengths.cumsum()[:-1])
    named = identify(Batch([" ".join(piece.tolist()) for piece in pieces]))
    other = (named == UNDETERMINED) & (words.count(is_word) >= _FEWEST_TO_JUDGE)
    return other[words.sentence_ids] & is_word


def _in_native_script(words: Words, romanised: np.ndarray, language: str) -> Words:
    if not romanised.any():
        return words
    flat = np.array(words.spellings, object)[words.ids]
    flat[romanised] = to_native(
        flat[romanised], iso_sentences(words)[words.sentence_ids][romanised], language
    )
    return Words.of_flat(flat.tolist(), words.lengths)


def _hosts(words: Words, own: np.ndarray, language: str | None) -> np.ndarray:
    """Each sentence's main language, whose corpus tags it gets."""
    votes = np.stack([words.count(own == number) for number in range(3)], axis=1) * _VOTES
    if language:
        return np.full(len(votes), LANGUAGES.index(language[:2]))
    return np.where(votes.any(axis=1), votes.argmax(axis=1), LANGUAGES.index("en"))


def _settle_by_kind(words: Words, forms: np.ndarray, found: np.ndarray) -> None:
    kinds = np.select([words.matches(pattern) for pattern in _BY_KIND], range(len(_BY_KIND)), -1)
    kinds = np.where((forms == UND) & ~words.matches(NUMERAL)[words.ids], kinds[words.ids], -1)
    for kind, pos in enumerate(_BY_KIND.values()):
        places = np.flatnonzero(kinds == kind)
        found[1, places[found[0, places] != pos]] = ""
        found[0, places] = pos
        found[2, places] = [words.spellings[number] for number in words.ids[places]]

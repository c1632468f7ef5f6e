"""Nouns without their case and plural endings. A doubtful word is left as it is."""

from collections.abc import Container
from functools import cache

import regex

from tatparya import lang
from tatparya.lang import Language
from tatparya.text.stems import Root, roots

_SHORTEST_KNOWN, _SHORTEST_UNKNOWN = 3, 4  # code points of a noun, unless two are both letters


def readings(word: str, language: Language) -> list[Root]:
    """Each noun that the word could be a case or plural of, longest ending first."""
    found = [
        root
        for root in roots(word, language, "noun")
        if root.is_case
        and root.ending
        and (len(root.word) >= _SHORTEST_KNOWN or root.word.isalpha())
    ]
    return sorted(found, key=lambda root: -len(root.ending))


@cache
def _pattern(name: str, language: Language) -> regex.Pattern:
    return regex.compile(lang.expanded(f"<{name}>", language))


def is_sure(ending: str, language: Language) -> bool:
    """Is this an ending that no noun has by itself?"""
    return bool(_pattern("sure_ending", language).match(ending))


def is_ending(word: str, language: Language) -> bool:
    """Is the whole word a case ending?"""
    match = _pattern("detached_ending", language).fullmatch(word)
    return match is not None and match.lastgroup != "other"


def split(word: str, language: Language, nouns: Container[str]) -> tuple[str, str]:
    """The noun that a folded word is a form of, given the known `nouns`, and its ending."""
    if word in nouns:
        return word, ""
    options = readings(word, language)
    for root in options:
        if root.word in nouns:
            return root.word, root.ending
    for root in options:
        if len(root.word) >= _SHORTEST_UNKNOWN and is_sure(root.ending, language):
            return root.word, root.ending
    return word, ""

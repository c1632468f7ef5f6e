"""What a word is a form of, by the rules of its language's pack.

A stem is only a key that a word's forms share. A root is a word as a dictionary would list it.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

import regex
import Stemmer

from tatparya import lang
from tatparya.lang import Language

_LONGEST_STEMMED, _LONGEST_INFLECTED = 60, 40


class Root(NamedTuple):
    """`ending` is what the word has in place of the root's end."""

    word: str
    ending: str
    parts: frozenset[str]  # the parts of speech that take this ending
    is_case: bool  # for a noun: the ending is a case or a plural, and no verb or other word


def stems(keys: Iterable[str], language: Language | None = None) -> list[str]:
    """The stem of each folded word, in `language` or else in the language of its script."""
    stemmers = {each: _stemmer(each) for each in lang.LANGUAGES.values()}
    return [stemmers[language or lang.language_of_letter(key[-1:])](key) for key in keys]


def _stemmer(language: Language) -> Callable[[str], str]:
    if language.snowball:
        return Stemmer.Stemmer(language.snowball, 0).stemWord  # Threads cannot share one.
    return partial(_stripped, language)


@cache
def _endings(language: Language) -> list[tuple[regex.Pattern, str]]:
    steps = ([step, ""] if isinstance(step, str) else step for step in language.stemmer)
    return [(regex.compile(f"(?:{lang.expanded(old, language)})$"), new) for old, new in steps]


def _stripped(language: Language, word: str) -> str:
    if len(word) <= _LONGEST_STEMMED:
        for ending, replacement in _endings(language):
            word = ending.sub(replacement, word, count=1)
    return word


@cache
def _inflections(language: Language) -> list[tuple[regex.Pattern, str, re.Pattern, frozenset]]:
    """For each rule: how a root ends, what is `cut` off it, the `endings` added, and its `parts`.

    A group named `other` in the endings holds those that are no case.
    """
    return [
        (
            regex.compile(f"{lang.expanded(rule['entry'], language)}$"),
            rule.get("cut", ""),
            _at_end(lang.expanded(rule["endings"], language)),
            frozenset(rule["parts"].split()),
        )
        for rule in language.inflections
    ]


def _at_end(endings: str) -> re.Pattern:
    """`re` searches these three times as fast as `regex`, but no two groups may have one name."""
    numbered = re.sub("<other>", lambda group: f"<other{group.start()}>", endings)
    return re.compile(f"(?:{numbered})$")


def roots(word: str, language: Language, part: str | None = None) -> Iterator[Root]:
    """Each word that a folded word could be a regular form of, as one part of speech or any."""
    if len(word) > _LONGEST_INFLECTED:
        return
    for root_end, cut, endings, parts in _inflections(language):
        if part and part not in parts:
            continue
        start = 0
        while start <= len(word) and (ending := endings.search(word, start)):
            start = ending.start() + 1
            root = word[: ending.start()] + cut
            if len(root) > 1 and root_end.search(root):
                yield Root(root, ending[0], parts, ending.lastgroup is None)

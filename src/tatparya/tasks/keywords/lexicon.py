"""What is known of a word apart from its context."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache, partial

import numpy as np

from tatparya import lang
from tatparya.lang import Language, negators, word_list
from tatparya.models.folder import SHIPPED, Model, unpack_words
from tatparya.models.hashes import Strings, Table
from tatparya.models.memo import Memo
from tatparya.tasks.keywords.nouns import is_ending, split
from tatparya.text.stems import stems

KIND = "keyword-words"
(
    CONTENT,  # it may stand in a phrase
    ROMANISED,  # it may not, if the text shows signs of a romanised language
    ENGLISH,  # an English stop word
    NATIVE,  # such a sign: a romanised stop word or verb that is not also English
    VAGUE,  # it is no keyword by itself
    CLOSES,  # it has a case ending, which stands last in a phrase
    MODIFIES,  # it cannot end a phrase
    INFLECTED,  # it has a case or plural ending
    POSSESSIVE,
    LIGHT_VERB,
    LETTER,  # a Latin letter, which is an initial if it is a capital
    INITIAL,
    HYPHEN,
    DOT,
    NUMBER,
) = (1 << bit for bit in range(15))
FACTS = np.dtype([("stem", "u4"), ("flags", "u2"), ("commonness", "u1")], align=True)
_ROOM, _WORDS_AT_ONCE = 300_000, 50_000
_LONGEST_WORD = 40
_VARYING = re.compile("|".join(x.patterns.get("varying", "(?!)") for x in lang.LANGUAGES.values()))
_NUMERAL = re.compile(r"\d[\d.,:/]*(?:st|nd|rd|th|s|am|pm|rs|[^\x00-\x7f]+)|rs\d+")


def _skipped(*forms: str) -> frozenset[str]:
    names = ("stop", "fillers", "numbers", "never_keywords")
    return negators(*forms).union(*(word_list(name, *forms) for name in names))


@cache
def _endings(form: str, *names: str) -> tuple[str, ...]:
    return tuple(ending for name in names for ending in word_list(name, form))


class Lexicon:
    def __init__(self, model: Model) -> None:
        self.commonness = Table(model.arrays["stems"], model.arrays["commonness"])
        self._nouns = frozenset(unpack_words(model.arrays["nouns"]))
        self._remembered = Memo(self._records, _ROOM)
        self._never = _skipped(*lang.LANGUAGES)
        romanised, english = _skipped(*lang.ROMANISED), word_list("stop", "en")
        abbreviations = ("abbreviations", "final_abbreviations", "number_abbreviations")
        self._listed: dict[str, int] = {}
        for flag, words in {
            ROMANISED: romanised | word_list("also_english"),
            NATIVE: romanised - word_list("also_english") - english,
            NUMBER: word_list("numbers", *lang.LANGUAGES),
            ENGLISH: english,
            VAGUE: word_list("vague").union(*map(word_list, abbreviations)),
            LIGHT_VERB: word_list("light_verbs"),
            LETTER: frozenset("abcdefghjklmnopqrstuvwxyz"),
            INITIAL: word_list("initials") | word_list("word_initials"),
            HYPHEN: frozenset("-‐"),
            DOT: frozenset("."),
        }.items():
            self._listed |= {word: self._listed.get(word, 0) | flag for word in words}
        self._romanised_verbs = tuple(word_list("predicate_endings", *lang.ROMANISED))
        self._split = lru_cache(_WORDS_AT_ONCE)(partial(split, nouns=self._nouns))

    def base(self, key: str) -> str:
        """A folded word without its case and plural endings, or its English possessive."""
        language = lang.language_of_letter(key[-1:])
        return self._split(key, language)[0] if language.agglutinative else key.removesuffix("'s")

    def bare(self, typed: str, key: str) -> str:
        """The base of a word, in the letters that were typed where it is a part of them."""
        base = self.base(key)
        return typed[: len(base)] if typed.lower().startswith(base) else base

    def stem_hashes(self, keys: Sequence[str]) -> np.ndarray:
        plain = (key if key.isascii() else _VARYING.sub("", self.base(key)) or key for key in keys)
        return Strings(stems(plain)).whole()

    def facts(self, keys: list[str]) -> np.ndarray:
        """A record of `FACTS` for each folded token."""
        keys = [key[: _LONGEST_WORD + 1] for key in keys]  # A long link is not worth remembering.
        return np.frombuffer(b"".join(map(self._remembered(keys).__getitem__, keys)), FACTS)

    def _records(self, keys: list[str]) -> list[bytes]:
        found = np.zeros(len(keys), FACTS)
        found["stem"] = self.stem_hashes(keys)
        found["flags"] = [self._flags(key) for key in keys]
        found["commonness"] = self.commonness.get(found["stem"])
        return found.view(f"V{FACTS.itemsize}").tolist()

    def _flags(self, key: str) -> int:
        flags = self._listed.get(key, 0) | NUMBER * key.isdigit()
        if not 1 < len(key) <= _LONGEST_WORD or key in self._never or _NUMERAL.fullmatch(key):
            return flags
        if (language := lang.language_of_letter(key[-1])).agglutinative:
            return flags | self._inflected_flags(key, language)
        if key.endswith(self._romanised_verbs) and key not in word_list("false_verbs"):
            flags |= ROMANISED | NATIVE
        return flags | CONTENT | POSSESSIVE * key.endswith("'s")

    def _inflected_flags(self, key: str, language: Language) -> int:
        code = language.code
        if is_ending(key, language):
            return 0
        if key in self._nouns or key in word_list("false_verbs"):
            return CONTENT
        noun, ending = self._split(key, language)
        if noun not in self._nouns:
            verbs = _endings(code, "verb_endings", "predicate_endings", "negative_endings")
            if key.endswith(verbs) or any(gerund in key for gerund in word_list("gerunds", code)):
                return 0
            if key.endswith(_endings(code, "modifier_endings")):
                return CONTENT | MODIFIES
        if not ending:
            return CONTENT | CLOSES * key.endswith(_endings(code, "phrase_endings"))
        if noun in self._never:
            return 0
        closes = ending not in word_list("genitives", code)
        return CONTENT | INFLECTED | CLOSES * closes | self._listed.get(noun, 0) & VAGUE


@cache
def lexicon() -> Lexicon:
    return Lexicon(Model.load(SHIPPED / KIND, KIND))

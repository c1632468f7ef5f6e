"""What is known of a word apart from its context."""

import re
from collections.abc import Sequence
from functools import cache

import numpy as np

from tatparya.models.folder import SHIPPED, Model, unpack_words
from tatparya.models.hashes import Strings, Table
from tatparya.models.memo import Memo
from tatparya.tasks.keywords.lists import own_list
from tatparya.tasks.keywords.nouns import endings, split
from tatparya.text.lists import negators, word_list
from tatparya.text.stems import stems

KIND = "keyword-words"
(
    CONTENT,  # it may stand in a phrase
    ROMANISED,  # it may not, if the text shows signs of Hindi or Kannada
    ENGLISH,  # an English stop word
    NATIVE,  # such a sign: a romanised stop word or verb that is not also English
    VAGUE,  # it is no keyword by itself
    CLOSES,  # it has a Kannada case ending, which stands last in a phrase
    MODIFIES,  # it cannot end a phrase
    INFLECTED,  # it has a Kannada noun ending
    POSSESSIVE,
    LIGHT_VERB,
    LETTER,  # a Latin letter, which is an initial if it is a capital
    INITIAL,
    HYPHEN,
    DOT,
    NUMBER,
) = (1 << bit for bit in range(15))
FACTS = np.dtype([("stem", "u4"), ("flags", "u2"), ("commonness", "u1")], align=True)
_ROOM = 300_000
_LONGEST_WORD = 40
_GERUND = "ುವುದ"
# People write a word with and without a nukta, or an English plural in their own script.
_VARYING = re.compile("़|(?<=...)(?:्स|್ಸ್)$")
_NUMERAL = re.compile(r"\d[\d.,:/]*(?:st|nd|rd|th|s|am|pm|rs|[^\x00-\x7f]+)|rs\d+")


def _skipped(*forms: str) -> frozenset[str]:
    return negators(*forms).union(*(word_list(n, *forms) for n in ("stop", "fillers", "numbers")))


def is_kannada(word: str) -> bool:
    return "\u0c80" <= word[-1] <= "\u0cff"


class Lexicon:
    def __init__(self, model: Model) -> None:
        self.commonness = Table(model.arrays["stems"], model.arrays["commonness"])
        self._nouns = frozenset(unpack_words(model.arrays["nouns"]))
        self._remembered = Memo(self._records, _ROOM)
        self._never = _skipped("en", "hi", "kn") | own_list("never") | endings().keys()
        romanised = _skipped("hi-Latn", "kn-Latn") | own_list("romanised")
        self._listed: dict[str, int] = {}
        for flag, words in {
            ROMANISED: romanised | own_list("ambiguous"),
            NATIVE: romanised - own_list("ambiguous") - word_list("stop", "en"),
            NUMBER: word_list("numbers", "en", "hi", "kn"),
            ENGLISH: word_list("stop", "en"),
            VAGUE: own_list("vague")
            | word_list("abbreviations")
            | word_list("final_abbreviations"),
            LIGHT_VERB: own_list("light_verbs"),
            LETTER: frozenset("abcdefghjklmnopqrstuvwxyz"),
            INITIAL: word_list("initials") | word_list("word_initials"),
            HYPHEN: frozenset("-‐"),
            DOT: frozenset("."),
        }.items():
            self._listed |= {word: self._listed.get(word, 0) | flag for word in words}
        predicates = ("verb_endings", "predicate_endings", "negative_endings")
        self._verb_endings = tuple(
            own_list("verb_endings").union(*(word_list(n, "kn") for n in predicates))
        )
        self._romanised_endings = tuple(own_list("romanised_verb_endings"))
        self._modifier_endings = tuple(own_list("modifier_endings"))
        self._case_endings = tuple(word_list("phrase_endings", "kn"))

    def base(self, key: str) -> str:
        """A folded word without its Kannada noun endings or its English possessive."""
        return split(key, self._nouns)[0] if is_kannada(key) else key.removesuffix("'s")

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
        if is_kannada(key):
            return flags | self._kannada_flags(key)
        if key.endswith(self._romanised_endings) and key not in own_list("false_verbs"):
            flags |= ROMANISED | NATIVE
        return flags | CONTENT | POSSESSIVE * key.endswith("'s")

    def _kannada_flags(self, key: str) -> int:
        if key in self._nouns or key in word_list("false_verbs"):
            return CONTENT
        noun, ending = split(key, self._nouns)
        if noun not in self._nouns:
            if _GERUND in key or key.endswith(self._verb_endings):
                return 0
            if key.endswith(self._modifier_endings):
                return CONTENT | MODIFIES
        if not ending:
            return CONTENT | CLOSES * key.endswith(self._case_endings)
        if noun in self._never:
            return 0
        closes = ending.removeprefix("ವ") not in own_list("genitive")
        return CONTENT | INFLECTED | CLOSES * closes | self._listed.get(noun, 0) & VAGUE


@cache
def lexicon() -> Lexicon:
    return Lexicon(Model.load(SHIPPED / KIND, KIND))

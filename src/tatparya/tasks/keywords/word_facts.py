"""What is known of a word apart from its context: its stem, its endings and how common it is."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from functools import cache, lru_cache, partial

import numpy as np
import regex

from tatparya import lang
from tatparya.lang import Language, negators, word_list
from tatparya.models.folder import SHIPPED, Model, unpack_words
from tatparya.models.hashes import Strings
from tatparya.models.memo import Memo
from tatparya.tasks.language import guest_words
from tatparya.text.stems import Root, roots, stems
from tatparya.text.tokens import Batch

_SHORTEST_KNOWN, _SHORTEST_UNKNOWN = 3, 4  # code points of a noun, unless two are both letters
KIND = "keyword-words"
_TRAITS = (
    "content",  # it may stand in a phrase
    "romanised",  # it may not, if the text shows signs of a romanised language
    "romanised_sign",  # a romanised stop word or verb that is not also English
    "english_sign",  # an English stop word
    "vague",  # it is no keyword by itself
    "closes",  # it has a case ending, which stands last in a phrase
    "modifies",  # it cannot end a phrase
    "inflected",  # it has a case or plural ending
    "possessive",
    "light_verb",
    "letter",  # a Latin letter, which is an initial if it is a capital
    "initial",
    "hyphen",
    "dot",
    "number",
    "term_part",  # only a text with such a token can have a term such as C++ or G20
)
FACTS = np.dtype(
    [("stem", np.int64), ("commonness", np.uint8), *((name, bool) for name in _TRAITS)], align=True
)
_ROOM, _WORDS_AT_ONCE = 300_000, 50_000
_LONGEST_WORD = 40
_VARYING = re.compile("|".join(x.patterns.get("varying", "(?!)") for x in lang.LANGUAGES.values()))
_TERM_PART = re.compile(r"[^a-z\d]*[-‐+#&/][^a-z\d]*|(?=.*[a-z])(?=.*\d)[^-‐+#&/]+|ai|io|js|net|py")
_NUMERAL = re.compile(r"\d[\d.,:/]*(?:st|nd|rd|th|s|am|pm|rs|[^\x00-\x7f]+)|rs\d+")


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


def _skipped(*forms: str) -> frozenset[str]:
    names = ("stop", "fillers", "numbers", "never_keywords")
    return negators(*forms).union(*(word_list(name, *forms) for name in names))


@cache
def _endings(form: str, *names: str) -> tuple[str, ...]:
    return tuple(ending for name in names for ending in word_list(name, form))


class WordFacts:
    """A word is in the language of its script, unless these are the facts of a `guest`."""

    def __init__(self, model: Model, guest: Language | None = None) -> None:
        self._guest = guest
        hashes, levels = model.arrays["stems"].tolist(), model.arrays["commonness"].tolist()
        self._commonness = dict(zip(hashes, levels, strict=True))
        self._nouns = frozenset(unpack_words(model.arrays["nouns"]))
        self._remembered = Memo(self._records, _ROOM)
        self._never = _skipped(guest.code) if guest else _skipped(*lang.LANGUAGES)
        romanised, english = _skipped(*lang.ROMANISED), word_list("stop", "en")
        abbreviations = ("abbreviations", "final_abbreviations", "number_abbreviations")
        self._listed: dict[str, set[str]] = {}
        for trait, words in {
            "romanised": romanised | word_list("also_english"),
            "romanised_sign": romanised - word_list("also_english") - english,
            "english_sign": english,
            "number": word_list("numbers", *lang.LANGUAGES),
            "vague": word_list("vague").union(*map(word_list, abbreviations)),
            "light_verb": word_list("light_verbs"),
            "letter": frozenset("abcdefghjklmnopqrstuvwxyz"),
            "initial": word_list("initials") | word_list("word_initials"),
            "hyphen": frozenset("-‐"),
            "dot": frozenset("."),
        }.items():
            for word in words:
                self._listed.setdefault(word, set()).add(trait)
        self._romanised_verbs = tuple(word_list("predicate_endings", *lang.ROMANISED))
        self._split = lru_cache(_WORDS_AT_ONCE)(partial(split, nouns=self._nouns))

    def base(self, key: str) -> str:
        """A folded word without its case and plural endings, or its English possessive."""
        language = self._guest or lang.language_of_letter(key[-1:])
        return self._split(key, language)[0] if language.agglutinative else key.removesuffix("'s")

    def bare(self, typed: str, key: str) -> str:
        """The base of a word, in the letters that were typed where it is a part of them."""
        base = self.base(key)
        return typed[: len(base)] if typed.lower().startswith(base) else base

    def stem_hashes(self, keys: Sequence[str]) -> np.ndarray:
        bases = [key if key.isascii() else _VARYING.sub("", self.base(key)) or key for key in keys]
        return Strings(stems(bases, self._guest)).whole()

    def facts(self, keys: list[str]) -> np.ndarray:
        """A record of `FACTS` for each folded token."""
        keys = [key[: _LONGEST_WORD + 1] for key in keys]  # A long link is not worth remembering.
        return np.frombuffer(b"".join(map(self._remembered(keys).__getitem__, keys)), FACTS)

    def _records(self, keys: list[str]) -> list[bytes]:
        found = np.zeros(len(keys), FACTS)
        hashes, traits = [], defaultdict(list)
        for start in range(0, len(keys), _WORDS_AT_ONCE):  # so few that each is split only once
            some = keys[start : start + _WORDS_AT_ONCE]
            hashes += self.stem_hashes(some).tolist()
            for at, key in enumerate(some, start):
                for trait in self._traits(key):
                    traits[trait].append(at)
        found["stem"] = hashes
        found["commonness"] = [self._commonness.get(stem, 0) for stem in hashes]
        for trait, places in traits.items():
            found[trait][places] = True
        return found.view(f"V{FACTS.itemsize}").tolist()

    def _traits(self, key: str) -> Iterator[str]:
        yield from self._listed.get(key, ())
        if key.isdigit():
            yield "number"
        if _TERM_PART.fullmatch(key):
            yield "term_part"
        if not 1 < len(key) <= _LONGEST_WORD or key in self._never or _NUMERAL.fullmatch(key):
            return
        if (language := self._guest or lang.language_of_letter(key[-1])).agglutinative:
            yield from self._inflected_traits(key, language)
            return
        yield "content"
        if key.endswith(self._romanised_verbs) and key not in word_list("false_verbs"):
            yield from ("romanised", "romanised_sign")
        if key.endswith("'s"):
            yield "possessive"

    def _inflected_traits(self, key: str, language: Language) -> list[str]:
        code = language.code
        if is_ending(key, language):
            return []
        if key in self._nouns or key in word_list("false_verbs"):
            return ["content"]
        noun, ending = self._split(key, language)
        if noun not in self._nouns:
            verbs = _endings(code, "verb_endings", "predicate_endings", "negative_endings")
            if key.endswith(verbs) or any(gerund in key for gerund in word_list("gerunds", code)):
                return []
            if key.endswith(_endings(code, "modifier_endings")):
                return ["content", "modifies"]
        if not ending:
            closes = key.endswith(_endings(code, "phrase_endings"))
            return ["content", "closes"] if closes else ["content"]
        if noun in self._never:
            return []
        traits = ["content", "inflected"]
        if ending not in word_list("genitives", code):
            traits.append("closes")
        if "vague" in self._listed.get(noun, ()):
            traits.append("vague")
        return traits


@cache
def word_facts(guest: Language | None = None) -> WordFacts:
    return WordFacts(Model.load(SHIPPED / KIND, KIND), guest)


def token_facts(batch: Batch) -> np.ndarray:
    """A record of `FACTS` for each token."""
    found = word_facts().facts(batch.key_list).take(batch.ids)
    for guest, tokens in batch.shared(guest_words):
        keys, places = np.unique(batch.ids[tokens], return_inverse=True)
        found[tokens] = word_facts(guest).facts([batch.key_list[key] for key in keys])[places]
    return found


def facts_at(batch: Batch, token: int) -> WordFacts:
    """Those of the token's language."""
    guests = (guest for guest, tokens in batch.shared(guest_words) if tokens[token])
    return word_facts(guest) if (guest := next(guests, None)) else word_facts()

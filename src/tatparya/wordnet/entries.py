"""The words that an inventory knows, and how a text's spellings and inflections lead to them."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from tatparya.lang import LANGUAGES, SCRIPT_ENDS, word_list
from tatparya.models.hashes import Strings
from tatparya.text.scripts import usual_spelling
from tatparya.text.stems import roots, stems

PARTS = ("noun", "verb", "adjective", "adverb")
NOUN, VERB, ADJECTIVE, ADVERB = (1 << at for at in range(len(PARTS)))
ANY_PART = NOUN | VERB | ADJECTIVE | ADVERB
# Marks an entry that only looks like a form of some other.
LOOKALIKE = ANY_PART + 1
TOKEN_BUCKETS = 2**19
NO_TERM = -1
_REMEMBERED = 2**16


def spellings(keys: list[str]) -> list[str]:
    """Folded words with the differences removed that writers disagree on: संबंध is सम्बन्ध."""
    return usual_spelling("\t".join(keys)).split("\t") if keys else []


def token_hashes(words: list[str]) -> np.ndarray:
    """A bucket for each token. All numbers share one, and all sentence ends another."""
    ends = "\n\r!?" + SCRIPT_ENDS
    names = ["0" if w[:1].isdigit() else "." if w[:1] in ends else w for w in words]
    return (Strings(names).whole() % TOKEN_BUCKETS).astype(np.int64)


def possible_roots(word: str, language: str) -> Iterator[tuple[str, int]]:
    """Each entry that `word` could be a regular form of, with the parts of speech that allows."""
    for root in roots(word, LANGUAGES[language]):
        yield root.word, sum(1 << PARTS.index(part) for part in root.parts)


class WordIndex:
    """Terms by number: first the entries, with their parts of speech, then stems of other words.

    Methods take words as `spellings` gives them.
    """

    def __init__(
        self,
        language: str,
        terms: list[str],
        parts: np.ndarray,
        irregular: dict[str, list[tuple[str, int]]],
    ) -> None:
        self.language = language
        self.terms = terms
        self.numbers = dict(zip(terms, range(len(terms)), strict=True))
        self.stop = frozenset(spellings(list(word_list("stop", language))))
        self._parts = parts
        self._irregular = irregular
        self.entries = lru_cache(_REMEMBERED)(self._entries)
        self.term = lru_cache(_REMEMBERED)(self._term)

    def _entries(self, word: str) -> dict[int, int]:
        """The entries that a word or phrase is a form of, each with its parts of speech."""
        found: dict[int, int] = {}
        roots = [(word, ANY_PART), *self._roots(word)]
        first, space, rest = word.partition(" ")
        if space:
            roots += [(f"{root} {rest}", parts) for root, parts in self._roots(first)]
        for root, parts in roots:
            entry = self.numbers.get(root, len(self._parts))
            if entry < len(self._parts) and (shared := parts & int(self._parts[entry])):
                found[entry] = found.get(entry, 0) | shared
        return {e: parts for e, parts in found.items() if self._parts[e] & LOOKALIKE} or found

    def _roots(self, word: str) -> list[tuple[str, int]]:
        return [*self._irregular.get(word, ()), *possible_roots(word, self.language)]

    def term_name(self, word: str) -> str:
        """What stands for a word in the graph: its entry, or else its stem."""
        entry = next(iter(self.entries(word)), None)
        return f"{stems([word])[0]}-" if entry is None else self.terms[entry]

    def _term(self, word: str) -> int:
        return NO_TERM if word in self.stop else self.numbers.get(self.term_name(word), NO_TERM)

"""One spelling for a word's variants, and the inflections that lead back to a wordnet's entries."""

from collections.abc import Iterator

import numpy as np

from tatparya.lang import LANGUAGES, SCRIPT_ENDS
from tatparya.models.hashes import Strings
from tatparya.text.scripts import usual_spelling
from tatparya.text.stems import roots

PARTS = ("noun", "verb", "adjective", "adverb")
NOUN, VERB, ADJECTIVE, ADVERB = (1 << at for at in range(len(PARTS)))
ANY_PART = NOUN | VERB | ADJECTIVE | ADVERB
# Marks an entry that only looks like a form of some other.
LOOKALIKE = ANY_PART + 1
TOKEN_BUCKETS = 2**19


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

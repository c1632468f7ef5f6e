"""One spelling for a word's variants, and the inflections that lead back to a wordnet's entries."""

from collections.abc import Iterator
from functools import cache

import numpy as np
import regex

from tatparya.models.hashes import Strings
from tatparya.text.scripts import rewriter

PARTS = ("noun", "verb", "adjective", "adverb")
NOUN, VERB, ADJECTIVE, ADVERB = (1 << at for at in range(len(PARTS)))
ANY_PART = NOUN | VERB | ADJECTIVE | ADVERB
# Marks an entry that only looks like a form of some other.
LOOKALIKE = ANY_PART + 1
TOKEN_BUCKETS = 2**19
_LONGEST_WORD = 40

_respell = rewriter(
    [
        ("[़಼]", ""),
        ("ँ|[ङञणन]्(?=[क-घच-झट-ढत-धशस])|म्(?=[प-भ])", "ं"),
        ("[ಙಞಣನ]್(?=[ಕ-ಘಚ-ಝಟ-ಢತ-ಧ])|ಮ್(?=[ಪ-ಭ])", "ಂ"),
        ("(?<=[ऄ-ौ])ये", "ए"),
        ("(?<=[ऄ-ौ])यी", "ई"),
        ("ॉ", "ा"),
        ("ऑ", "आ"),
        ("्(?![क-ह])", ""),
    ]
)

_DATIVE = "(?:ೆ|ೇ|ೂ|ಿಂತ|ಾಗ|ಾದ).*"
_CASE = (
    f"(?:ನ್ನ.?|ಲ್ಲ.*|ಿಂದ.*|ಿಗ{_DATIVE}|ೊಂದ.+|ೊಡನೆ|ೊಳಗ.+|ಂತ(?:ೆ|ಹ).*|ಾಗ.*|ಾದ.*|ಾಯಿತು|ಾಯ್ತು|ಿ[ದವ]ೆ"
    "|ಿಲ್ಲ.*|ಿತ್ತು|ಿರು.+|ಿದ್ದ.*|ೆಂ[ದಬ].*|ೆಲ್ಲ.*|ತ್ತ|ಷ್ಟು|ದ್ದು|ವ[ರನಳ].*|ಡಿ.*|ು|ೂ|ೇ)?"
)
_FUTURE = "(?:(?:ುತ್ತ|ುವ|್ತಾ|್ತಿ|್ತೀ|ಬೇ|ಬಹು|ಬಾರ|ತೊಡಗ|ೋಣ|ೋದ|ೋಕೆ|ೋಲ್ಲ|ಲಾ|ಲಿ|ಲೆ|ಲೇ|ಲ್ಪ|ದಂತ).*|ಲು|ೋ|ದೆ|ದೇ)"
_PAST = "(?:(?:ು|ೆ|ದ್ದ|ವ[ರನಳ]|ಾಗ|ಂತೆ|ಿ[ದತವರಲ].).*|ರ(?:ು|ೂ|ೆ)|[ನಳವ]ು)?"
_NAMING = NOUN | ADJECTIVE | ADVERB
# Each rule: how the entry ends, what is cut off the entry, the endings added, the parts of speech.
_RULES = {
    "hi": [
        (".", "", "ें|ों|एं|ओं", NOUN),
        ("ा", "ा", "े|ों", NOUN | ADJECTIVE),
        ("ा", "ा", "ी", ADJECTIVE),
        ("ी", "ी", "िय(?:ां|ों)", NOUN),
        ("ि", "", "य(?:ां|ों)", NOUN),
        ("ई", "ई", "इय(?:ां|ों)", NOUN),
        ("ू", "ू", "ु[एओ]ं", NOUN),
        ("ना", "ना", "|त[ाेी]ं?|न[ेी]|[ाेीोएईओ]ं?|या|कर|[िइ]ए|[ूऊ]ं|[ूऊेोएओ]ं?ग[ाेी]", VERB),
    ],
    "kn": [
        ("[ಕ-ಹ]", "", f"(?:ಗಳ|ಂದಿರ|[ದನರ]|ವ(?=.)){_CASE}|ಕ್ಕ{_DATIVE}", _NAMING),
        ("(?:ಿ|ೀ|ೆ|ೈ)", "", f"(?:ಗಳ|ಯರ?|ಯಂದಿರ){_CASE}|ಗ{_DATIVE}", _NAMING),
        ("ು", "ು", f"(?:ುಗಳ|ಿನ|ುವಿನ|ುವ(?=.)|ರ|(?=[^ು])){_CASE}", _NAMING),
        ("^(?:ಆರು|ಏಳು|ಹತ್ತು)", "ು", f"ಕ್ಕ{_DATIVE}|ನೇ|ನೆಯ", _NAMING),
        ("^ತಿಂಗಳು", "ು", "", NOUN),
        ("್", "್", f"(?:್ಗಳ|್?[ನಿ]|ಿನ){_CASE}|್ಗೆ|ು", NOUN),
        ("ು", "ು", f"ಿ(?:(?:[ದತ]|ವೆ|ರು|ರಿ|ರಲ|ರಬ|ಲ್ಲ|ಕೊ|ಬಿ|ಹೋ).*)?|{_FUTURE}", VERB),
        ("[ಿೆ]", "", f"ಯ(?:ಿತು|ಿರಿ|ದ|{_FUTURE})|[ದತ]{_PAST}", VERB),
        ("ಯಿ", "ಯಿ", f"ಯ{_FUTURE}|ದ{_PAST}", VERB),
        ("ಏಳು", "ಏಳು", f"ಎದ್ದ{_PAST}", VERB),
        ("ೀಳು", "ೀಳು", f"ಿ(?:ದ್ದ|ತ್ತ){_PAST}", VERB),
    ],
    "en": [
        (".", "", "s|'s", NOUN),
        ("[sxzh]", "", "es", NOUN),
        ("y", "y", "ies", NOUN | VERB),
        ("man", "man", "men", NOUN),
        (".", "", "s", VERB),
        ("e", "e", "ed|ing", VERB),
        (".", "", "es|ed|ing", VERB),
        ("e", "e", "er|est", ADJECTIVE),
        (".", "", "er|est", ADJECTIVE),
    ],
}


def spellings(keys: list[str]) -> list[str]:
    """Folded words with the differences removed that writers disagree on: संबंध is सम्बन्ध."""
    return _respell("\t".join(keys)).split("\t") if keys else []


def token_hashes(words: list[str]) -> np.ndarray:
    """A bucket for each token. All numbers share one, and all sentence ends another."""
    names = ["0" if w[:1].isdigit() else "." if w[:1] in "\n\r।॥!?" else w for w in words]
    return (Strings(names).whole() % TOKEN_BUCKETS).astype(np.int64)


def possible_roots(word: str, language: str) -> Iterator[tuple[str, int]]:
    """Each entry that `word` could be a regular form of, with the parts of speech that allows."""
    if len(word) > _LONGEST_WORD:
        return
    for entry_end, cut, ending, parts in _compiled(language):
        for match in ending.finditer(word, overlapped=True):
            root = word[: match.start()] + cut
            if len(root) > 1 and entry_end.search(root):
                yield root, parts


@cache
def _compiled(language: str) -> list[tuple[regex.Pattern, str, regex.Pattern, int]]:
    return [
        (regex.compile(f"{entry_end}$"), cut, regex.compile(f"(?:{endings})$"), parts)
        for entry_end, cut, endings, parts in _RULES[language]
    ]

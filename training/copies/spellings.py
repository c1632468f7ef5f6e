"""List the real words, by which a slip of typing is told from another word."""

from collections import defaultdict
from pathlib import Path

import regex

from tatparya.models.folder import SHIPPED, Card, Model, pack_words
from tatparya.tasks.duplicates.spelling import KIND, vowel_blind
from tatparya.text.normalize import normalize
from training.data import Data

# Debian's wamerican-large and wbritish-large.
ENGLISH = [Path("/usr/share/dict", f"{name}-english-large") for name in ("american", "british")]
RUNNING_TEXT = ["text/wikipedia-hi/text.txt", "text/kannada-wikipedia/text.txt"]
WORD_LISTS = ["text/wordlists/hin.wordlist", "text/wordlists/kan.wordlist"]
_WORD = regex.compile(r"[\p{Deva}\p{Knda}]+")


def english() -> tuple[set[str], set[str]]:
    """The common words, and the names."""
    entries = {entry for path in ENGLISH for entry in path.read_text("utf-8").split()}
    entries = {entry for entry in entries if entry.isascii() and entry.isalpha()}
    words = {entry for entry in entries if entry.islower()}
    return words, {entry.lower() for entry in entries} - words


def look_alikes(data: Data) -> set[str]:
    """Words of which one differs from another only in the length of a vowel."""
    alike = defaultdict(set)
    for path in RUNNING_TEXT + WORD_LISTS:
        for word in _WORD.findall(normalize(" ".join(data.lines(path)))):
            alike[vowel_blind(word)].add(word)
    return {word for spellings in alike.values() if len(spellings) > 1 for word in spellings}


def main(data: Data) -> None:
    words, names = english()
    lists = {"words": words, "names": names, "look_alikes": look_alikes(data)}
    card = Card(
        "Real words, by which a slip of typing is told from another word or a name.",
        [
            "SCOWL (copyright 2000-2011 Kevin Atkinson and others; may be used, copied, changed "
            "and sold with its notice, which is in SCOWL.txt beside the lists)",
            "Hindi and Kannada Wikipedia (CC BY-SA)",
            "Tesseract's Hindi and Kannada word lists (Apache-2.0)",
        ],
        "CC BY-SA 4.0",
    )
    arrays = {name: pack_words(sorted(found)) for name, found in lists.items()}
    notice = Path("/usr/share/doc/wamerican-large/copyright").read_bytes()
    Model(KIND, card, arrays=arrays).save(SHIPPED / KIND, {"SCOWL.txt": notice})
    print({name: len(found) for name, found in lists.items()})

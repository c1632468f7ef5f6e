"""Held-out text, sound and damaged, on which the statuses are chosen and measured."""

import random
import re
from collections.abc import Callable
from urllib.parse import quote

from tatparya.tasks.legibility import LEGACY
from tatparya.tasks.legibility.damage import ESCAPED, GARBLED, LOST
from tatparya.tasks.legibility.text_layer import NO_LETTERS, WRONG_LETTERS
from training.data import Data
from training.language_sets import held_out
from training.legacy_fonts.layouts import FONTS, UNSEEN_FONTS
from training.text_layers import damage as pdf

_MORE = [
    "sentiment/hinglish-sentimix",
    "sentiment/kannada-codemix",
    "tags/english-ewt",
    "keywords/inspec",
    "sarcasm/v2",
    "sarcasm/tweeteval-irony",
    "sarcasm/kannada-dixit",
    "reviews/hindi-complaints",
    "entities/hiner-hi",
    "tags/hindi-hdtb",
    "sentiment/marathi-mahasent-movies",
]
_LATIN = re.compile("[A-Za-z]")


def _misread(encoding: str) -> Callable[[str], str]:
    return lambda text: text.encode().decode(encoding, "replace")


def _escaped(text: str) -> str:
    return quote(text) if len(text) % 2 else text.encode("ascii", "backslashreplace").decode()


_DAMAGE: dict[str, tuple[str, Callable[[str], str]]] = {
    "UTF-8 read as Windows-1252": (GARBLED, _misread("cp1252")),
    "The same twice": (GARBLED, lambda text: _misread("cp1252")(_misread("latin-1")(text))),
    "UTF-8 read as Mac Roman": (GARBLED, _misread("mac-roman")),
    "UTF-8 read as code page 437": (GARBLED, _misread("cp437")),
    "UTF-8 read as ASCII": (GARBLED, _misread("ascii")),
    "UTF-16 read as Latin-1": (GARBLED, lambda text: text.encode("utf-16-le").decode("latin-1")),
    "Question marks": (LOST, lambda text: text.encode("cp1252", "replace").decode("cp1252")),
    "JSON and URL escapes": (ESCAPED, _escaped),
}


def sound(data: Data, split: str) -> dict[str, list[str]]:
    found = {name: texts for name, (_, texts) in held_out(data, split).items()}
    return found | {name: data.texts(name, split) for name in _MORE}


def damaged(data: Data, split: str) -> dict[str, tuple[str, list[str]]]:
    """Each kind of damage, with its status and the reviews that it was done to."""
    hindi = [text for text in data.texts("aspects/mabsa-hi", split) if not _LATIN.search(text)]
    indic = {"hi": hindi[:500], "kn": data.texts("sentiment/indicsentiment-kn", split)}
    fonts = {
        name: (LEGACY, list(map(typed, indic[language])))
        for name, (language, typed) in (FONTS | UNSEEN_FONTS).items()
    }
    both = indic["hi"] + indic["kn"]
    found = {name: (status, list(map(harm, both))) for name, (status, harm) in _DAMAGE.items()}
    chance = random.Random(0)
    for kind in pdf.KINDS:
        status = NO_LETTERS if kind in pdf.WITHOUT_LETTERS else WRONG_LETTERS
        for language, texts in indic.items():
            found[f"PDF, {language}: {kind}"] = status, pdf.damaged(texts, language, kind, chance)
    return fonts | found


def shortened(texts: list[str], words: int = 3) -> list[str]:
    """A few words from a seeded place in each text."""
    chance, found = random.Random(0), []
    for text in texts:
        parts = text.split(" ")
        start = chance.randrange(max(1, len(parts) - words + 1))
        found.append(" ".join(parts[start : start + words]))
    return found

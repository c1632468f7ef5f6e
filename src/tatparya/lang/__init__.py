"""The registry of language packs, and their word lists.

A form is a language in its own script, such as "hi", or in Latin letters, such as "hi-Latn".
"""

import os
import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from tatparya.lang import packs
from tatparya.lang.packs import Language as Language
from tatparya.lang.packs import Script as Script

UNDETERMINED = "und"


def _folders() -> list[Path]:
    """The shipped packs, and any others that TATPARYA_LANGUAGES names."""
    shipped = sorted(path.parent for path in Path(__file__).parent.glob("*/language.toml"))
    others = os.environ.get("TATPARYA_LANGUAGES", "").split(os.pathsep)
    return shipped + [Path(folder) for folder in others if folder]


_packs = packs.read(_folders())
SCRIPTS = sorted({language.script for language in _packs}, key=lambda script: script.block)
LATIN = SCRIPTS[0]
NATIVE_SCRIPTS = SCRIPTS[1:]
SCRIPT_ENDS = "".join(script.sentence_ends for script in SCRIPTS)  # such as the danda
# Those with a script of their own come first.
LANGUAGES = {
    language.code: language
    for language in sorted(_packs, key=lambda x: (x.script is LATIN, x.script.block))
}
ENGLISH = LANGUAGES["en"]
ROMANISED = {x.romanised: x for x in LANGUAGES.values() if (x.folder / "words-Latn.toml").exists()}
LANGUAGE_OF_FORM = LANGUAGES | ROMANISED
FORMS = tuple(LANGUAGE_OF_FORM)
# A word of which only the script is known is taken to be in the language whose pack has the script.
LANGUAGE_OF_SCRIPT = {x.script: x for x in _packs if x.folder == x.script.folder}
# The languages that write in another pack's script.
GUESTS = [x for x in LANGUAGES.values() if LANGUAGE_OF_SCRIPT[x.script] is not x]
_BLOCKS = {script: re.compile("[{:c}-{:c}]".format(*script.block)) for script in NATIVE_SCRIPTS}


def form_name(form: str) -> str:
    return LANGUAGE_OF_FORM[form].name + ", romanised" * (form in ROMANISED)


@cache
def language_of_letter(letter: str) -> Language:
    """The language of a character's script, and English for a character of none."""
    return next(
        (LANGUAGE_OF_SCRIPT[s] for s in NATIVE_SCRIPTS if letter and s.has(letter)), ENGLISH
    )


def scripts_in(text: str) -> list[Script]:
    """The native scripts of which the text has a character."""
    return [script for script, block in _BLOCKS.items() if block.search(text)]


@cache
def _lists(form: str) -> dict[str, str]:
    name = "words-Latn.toml" if form in ROMANISED else "words.toml"
    return packs.read_file(LANGUAGE_OF_FORM[form].folder / name)


@cache
def word_list(name: str, *forms: str) -> frozenset[str]:
    """The list `name` of the given forms, or of all. Entries are normalised and lower case.

    Only the list of a single form has that form's `homographs`.
    """
    if len(forms) == 1:
        return frozenset(_lists(forms[0]).get(name, "").split())
    own = (word_list(name, form) - word_list("homographs", form) for form in forms or FORMS)
    return frozenset().union(*own)


@cache
def negators(*forms: str) -> frozenset[str]:
    """Words that negate in any direction."""
    names = ("negators_forward", "negators_back", "negators_both")
    return frozenset().union(*(word_list(name, *forms) for name in names))


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of some plain words, longest first."""
    return "(?:" + ("|".join(sorted(words, key=lambda word: (-len(word), word))) or "(?!)") + ")"


def expanded(pattern: str, language: Language) -> str:
    """A pack's pattern, with each <name> replaced by that pattern or word list of the pack."""

    def meaning(name: re.Match[str]) -> str:
        if name[1] in language.patterns:
            return expanded(language.patterns[name[1]], language)
        return any_of(word_list(name[1], language.code))

    return re.sub(r"(?<!\?P)<(\w+)>", meaning, pattern)


def any_pattern(name: str) -> str:
    """A pattern for that of any pack which has one of this name."""
    own = (expanded(x.patterns[name], x) for x in LANGUAGES.values() if name in x.patterns)
    return f"(?:{'|'.join(own)})"

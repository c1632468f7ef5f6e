"""What a language pack holds. A pack is a folder of data files, named by the language's code.

| File | Holds |
| --- | --- |
| `language.toml` | the fields of `Language` |
| `script.toml` | the fields of `Script`, unless another pack has this script |
| `words.toml` | word lists, which `hi/words.toml` explains |
| `words-Latn.toml` | the lists of the romanised form, if the language has one |
| `senses.txt`, `themes.txt` | its starter lexicon, if any, which `wordnet/starter.py` explains |
"""

import tomllib
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from tatparya.errors import TatparyaError

Rules = list[list[str]]  # each a pattern and its replacement


@dataclass(frozen=True, eq=False)
class Script:
    """Fields that are called classes hold what stands between a pattern's square brackets."""

    name: str
    folder: Path
    block: tuple[int, int]  # its first and last code points
    letters: str  # a class: a word has one of these
    marks: str = ""  # a class: what else a word is made of
    digits: str = ""  # from zero to nine
    sentence_ends: str = ""  # besides . ! ?
    vote: float = 3  # of each of its words for a text's language
    font: str = ""  # the files <font>-Regular.woff2 and <font>-Bold.woff2

    # A Brahmic script's letters, by their spelling in ISO 15919.
    consonants: dict[str, str] = field(default_factory=dict)
    vowels: dict[str, str] = field(default_factory=dict)
    vowel_signs: dict[str, str] = field(default_factory=dict)
    other_signs: dict[str, str] = field(default_factory=dict)
    virama: str = ""
    nukta: str = ""
    rare: dict[str, str] = field(default_factory=dict)  # other letters, as the nearest of those
    lacking: dict[str, str] = field(default_factory=dict)  # what stands for a Devanagari letter
    spelling: Rules = field(default_factory=list)  # for text from ISO 15919 or another script
    borrowing: Rules = field(default_factory=list)  # for text from another script

    # Typing faults.
    look_alikes: dict[str, str] = field(default_factory=dict)
    repairs: Rules = field(default_factory=list)
    never_doubled: str = ""  # a class
    before_nasal: str = ""  # a class: the signs that precede a nasal or visarga, and follow a nukta
    regular: dict[str, str] = field(default_factory=dict)  # the classes that text/regular.py reads
    variants: Rules = field(default_factory=list)  # spellings that a dictionary takes for one
    long_vowels: dict[str, str] = field(default_factory=dict)  # each with its short one

    @cached_property
    def alphabet(self) -> dict[str, str]:
        """Each letter, sign and digit under a name that is the same in every script."""
        named = self.consonants | self.vowels | self.other_signs
        named |= {f"-{iso}": sign for iso, sign in self.vowel_signs.items()}
        named |= {str(value): digit for value, digit in enumerate(self.digits)}
        named |= {"virama": self.virama, "nukta": self.nukta}
        return {name: letter for name, letter in named.items() if letter}

    @cached_property
    def joined_letters(self) -> dict[str, str]:
        """Letters that are also typed with a zero-width joiner, by that spelling."""
        return {old: new for old, new in self.look_alikes.items() if "\u200d" in old}

    def has(self, character: str) -> bool:
        return self.block[0] <= ord(character) <= self.block[1]


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    folder: Path
    name: str
    script: Script
    months: list[str] = field(default_factory=list)  # each month's names, without nukta or joiner
    foreign_tag: str = ""  # what its tagger's corpus calls a foreign word; none without a tagger

    # Stems come from a Snowball stemmer, or from taking off each of some patterns in turn. In a
    # pattern, <name> stands for an entry of `patterns`, or for any word of that list. A pattern
    # may come in a pair with what replaces it.
    snowball: str = ""
    stemmer: list[str | list[str]] = field(default_factory=list)
    patterns: dict[str, str] = field(default_factory=dict)
    inflections: list[dict[str, str]] = field(default_factory=list)  # as text/stems.py reads them
    agglutinative: bool = False  # a noun's case is an ending, which keywords leave off

    # Transliteration. Its rules read a word in Devanagari.
    romanising: Rules = field(default_factory=list)
    iso_written: dict[str, str] = field(default_factory=dict)
    iso_read: dict[str, str] = field(default_factory=dict)
    anusvara_before_stops: bool = False  # it stands for the nasal of the stop's class

    @property
    def romanised(self) -> str:
        """The name of its form in Latin letters."""
        return f"{self.code}-Latn"


def read(folders: list[Path]) -> list[Language]:
    """The packs in these folders."""
    scripts = [
        Script(folder=folder, **read_file(folder / "script.toml"))
        for folder in folders
        if (folder / "script.toml").exists()
    ]
    by_name, languages = {script.name: script for script in scripts}, []
    for folder in folders:
        facts = read_file(folder / "language.toml")
        if facts["script"] not in by_name:
            raise TatparyaError(f"{folder} needs a script.toml for {facts['script']}")
        facts["script"] = by_name[facts["script"]]
        languages.append(Language(folder.name, folder, **facts))
    return languages


def read_file(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text("utf-8"))

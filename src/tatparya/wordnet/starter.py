"""Read the starter lexicon: a language's common ambiguous words, with cue words.

In a pack's `senses.txt` a line gives a word's spellings, and an indented line each sense:
`part of speech | gloss | English gloss | cues`. The cue `@name` links to a line of `themes.txt`.
The line `= word.2` gives this word a sense of another, of which it can be an inflected form.
A line that starts with `!` lists words that only look like such forms.
"""

from dataclasses import replace
from pathlib import Path

from tatparya import lang
from tatparya.models.folder import Card
from tatparya.wordnet.contents import Contents, Synset, SynsetId

FOLDER = Path(lang.__file__).parent
LANGUAGES = [code for code, x in lang.LANGUAGES.items() if (x.folder / "senses.txt").exists()]
CARD = Card(
    "Senses of common ambiguous Hindi and Kannada words; serves until a wordnet is fetched",
    ["model-written, and not checked by a native speaker"],
    "Apache-2.0",
)
_POS = {"n": "noun", "v": "verb", "a": "adjective", "r": "adverb"}


def read(language: str) -> Contents:
    contents = Contents()
    lemmas: tuple[str, ...] = ()
    number = 0
    borrowed: dict[SynsetId, tuple[str, ...]] = {}
    for line in _lines(language, "senses.txt"):
        if line.startswith("!"):
            contents.lookalikes += line.split()[1:]
            continue
        if not line.startswith(" "):
            lemmas, number = tuple(line.split()), 0
            continue
        if line.startswith("  = "):
            borrowed[line.split()[1]] = lemmas
            continue
        number += 1
        letter, gloss, english, listed = map(str.strip, line.split("|"))
        name = f"{lemmas[0]}.{number}"
        cues = tuple(cue for cue in listed.split() if cue[0] != "@")
        contents.synsets.append(Synset(name, _POS[letter], lemmas, gloss, english, cues=cues))
        contents.links += [(name, cue) for cue in listed.split() if cue[0] == "@"]
    contents.synsets = [
        replace(synset, lemmas=synset.lemmas + borrowed.get(synset.id, ()))
        for synset in contents.synsets
    ]
    own = _themes(language)
    for name, english in _themes("en").items():
        cues = tuple(own.get(name, "").split())
        contents.synsets.append(Synset(name, "noun", (), "", english, cues=cues))
    return contents


def _themes(language: str) -> dict[str, str]:
    return dict(line.split(" | ") for line in _lines(language, "themes.txt"))


def _lines(language: str, name: str) -> list[str]:
    lines = (lang.LANGUAGES[language].folder / name).read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]

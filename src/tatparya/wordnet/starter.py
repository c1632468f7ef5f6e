"""Read the starter lexicon: common ambiguous Hindi and Kannada words, with cue words.

In `data/<language>.txt` a line gives a word's spellings, and an indented line each sense:
`part of speech | gloss | English gloss | cues`. The cue `@name` links to a line of `themes.txt`.
The line `= word.2` gives this word a sense of another, of which it can be an inflected form.
A line that starts with `!` lists words that only look like such forms.
"""

from dataclasses import replace
from pathlib import Path

from tatparya.models.folder import Card
from tatparya.wordnet.contents import Contents, Synset, SynsetId

FOLDER = Path(__file__).parent / "data"
LANGUAGES = ("hi", "kn")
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
    for line in _lines(language):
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
    for line in _lines("themes"):
        name, english, *words = map(str.strip, line.split("|"))
        cues = tuple(words[LANGUAGES.index(language)].split())
        contents.synsets.append(Synset(name, "noun", (), "", english, cues=cues))
    return contents


def _lines(name: str) -> list[str]:
    lines = (FOLDER / f"{name}.txt").read_text("utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]

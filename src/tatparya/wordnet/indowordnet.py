"""Read one language from the IndoWordNet archive's layout, which pyiwn also uses."""

import re
from pathlib import Path

from tatparya.wordnet.contents import Contents, Synset

_SYNSET = re.compile(r"(\d{1,9})\t([^\t]+)\t([^\t]*)\t(noun|verb|adjective|adverb)", re.IGNORECASE)
_RELATION = re.compile(r"(\d{1,9})\t(\d{1,9}(?:, ?\d{1,9})*),?")
_DOWNWARD = ("hyponymy", "troponymy")


def read(folder: Path, language: str) -> Contents:
    """`language` is the archive's name for it, such as "hindi" or "kannada"."""
    contents = Contents()
    synsets: dict[int, Synset] = {}
    for row in _rows(folder / "synsets" / f"all.{language}"):
        synset = _synset(row)
        if synset is None or synsets.setdefault(int(synset.id), synset) is not synset:
            contents.skipped += 1
    contents.synsets = [synsets[number] for number in sorted(synsets)]
    for path in sorted(filter(Path.is_file, folder.glob("synset_relations/*"))):
        for row in _rows(path):
            if not (match := _RELATION.fullmatch(row)):
                contents.skipped += 1
                continue
            pairs = [(int(match[1]), int(other)) for other in match[2].split(",")]
            if path.stem in _DOWNWARD:
                contents.hypernyms += [(lower, upper) for upper, lower in pairs]
            else:
                (contents.hypernyms if path.stem == "hypernymy" else contents.links).extend(pairs)
    return contents


def _rows(path: Path) -> list[str]:
    lines = path.read_text("utf-8-sig", errors="replace").split("\n")
    return list(filter(None, map(str.strip, lines)))


def _synset(row: str) -> Synset | None:
    match = _SYNSET.fullmatch(row)
    if not match or "null" in (match[2], match[3]) or "\ufffd" in row:
        return None
    lemmas = tuple(filter(None, (word.replace("_", " ").strip() for word in match[2].split(","))))
    gloss, _, quoted = match[3].partition(':"')
    examples = tuple(filter(None, (example.strip(' "') for example in quoted.split(" / "))))
    synset = Synset(int(match[1]), match[4].lower(), lemmas, gloss.strip(), examples=examples)
    return synset if lemmas else None

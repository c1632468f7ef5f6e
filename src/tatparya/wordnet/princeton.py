"""Read Princeton WordNet's database files, as wndb(5) and senseidx(5) describe them."""

import re
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from importlib.resources.abc import Traversable
from pathlib import Path

from tatparya.errors import TatparyaError
from tatparya.wordnet.catalogue import PRINCETON_PARTS
from tatparya.wordnet.contents import Contents, Synset, SynsetId

_POS = {"n": "noun", "v": "verb", "a": "adjective", "s": "adjective", "r": "adverb"}
_MARKER = re.compile(r"\((?:a|p|ip)\)")


def read(source: Path) -> Contents:
    """`source` is a folder of the files, or NLTK's zip of them."""
    if not source.is_file():
        return _read(source)
    try:
        with zipfile.ZipFile(source) as archive:
            return _read(zipfile.Path(archive, "wordnet/"))
    except (zipfile.BadZipFile, zlib.error) as error:
        raise TatparyaError(f"{source} is damaged: {error}") from None


def _read(folder: Traversable) -> Contents:
    contents = Contents()
    heads: dict[SynsetId, SynsetId] = {}
    for part, letter in zip(PRINCETON_PARTS, "nvar", strict=True):
        for row in _rows(folder / f"data.{part}"):
            try:
                _add_synset(row, contents, heads)
            except (ValueError, LookupError):
                contents.skipped += 1
        for lemma, *fields in map(str.split, _rows(folder / f"index.{part}")):
            for rank, offset in enumerate(field for field in fields if len(field) == 8):
                contents.ranks[lemma.replace("_", " "), _id(offset, letter)] = rank
        for form, *roots in map(str.split, _rows(folder / f"{part}.exc")):
            contents.irregular.setdefault(form, []).extend((root, _POS[letter]) for root in roots)
    _finish_satellite_keys(contents, heads)
    _add_counts(contents, folder / "cntlist.rev")
    return contents


def _rows(path: Traversable) -> Iterator[str]:
    """Lines other than the licence's, which are indented. A file may be absent."""
    text = path.read_bytes().decode(errors="replace") if path.is_file() else ""
    return (line for line in text.replace("\r", "").split("\n") if line[:1].strip())


def _id(offset: str, letter: str) -> str:
    return f"{offset}-{letter.replace('s', 'a')}"


def _add_synset(row: str, contents: Contents, heads: dict[SynsetId, SynsetId]) -> None:
    head, _, text = row.partition("|")
    offset, category, letter, size, *fields = head.split()
    end = 2 * int(size, 16)
    words = [_MARKER.sub("", word) for word in fields[:end:2]]
    keys = tuple(
        f"{word.lower()}%{'nvars'.index(letter) + 1}:{category}:{int(number, 16):02}::"
        for word, number in zip(words, fields[1:end:2], strict=True)
    )
    starts = range(end + 1, end + 1 + 4 * int(fields[end]), 4)
    pointers = [(fields[at], _id(fields[at + 1], fields[at + 2])) for at in starts]
    gloss, *quoted = text.split('"')
    if not words:
        raise ValueError("a synset without words")
    lemmas = tuple(word.replace("_", " ") for word in words)
    name = _id(offset, letter)
    contents.synsets.append(
        Synset(name, _POS[letter], lemmas, gloss.strip(" ;:"), "", tuple(quoted[::2]), keys)
    )
    for symbol, other in pointers:
        if symbol[0] == "@":
            contents.hypernyms.append((name, other))
        elif symbol[0] != "~":
            contents.links.append((name, other))
        if letter == "s" and symbol == "&":
            heads[name] = other


def _finish_satellite_keys(contents: Contents, heads: dict[SynsetId, SynsetId]) -> None:
    """A satellite adjective's key ends with the first word of its head, and that word's number."""
    first_keys = {synset.id: synset.keys[0] for synset in contents.synsets}
    for at, synset in enumerate(contents.synsets):
        if head := first_keys.get(heads.get(synset.id, "")):
            tail = f"{head.partition('%')[0]}:{head[-4:-2]}"
            contents.synsets[at] = replace(synset, keys=tuple(k[:-1] + tail for k in synset.keys))


def _add_counts(contents: Contents, path: Traversable) -> None:
    rows = [_MARKER.sub("", row).split() for row in _rows(path)]
    counts = {row[0]: int(row[-1]) for row in rows if row[-1].isdecimal()}
    for synset in contents.synsets:
        for lemma, key in zip(synset.lemmas, synset.keys, strict=True):
            if key in counts:
                contents.counts[lemma.lower(), synset.id] = counts[key]

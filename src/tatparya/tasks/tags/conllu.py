"""Tagged words, and their format CoNLL-U, from Universal Dependencies."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import Any, NamedTuple

from tatparya.errors import TatparyaError
from tatparya.records import plain

_COLUMNS = 10
_NONE = "_"


class Word(NamedTuple):
    """A word of a training sentence. What is not known is empty."""

    text: str
    pos: str
    xpos: str = ""
    lemma: str = ""


Sentence = Sequence[Word]


class Token(NamedTuple):
    """`pos` is the Universal tag and `xpos` the corpus's own. `sentence` counts from zero."""

    text: str
    start: int
    end: int
    pos: str
    xpos: str
    lemma: str
    language: str
    sentence: int

    def to_dict(self) -> dict[str, Any]:
        return plain(self)


def parse(text: str, name: str = "the CoNLL-U text") -> list[list[Word]]:
    """The tagged sentences. A range (`1-2`) is read as its words; empty nodes are passed over."""
    sentences: list[list[Word]] = [[]]
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            sentences.append([])
        elif not line.startswith("#"):
            cells = line.split("\t")
            if len(cells) != _COLUMNS or not cells[0][:1].isdigit() or not cells[1]:
                raise TatparyaError(
                    f"line {number} of {name} is not CoNLL-U: "
                    f"expected a number, a word and {_COLUMNS - 2} more columns with tabs between"
                )
            if cells[0].isdigit():
                lemma, pos, xpos = ("" if cell == _NONE else cell for cell in cells[2:5])
                if not (pos or xpos):
                    raise TatparyaError(f"line {number} of {name} has neither UPOS nor XPOS")
                sentences[-1].append(Word(cells[1], pos, xpos, lemma))
    if not any(sentences):
        raise TatparyaError(f"{name} has no sentences")
    return [sentence for sentence in sentences if sentence]


def write(tokens: Sequence[Token], name: str = "1") -> str:
    """One text's tokens. Its sentences are numbered `name-1`, `name-2` and so on."""
    lines = []
    for number, (_, group) in enumerate(groupby(tokens, lambda token: token.sentence), 1):
        sentence = list(group)
        text, rows = "", []
        for place, token in enumerate(sentence, 1):
            glued = place < len(sentence) and sentence[place].start == token.end
            notes = [f"Lang={token.language}"] * (token.language != "und")
            notes += ["SpaceAfter=No"] * glued
            cells = [token.text, token.lemma, token.pos, token.xpos, *[""] * 4, "|".join(notes)]
            cells = [" ".join(cell.split()) or _NONE for cell in cells]
            rows.append("\t".join([str(place), *cells]))
            text += cells[0] + " " * (not glued)
        lines += [f"# sent_id = {name}-{number}", f"# text = {text.rstrip()}", *rows, ""]
    return "".join(f"{line}\n" for line in lines)


def to_conllu(tagged: Sequence[Token] | Iterable[Sequence[Token]]) -> str:
    """Tagged texts as CoNLL-U.

    Parameters
    ----------
    tagged
        What `tag` gave, for one text or many.
    """
    items: list[Any] = list(tagged)
    texts = [items] if items and isinstance(items[0], Token) else items
    return "".join(write(tokens, str(number)) for number, tokens in enumerate(texts, 1))

"""Texts with their aspect terms: SemEval's XML, or a table."""

import json
import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any
from unicodedata import normalize
from xml.etree import ElementTree

from tatparya.errors import TatparyaError
from tatparya.files.columns import listed, same_name
from tatparya.files.read import read
from tatparya.files.source import whole_text
from tatparya.files.table import Table
from tatparya.tasks.aspects.result import Aspect, Example, marked

_NAMES = {
    "term": ("term", "aspect", "aspect term", "target"),
    "polarity": ("polarity", "sentiment", "label"),
    "start": ("start", "from"),
}
# SemEval-2015 and 2016 write this for an opinion on something that the text does not name.
_NO_TERM = ("", "NULL")
# No Unicode form joins these, yet keyboards type them as one.
_ONE_CHARACTER = {normalize("NFD", letter): letter for letter in map(chr, range(0x958, 0x960))}
_NUKTA_PAIR = re.compile("|".join(_ONE_CHARACTER))


def read_examples(
    path: Path, column: str | None = None, say: Callable[..., None] | None = None, **options: Any
) -> list[Example]:
    """Each text with its aspects. `options` are those of `read`, whose notes go to `say`."""
    if path.suffix.lower() == ".xml":
        records = _from_xml(path, options.get("encoding"))
    else:
        table = read(path, column=column, **options)
        if say:
            say(*table.notes)
        records = _from_table(table)
    texts: dict[str, dict[tuple[int, int], Aspect]] = {}
    for place, text, terms in records:
        own = texts.setdefault(text, {})
        try:
            for aspect in filter(None, (_aspect(text, term) for term in terms)):
                if own.setdefault(aspect[1:3], aspect) != aspect:
                    own[aspect[1:3]] = aspect._replace(polarity=None)
        except TatparyaError as error:
            raise TatparyaError(f"{place} of {path.name}: {error}") from None
    if not any(texts.values()):
        raise TatparyaError(f"{path.name} has no aspect terms")
    return [Example(text, list(own.values())) for text, own in texts.items() if text.strip()]


def _from_xml(path: Path, encoding: str | None) -> Iterator[tuple[str, str, list[Any]]]:
    content = whole_text(path, encoding) if encoding else path.read_bytes()
    try:
        root = ElementTree.fromstring(content)
    except (ElementTree.ParseError, ValueError, LookupError) as error:
        raise TatparyaError(f"{path.name} is not well-formed XML: {error}") from None
    for number, sentence in enumerate(root.iter("sentence"), 1):
        terms = [e.attrib for e in sentence.iter() if e.tag in ("aspectTerm", "Opinion")]
        yield f"sentence {sentence.get('id', number)}", sentence.findtext("text", ""), terms


def _from_table(table: Table) -> Iterator[tuple[str, str, list[Any]]]:
    """A table has a row for each term, or a column `aspects` that lists each text's."""
    others = [name for name in table.frame.columns if name != table.column]
    fields = _fields(dict(zip(others, others, strict=True)))
    places = [f"row {number}" for number in table.row_numbers]
    if table.problems:
        row = min(table.problems)
        raise TatparyaError(f"{places[row]} of {table.name} is {table.problems[row]}")
    if {"term", "polarity"} <= fields.keys():
        cells = zip(*map(table.strings, fields.values()), strict=True)
        terms = [[dict(zip(fields, row, strict=True))] for row in cells]
    elif any(same_name(name, "aspects") for name in others):
        terms = [_listed(cell) for cell in table.strings("aspects")]
    else:
        raise TatparyaError(
            f"{table.name} needs the columns term and polarity, or a column aspects; "
            f"it has {listed(table.frame.columns)}"
        )
    return zip(places, table.texts, terms, strict=True)


def _listed(cell: str) -> list[Any]:
    """A JSON list of terms, or `food: positive; service: negative` as `analyze` writes it."""
    if cell.startswith("["):
        try:
            return json.loads(cell)
        except (ValueError, RecursionError):
            return [cell]
    entries = (entry.rpartition(":") for entry in cell.split(";") if entry.strip())
    return [{"term": term, "polarity": rest} if term else rest for term, _, rest in entries]


def _fields(record: Mapping[str, Any]) -> dict[str, Any]:
    return {
        field: value
        for field, names in _NAMES.items()
        for wanted in reversed(names)
        for name, value in record.items()
        if same_name(name, wanted) and value not in (None, "")
    }


def _aspect(text: str, record: Any) -> Aspect | None:
    if not isinstance(record, Mapping):
        raise TatparyaError(f"expected a term with its polarity, not {str(record)[:40]!r}")
    fields = _fields(record)
    term, polarity = str(fields.get("term", "")).strip(), fields.get("polarity")
    if term in _NO_TERM:
        return None
    # A nukta or an accent may be typed as one character here and as two there.
    joined = _NUKTA_PAIR.sub(lambda pair: _ONE_CHARACTER[pair[0]], term)
    forms = dict.fromkeys([term, joined, *(normalize(form, term) for form in ("NFC", "NFD"))])
    pattern = "|".join(r"\s+".join(map(re.escape, form.split())) for form in forms)
    found = list(re.finditer(pattern, text, re.IGNORECASE))
    if not found:
        raise TatparyaError(f"the term {term!r} is not in its text")
    # Offsets are often a little out, so they only choose among the places where the term stands.
    if start := re.match(r"\d{1,9}", str(fields.get("start", ""))):
        best = min(found, key=lambda match: abs(match.start() - int(start[0])))
    else:
        best = min(
            found,
            key=lambda match: (
                text[: match.start()][-1:].isalnum() + text[match.end() :][:1].isalnum()
            ),
        )
    return marked(text, best.span(), polarity)

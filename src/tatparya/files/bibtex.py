"""The entries of a BibTeX file, and where each stands in it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tatparya.errors import TatparyaError
from tatparya.files.latex import plain
from tatparya.files.table import Table

SUFFIXES = (".bib", ".bibtex")
CITATION = "citation"
_VENUES = ("journal", "journaltitle", "booktitle", "school", "institution", "publisher")
_MOST_FIELDS = 200
_LONGEST_STRING = 500  # Strings that are defined by each other can double at every step.

_NEXT = re.compile(r"%[^\r\n]*|@[ \t]*([A-Za-z]{1,40})\s{0,40}([{(])")
_LINE_START = re.compile(r"[\r\n][ \t]{0,40}(?=@[A-Za-z]{1,40}\s{0,40}[{(])")
_DELIMITER = re.compile(r'\\.|[{}")]', re.DOTALL)
_SKIPPED = r"(?:[\s,]|%[^\r\n]*+)*+"
_KEY = re.compile(r"\s*+([^\s,=]*+)\s*+(?:,|$)")
_FIELD = re.compile(rf'{_SKIPPED}([^\s=,{{}}"#%]++)\s*+=')
_REST = re.compile(rf"{_SKIPPED}$")
_PART = re.compile(r'\s*+([{"]|[^\s,#{}"%]++)')
_BLANK_LINES = re.compile(r"(?:[ \t]*+(?:\r\n?|\n))++")
_JOIN = re.compile(r"\s*+#")


class Entry(NamedTuple):
    """`text[start:end]` is the entry as written. `fields` is None if it is damaged."""

    key: str
    fields: dict[str, str] | None
    start: int
    end: int


def entries(text: str) -> Iterator[Entry]:
    """All but strings, preambles and comments. A damaged entry swallows no other."""
    macros: dict[str, str] = {}
    at = wasted = 0
    while found := _NEXT.search(text, at):
        at = found.end()
        if not found[1]:
            continue
        kind = found[1].lower()
        end = _closing(text, at, "}" if found[2] == "{" else ")")
        body = text[at:end] if end else text[at : at + 200]
        key = _KEY.match(body)
        if end is None:
            if (wasted := wasted + len(text) - at) > 20 * len(text):
                raise TatparyaError("many entries have a brace that never closes")
            following = _LINE_START.search(text, at)
            at, fields = following.start() if following else len(text), None
        else:
            at, fields = end + 1, _fields(body, key.end() if key else 0, macros)
        if kind == "string":
            macros |= {k: v for k, v in (fields or {}).items() if len(v) <= _LONGEST_STRING}
        elif kind not in ("comment", "preamble"):
            yield Entry(key[1] if key else "", fields, found.start(), at)


def after(text: str, entry: Entry) -> int:
    """Where the text goes on after an entry and the blank lines that follow it."""
    blank = _BLANK_LINES.match(text, entry.end)
    return blank.end() if blank else entry.end


def table_of(name: str, found: list[Entry]) -> Table:
    """A row for each entry: its key, its `citation` in plain words, and its fields."""
    if not found:
        raise TatparyaError(f"{name} holds no BibTeX entries")
    rows = [{field: plain(value) for field, value in (e.fields or {}).items()} for e in found]
    fields = [*dict.fromkeys(field for row in rows for field in row)][:_MOST_FIELDS]
    columns = [[entry.key for entry in found], list(map(_citation, rows))]
    columns += [[row.get(field, "") for row in rows] for field in fields]
    table = Table.of(name, ["key", CITATION, *fields], columns, range(1, len(found) + 1))
    damaged = (row for row, entry in enumerate(found) if entry.fields is None)
    table.problems = dict.fromkeys(damaged, "unreadable: a brace, quote or comma is missing")
    return table


def _citation(fields: dict[str, str]) -> str:
    """Empty without a title: an author and a year alone do not name a work."""
    if not fields.get("title"):
        return ""
    people = (fields.get("author") or fields.get("editor", "")).split(" and ")
    names = (" ".join(reversed(person.split(",", 1))).strip() for person in people)
    parts = [
        fields["title"].rstrip("."),
        ", ".join(name for name in names if name != "others"),
        next(filter(None, map(fields.get, _VENUES)), ""),
        fields.get("year") or fields.get("date", "")[:4],
    ]
    return ". ".join(filter(None, parts))


def _closing(text: str, start: int, closer: str) -> int | None:
    """The position of the first `closer` that is outside braces and quotes."""
    depth, quoted = 0, False
    for found in _DELIMITER.finditer(text, start):
        mark = found[0]
        if mark == closer and not depth and not (quoted and closer == ")"):
            return found.start()
        depth += (mark == "{") - (mark == "}")
        quoted ^= mark == '"' and not depth
    return None


def _fields(body: str, at: int, macros: dict[str, str]) -> dict[str, str] | None:
    fields: dict[str, str] = {}
    while field := _FIELD.match(body, at):
        parts = []
        joined: re.Match[str] | None = field
        while joined:
            if not (part := _PART.match(body, joined.end())):
                return None
            at = part.end()
            if part[1] not in '{"':
                parts.append(macros.get(part[1].lower(), part[1]))
            elif (end := _closing(body, at, "}" if part[1] == "{" else '"')) is None:
                return None
            else:
                parts.append(body[at:end])
                at = end + 1
            joined = _JOIN.match(body, at)
        fields.setdefault(field[1].lower(), "".join(parts))
    return fields if _REST.match(body, at) else None

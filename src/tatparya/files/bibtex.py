"""The entries of a BibTeX file, and where each stands in it."""

import logging
import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

import regex
from bibtexparser import model
from bibtexparser.entrypoint import parse_string
from pylatexenc import latex2text

from tatparya.errors import TatparyaError
from tatparya.files.table import Table

SUFFIXES = (".bib", ".bibtex")
CITATION = "citation"
_VENUES = ("journal", "journaltitle", "booktitle", "school", "institution", "publisher")
_MOST_FIELDS = 200
_LONGEST_STRING = 500  # Strings that are defined by each other can double at every step.

# bibtexparser knows no % comments, and leaves values that are joined with # as they stand.
_COMMENT = re.compile(r"(?:(?<![^\r\n])|(?<=[}\"],))[ \t]*%[^\r\n]*")
_VALUE = regex.compile(
    r"""(?:(?:\A|\s*+\#\s*+)(?P<part>
        (?P<braced>\{(?:[^{}\\]++|\\.|(?&braced))*+\})
        | "(?:[^"{\\]++|\\.|(?&braced))*+" | [^\s#{}"]++
    ))*+""",
    regex.VERBOSE | regex.DOTALL,
)
_BLANK_LINES = re.compile(r"(?>(?:[ \t]*+(?:\r\n?|\n))+)")
# pylatexenc takes milliseconds over an abstract, so it is given one macro at a time.
_MACRO = regex.compile(
    r"\\(?:(?P<name>[A-Za-z]+) ?|.)"
    r"(?:(?P<braced>\{(?:[^{}\\]++|\\.|(?&braced))*+\})+|\\[ij]\b ?|[A-Za-z])?"
)
# Exports do not escape these, and LaTeX would take them for a comment or a table's column.
_BARE_SIGN = re.compile(r"(?<!\\)[%&]")
_SPELLINGS = {"textless": "<", "textgreater": ">", "url": "%(1)s", "cite": "%(4)s"}
_SPELLINGS |= dict.fromkeys(["em", "it", "bf", "sc", "tt", "rm", "sl", "sf", "relax"], "")
_KNOWN = latex2text.get_default_latex_context_db()
_KNOWN.add_context_category(
    "own", [latex2text.MacroTextSpec(*each) for each in _SPELLINGS.items()], prepend=True
)
_UNKNOWN = latex2text.MacroTextSpec("", discard=False)
_KNOWN.set_unknown_macro_spec(_UNKNOWN)
for _library in ("bibtexparser", "pylatexenc"):  # A damaged entry gets a status instead.
    logging.getLogger(_library).addHandler(logging.NullHandler())


class Entry(NamedTuple):
    """`text[start:end]` is the entry as written. `fields` is None if it is damaged."""

    key: str
    fields: dict[str, str] | None
    start: int
    end: int


def entries(text: str) -> Iterator[Entry]:
    """All but strings, preambles and comments. A damaged entry swallows no other."""
    text = _COMMENT.sub(lambda comment: " " * len(comment[0]), text)
    strings: dict[str, str] = {}
    end = 0
    for found in parse_string(text, parse_stack=[]).blocks:
        # A damaged block may end with the start of the next.
        raw = re.sub(r"(?!\A)@\w*[ \t]*\Z", "", found.raw or "")
        start = text.index(raw, end)
        end = start + len(raw)
        block = getattr(found, "ignore_error_block", None) or found  # A key or field is repeated.
        if isinstance(block, model.String):
            strings[block.key.lower()] = (_value(block.value, strings) or "")[:_LONGEST_STRING]
        elif isinstance(block, model.Entry):
            yield Entry(block.key, _fields(block, strings), start, end)
        elif isinstance(block, model.ParsingFailedBlock):
            key = re.match(r"[^{(]*[{(]\s*([^,=\r\n]*),", raw)
            yield Entry(key[1] if key else "", None, start, end)


def _fields(entry: model.Entry, strings: dict[str, str]) -> dict[str, str] | None:
    fields: dict[str, str] = {}
    for field in entry.fields:
        if (value := _value(field.value, strings)) is None:
            return None
        fields.setdefault(field.key.rpartition("\n")[2].strip().lower(), value)  # below a comment
    return fields


def _value(written: str, strings: dict[str, str]) -> str | None:
    if not (value := _VALUE.fullmatch(written)):
        return None
    parts = value.captures("part")
    return "".join(p[1:-1] if p[0] in '{"' else strings.get(p.lower(), p) for p in parts)


def plain(value: str) -> str:
    """A field without its LaTeX."""
    value = _MACRO.sub(lambda macro: _printed(macro[0], macro["name"]), value)
    value = re.sub("[{}$]", "", value).replace("~", " ")
    return unicodedata.normalize("NFC", " ".join(value.split()))


@lru_cache(2**14)
def _printed(macro: str, name: str | None) -> str:
    """An unknown macro gives its argument or, if it has none, its name."""
    if name and _KNOWN.get_macro_spec(name) is _UNKNOWN and "{" not in macro.replace("{}", ""):
        return macro[1:]
    try:
        return latex2text.LatexNodes2Text(_KNOWN).latex_to_text(_BARE_SIGN.sub(r"\\\g<0>", macro))
    except Exception:  # pylatexenc has no error of its own for a macro that lacks arguments
        return macro[1:]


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

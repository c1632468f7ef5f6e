"""What `dedupe` reads: a folder's files, a table's rows or a BibTeX file's entries.

Each can write a copy of itself without some of them.
"""

import os
import re
import shutil
from collections.abc import Set
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np

from tatparya.atomic import replacing
from tatparya.errors import TatparyaError
from tatparya.files import bibtex, write
from tatparya.files.cells import as_strings, repaired
from tatparya.files.documents import (
    DOCUMENT_SUFFIXES,
    TEXT_SUFFIXES,
    extras_of,
    files_of,
    read_folder,
)
from tatparya.files.read import read
from tatparya.files.source import decode, name_of, on_disk
from tatparya.files.table import Table
from tatparya.files.targets import STANDARD_INPUT, check_target
from tatparya.pipeline.dedupe.store import Details, Item
from tatparya.text.normalize import normalize

_NUMBERED = ("volume", "number", "pages", "edition", "chapter")
_NOTES = ("annote", "annotation", "comment", "review", "file")
_REFERRING = ("crossref", "xref", "xdata", "related", "entryset")


class Collection:
    """A table. The other kinds of collection change what differs."""

    unit = "row", "rows"
    # The name of a detail, and each row's value of it. Only rows that share one are compared.
    scope: tuple[str, list[str]] | None = None

    def __init__(self, path: Path, table: Table) -> None:
        self.path, self.table = path, table
        self.source = name_of(path) if path == STANDARD_INPUT else repaired(str(path.resolve()))

    @classmethod
    def read(cls, path: Path, **options: str | None) -> "Collection":
        return cls(path, read(path, **options))

    @staticmethod
    def check_copy(target: Path, *sources: Path | None) -> None:
        """Refuse, before any work, a place where the copy could not or should not go."""
        lines = target.suffix.lower() in TEXT_SUFFIXES
        (check_target if lines else write.check_output)(target, *sources)

    @cached_property
    def texts(self) -> list[str]:
        """With an empty one for each row that could not be read."""
        problems = self.table.problems
        return ["" if row in problems else text for row, text in enumerate(self.table.texts)]

    def name(self, row: int) -> str:
        return f"row {self.table.row_numbers[row]}"

    def item(self, row: int, detailed: bool = True) -> Item:
        return Item(self.texts[row], self.source, self.name(row), self._scoped(row))

    def confine(self, column: str) -> None:
        values = (
            " ".join(normalize(cell).casefold().split()) for cell in self.table.strings(column)
        )
        self.scope = f"column {self.table.find(column).casefold()}", list(values)

    def _scoped(self, row: int) -> dict[str, str]:
        return {self.scope[0]: self.scope[1][row]} if self.scope and self.scope[1][row] else {}

    def merit(self, row: int) -> Any:
        return 0

    def need(self, row: int) -> str | None:
        return None

    def size(self, row: int) -> int:
        """The bytes that leaving the row out frees: for a table, those of its cells as text."""
        return self._sizes[row]

    @cached_property
    def _sizes(self) -> list[int]:
        cells = map(as_strings, self.table.frame.get_columns())
        return np.sum([c.str.len_bytes().fill_null(0) + 1 for c in cells], axis=0).tolist()

    def write_without(self, rows: Set[int], target: Path) -> None:
        kept = self.table.frame.filter([row not in rows for row in range(len(self.texts))])
        if target.suffix.lower() not in TEXT_SUFFIXES:
            return write.write(kept, target)
        lines = as_strings(kept.to_series()).fill_null("")
        if kept.width > 1 or lines.str.contains("[\r\n]").any():
            raise TatparyaError(f"{target.name} cannot hold this table: end its name with .csv")
        with replacing(target) as draft:
            draft.write_bytes("".join(f"{line}\n" for line in lines).encode())
        return None


class Files(Collection):
    unit = "file", "files"

    def __init__(self, path: Path, table: Table, paths: list[Path]) -> None:
        super().__init__(path, table)
        self._paths, self._names = paths, table.strings("file")

    @classmethod
    def read(cls, path: Path, **options: str | None) -> "Files":
        folder, paths = (path, files_of(path)) if path.is_dir() else (path.parent, [path])
        return cls(folder, read_folder(folder, options["encoding"], paths).select("text"), paths)

    @staticmethod
    def check_copy(target: Path, *sources: Path | None) -> None:
        if sources[0] and not sources[0].is_dir():
            raise TatparyaError(f"--keep copies a folder, and {sources[0]} is one file")
        if os.path.lexists(target) and not (target.is_dir() and not any(target.iterdir())):
            raise TatparyaError(f"{target} is there already: name a new or empty folder")
        check_target(target / "file", *sources)

    def name(self, row: int) -> str:
        return self._names[row]

    def item(self, row: int, detailed: bool = True) -> Item:
        details = self._details(row) if detailed else {}
        return Item(self.texts[row], str(Path(self.source, self._names[row])), "", details)

    def confine(self, column: str) -> None:
        raise TatparyaError(f"--within names a column of a table, and {self.path} is a folder")

    def _details(self, row: int) -> Details:
        with suppress(OSError, TatparyaError):
            return dict.fromkeys(map(str, sorted(extras_of(self._paths[row]))), "")
        return {self._names[row]: ""}

    def merit(self, row: int) -> Any:
        """A file before a link, an original before its PDF, and `a.txt` before `a (copy).txt`."""
        path = self._paths[row]
        lesser = path.is_symlink(), path.suffix.lower() == ".pdf", len(path.parts), len(path.stem)
        return [-measure for measure in lesser]

    def size(self, row: int) -> int:
        facts = self._paths[row].lstat()
        return facts.st_size if facts.st_nlink == 1 else 0

    def write_without(self, rows: Set[int], target: Path) -> None:
        spare = {self._paths[row] for row in rows}
        with replacing(target) as draft:
            _copy_folder(self.path, draft, spare)


def _copy_folder(folder: Path, target: Path, spare: Set[Path]) -> None:
    """A link to a file becomes a file, since what it points to may be left out."""
    target.mkdir()
    for path in folder.iterdir():
        if path in spare:
            continue
        if path.is_file():
            shutil.copy2(path, target / path.name)
        elif path.is_symlink():
            (target / path.name).symlink_to(path.readlink())
        elif path.is_dir():
            _copy_folder(path, target / path.name, spare)


class Entries(Collection):
    unit = "entry", "entries"

    def __init__(self, path: Path, column: str | None, encoding: str | None) -> None:
        with on_disk(path) as file:
            data = file.read_bytes()
        self._text = decode(data, name_of(path), encoding)
        self._mark, self._encoding = _as_saved(self._text, data, encoding)
        self._entries = list(bibtex.entries(self._text))
        table = bibtex.table_of(name_of(path), self._entries)
        super().__init__(path, table.select(column or bibtex.CITATION))
        self._cited = {
            key.strip().lower()
            for row in range(len(self._entries))
            for field in _REFERRING
            for key in self._fields(row).get(field, "").split(",")
        }

    @classmethod
    def read(cls, path: Path, **options: str | None) -> "Entries":
        return cls(path, options["column"], options["encoding"])

    @staticmethod
    def check_copy(target: Path, *sources: Path | None) -> None:
        if target.suffix.lower() not in bibtex.SUFFIXES:
            raise TatparyaError(f"the copy is a BibTeX file: end the name {target.name} with .bib")
        check_target(target, *sources)

    def _fields(self, row: int) -> dict[str, str]:
        return self._entries[row].fields or {}

    def name(self, row: int) -> str:
        return repaired(self._entries[row].key) or f"entry {row + 1}"

    def item(self, row: int, detailed: bool = True) -> Item:
        fields = self._fields(row)
        details = {name: re.search(r"\d+", fields.get(name, "")) for name in _NUMBERED}
        details["doi"] = re.search(r"10\.\S+", bibtex.plain(fields.get("doi", "")).lower())
        details["last page"] = re.search(r"(?<=[-–] )\d+|(?<=[-–])\d+", fields.get("pages", ""))
        details["isbn"] = re.search(r"\d{9,12}[\dXx]", fields.get("isbn", "").replace("-", ""))
        found = {name: value[0] for name, value in details.items() if value}
        notes = (f"{name}: {bibtex.plain(fields[name])}" for name in _NOTES if fields.get(name))
        found |= self._scoped(row) | dict.fromkeys(map(repaired, notes), "")
        return super().item(row)._replace(details=found)

    def merit(self, row: int) -> Any:
        return sum(map(bool, self._fields(row).values()))

    def need(self, row: int) -> str | None:
        key = self._entries[row].key.lower()
        return "another entry refers to it" if key and key in self._cited else None

    def size(self, row: int) -> int:
        return len(self._bytes(self._text[self._entries[row].start : self._entries[row].end]))

    def write_without(self, rows: Set[int], target: Path) -> None:
        pieces, start = [], 0
        for row in sorted(rows):
            pieces.append(self._text[start : self._entries[row].start])
            start = bibtex.after(self._text, self._entries[row])
        with replacing(target) as draft:
            draft.write_bytes(self._mark + self._bytes("".join(pieces) + self._text[start:]))

    def _bytes(self, text: str) -> bytes:
        return text.encode(self._encoding, "surrogateescape")


def _as_saved(text: str, data: bytes, encoding: str | None) -> tuple[bytes, str]:
    """The byte-order mark and the encoding that turn `text` back into `data`."""
    for name in filter(None, ("utf-8", "cp1252", "utf-16-le", "utf-16-be", encoding)):
        with suppress(UnicodeError):
            body = text.encode(name, "surrogateescape")
            if data.endswith(body) and len(data) - len(body) <= 3:
                return data[: len(data) - len(body)], name
    return b"", "utf-8"


def kind_of(path: Path) -> type[Collection]:
    """A lone document counts as a folder of one file, but a text file as a table of lines."""
    suffix = path.suffix.lower()
    if path != STANDARD_INPUT and path.is_dir():
        return Files
    if suffix in DOCUMENT_SUFFIXES and suffix not in TEXT_SUFFIXES:
        return Files
    return Entries if suffix in bibtex.SUFFIXES else Collection

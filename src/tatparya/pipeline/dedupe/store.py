"""Texts and their sketches in one SQLite file, which a transaction changes whole or not at all.

The texts are the index. Sketches only save time, and are made again when their version changes.
"""

import io
import json
import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from hashlib import blake2b
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import polars as pl

from tatparya.errors import TatparyaError
from tatparya.tasks import duplicates
from tatparya.text.tokens import batches

# What an item holds besides its text. A name with a value, such as a DOI, may be absent from a
# copy but must not differ there. A name with no value, such as a picture's, must be in the copy.
Details = Mapping[str, str]
FORMAT = 1
FILE = "index.sqlite"
_APPLICATION = int.from_bytes(b"TATP")
# One sketch serves both speeds, so `accurate` is always 0.
_SCHEMA = [
    """CREATE TABLE items (position INTEGER PRIMARY KEY, identity BLOB NOT NULL UNIQUE,
    source TEXT NOT NULL, label TEXT NOT NULL, details TEXT NOT NULL, text TEXT NOT NULL)""",
    """CREATE TABLE sketches (version TEXT NOT NULL, accurate INTEGER NOT NULL,
    first INTEGER NOT NULL, parquet BLOB NOT NULL)""",
    f"PRAGMA application_id = {_APPLICATION}",
    f"PRAGMA user_version = {FORMAT}",
]
_BLOCK_ROWS, _SPARE_BLOCKS = 50_000, 100
_PAUSE = 0.05


class Item(NamedTuple):
    """`source` is where the text came from, such as a file, and `label` its place there."""

    text: str
    source: str = ""
    label: str = ""
    details: Details = {}  # noqa: RUF012

    @property
    def name(self) -> str:
        return ": ".join(filter(None, (self.source, self.label)))


@contextmanager
def opened(folder: Path | None, changing: bool = True) -> Iterator["Store"]:
    """One transaction, which waits for those of other processes. No folder gives a scratch one."""
    if folder is not None:
        _prepare(folder)
    try:
        place = "" if folder is None else folder / FILE
        with closing(
            sqlite3.connect(place, timeout=0, isolation_level=None, check_same_thread=False)
        ) as connection:
            store = Store(connection, folder, changing)
            yield store
            _patiently(connection, "COMMIT")
    except sqlite3.Error as error:
        raise TatparyaError(f"the index in {folder} cannot be used: {error}") from None


def is_writable(folder: Path) -> bool:
    return all(os.access(path, os.W_OK) for path in (folder, folder / FILE) if path.exists())


def _prepare(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise TatparyaError(f"{folder} is a file: an index is a folder")
    folder.mkdir(parents=True, exist_ok=True)
    names = {path.name for path in folder.iterdir() if not path.name.startswith(".")}
    if names and not any(name.startswith(FILE) for name in names):
        raise TatparyaError(f"{folder} holds other files: name a new or empty folder for the index")


def _patiently(connection: sqlite3.Connection, statement: str) -> sqlite3.Cursor:
    """SQLite's own waiting is deaf to Ctrl-C."""
    while True:
        try:
            return connection.execute(statement)
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY:
                raise
            time.sleep(_PAUSE)


def _identity(item: Item) -> bytes:
    return blake2b("\0".join(item[:3]).encode(), digest_size=16).digest()


class Store:
    """Items by position, from 0 in the order of their arrival."""

    def __init__(self, connection: sqlite3.Connection, folder: Path | None, changing: bool) -> None:
        self._connection, self._changing, self._lock = connection, changing, Lock()
        _patiently(connection, "BEGIN IMMEDIATE" if changing else "BEGIN")
        (application,) = _patiently(connection, "PRAGMA application_id").fetchone()
        if changing and not application and not self._rows("SELECT 1 FROM sqlite_master"):
            for statement in _SCHEMA:
                connection.execute(statement)
        elif application != _APPLICATION:
            raise TatparyaError(f"{folder} holds no index of tatparya's")
        if (version := self._rows("PRAGMA user_version")[0][0]) > FORMAT:
            raise TatparyaError(f"the index in {folder} needs a newer tatparya (format {version})")

    def __len__(self) -> int:
        return self._rows("SELECT coalesce(max(position) + 1, 0) FROM items")[0][0]

    def items(self, positions: Sequence[int]) -> list[Item]:
        rows = self._at("text, source, label, details", positions)
        return [Item(text, source, label, json.loads(more)) for text, source, label, more in rows]

    def texts(self, positions: Sequence[int]) -> list[str]:
        return [text for (text,) in self._at("text", positions)]

    def details(self, name: str, positions: Sequence[int]) -> list[str]:
        """Each item's value of one detail, or a blank."""
        return [json.loads(more).get(name, "") for (more,) in self._at("details", positions)]

    def position_of(self, item: Item) -> int | None:
        """Where an item with this text, source and label is."""
        found = self._rows("SELECT position FROM items WHERE identity = ?", _identity(item))
        return found[0][0] if found else None

    def add(self, items: Iterable[Item]) -> int:
        """Store those that are not there yet, and say how many they were."""
        before = len(self)
        self._connection.executemany(
            "INSERT OR IGNORE INTO items SELECT "
            "(SELECT coalesce(max(position) + 1, 0) FROM items), ?, ?, ?, ?, ?",
            (
                (_identity(item), item.source, item.label, json.dumps(item.details), item.text)
                for item in items
            ),
        )
        return len(self) - before

    def sketches(self) -> list[pl.DataFrame]:
        """Every item's sketch, in blocks. Those that are missing are made and, if allowed, kept."""
        version = str(duplicates.SKETCH_VERSION)
        query = "SELECT parquet FROM sketches WHERE version = ? AND NOT accurate ORDER BY first"
        try:
            blocks = [pl.read_parquet(io.BytesIO(data)) for (data,) in self._rows(query, version)]
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException, OSError):
            blocks = []
        sound, total = len(blocks), len(self)
        missing = range(sum(map(len, blocks)), total)
        texts = (text for at in missing[::1000] for text in self.texts(range(at, total)[:1000]))
        blocks += (duplicates.sketch(batch) for batch in batches(texts))
        if len(blocks) > _SPARE_BLOCKS + total // 1000:
            sound, blocks = 0, list(pl.concat(blocks).iter_slices(_BLOCK_ROWS))
        if self._changing and len(blocks) > sound:
            self._keep(blocks[sound:], sum(map(len, blocks[:sound])), version)
        return blocks

    def _keep(self, blocks: list[pl.DataFrame], first: int, version: str) -> None:
        self._rows("DELETE FROM sketches WHERE version != ? OR first >= ?", version, first)
        for block in blocks:
            block.write_parquet(data := io.BytesIO())
            self._rows("INSERT INTO sketches VALUES (?, 0, ?, ?)", version, first, data.getvalue())
            first += len(block)

    def _at(self, columns: str, positions: Sequence[int]) -> list[Any]:
        query = f"SELECT {columns} FROM json_each(?) CROSS JOIN items ON position = value"
        return self._rows(f"{query} ORDER BY key", json.dumps(list(map(int, positions))))

    def _rows(self, statement: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(statement, values).fetchall()

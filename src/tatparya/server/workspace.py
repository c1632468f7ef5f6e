"""The saved jobs: each one's files, options, results and corrections, in one SQLite file."""

import asyncio
import io
import json
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from operator import eq
from pathlib import Path
from typing import TypeVar

import polars as pl
from pydantic import Field
from starlette.exceptions import HTTPException

from tatparya.errors import TatparyaError
from tatparya.server.order import Analysed, Order
from tatparya.server.project import File
from tatparya.server.refusals import no_job
from tatparya.server.review import Changes, Review
from tatparya.server.settings import Resources
from tatparya.server.shapes import Shape

T = TypeVar("T")
FILE, FORMAT = "workspace.sqlite", 1
_APPLICATION = int.from_bytes(b"TATW")
_JOB = "job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE"
_SCHEMA = f"""PRAGMA auto_vacuum = FULL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS jobs (id TEXT PRIMARY KEY, added TEXT NOT NULL, choices TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS files ({_JOB}, position INTEGER NOT NULL, name TEXT NOT NULL,
    choices TEXT NOT NULL, content BLOB NOT NULL, PRIMARY KEY (job, position));
CREATE TABLE IF NOT EXISTS results ({_JOB} PRIMARY KEY, height INTEGER NOT NULL,
    facts TEXT NOT NULL, findings BLOB NOT NULL, unlearnt BLOB NOT NULL, context BLOB NOT NULL,
    model BLOB, brought BLOB);
CREATE TABLE IF NOT EXISTS corrections ({_JOB}, task TEXT NOT NULL, position INTEGER NOT NULL,
    label TEXT NOT NULL, PRIMARY KEY (job, task, position));
CREATE TABLE IF NOT EXISTS names ({_JOB}, source TEXT NOT NULL, name TEXT NOT NULL,
    PRIMARY KEY (job, source));
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
COMMIT"""
_FACTS = ("column", "by", "notes", "taught", "relabelled")
_LISTED = """SELECT id, (SELECT name FROM files WHERE job = id AND position = 0),
    (SELECT count(*) FROM files WHERE job = id), added, height,
    (SELECT count(DISTINCT position) FROM corrections WHERE job = id)
    FROM jobs LEFT JOIN results ON job = id ORDER BY jobs.rowid DESC"""


class SavedJob(Shape):
    id: str
    name: str = Field(description="Of the first file")
    files: int
    added: datetime
    rows: int | None = Field(description="Null until the file has been analysed")
    corrected: int = Field(description="How many rows a person has corrected or confirmed")


class Workspace:
    """Each method that takes a job is one transaction. `run` calls them in order, on a thread."""

    def __init__(self, folder: Path) -> None:
        try:
            folder.mkdir(0o700, parents=True, exist_ok=True)
            (folder / FILE).touch(0o600)
            self._connection = sqlite3.connect(folder / FILE, timeout=60, check_same_thread=False)
            self._prepare()
        except (OSError, sqlite3.Error) as error:
            cause = getattr(error, "strerror", None) or error
            raise TatparyaError(
                f"cannot use the workspace {folder} ({cause}): give --workspace or --no-save"
            ) from None
        self._thread = ThreadPoolExecutor(1, "tatparya-workspace")

    def _prepare(self) -> None:
        sql = self._connection.execute
        application, version = (
            sql(f"PRAGMA {name}").fetchone()[0] for name in ("application_id", "user_version")
        )
        if not (application or sql("SELECT 1 FROM sqlite_master").fetchall()):
            self._connection.executescript(_SCHEMA)
        elif application != _APPLICATION or version > FORMAT:
            self._connection.close()
            ours = application == _APPLICATION
            raise sqlite3.Error("it needs a newer tatparya" if ours else "it is not tatparya's")
        sql("PRAGMA foreign_keys = ON")
        sql("PRAGMA secure_delete = ON")

    def run(self, call: Callable[[], T]) -> asyncio.Future[T]:
        """The call is made even if nobody waits for it."""

        def transaction() -> T:
            try:
                with self._connection:
                    return call()
            except sqlite3.IntegrityError:
                raise no_job() from None  # Another server on this workspace has deleted it.
            except sqlite3.Error as error:
                raise HTTPException(507, f"the workspace failed: {error}") from None

        return asyncio.shield(asyncio.wrap_future(self._thread.submit(transaction)))

    def close(self) -> None:
        self._thread.submit(self._connection.close)
        self._thread.shutdown()

    def listed(self) -> list[SavedJob]:
        rows = self._connection.execute(_LISTED)
        return [SavedJob(**dict(zip(SavedJob.model_fields, row, strict=True))) for row in rows]

    def add(self, job: str, order: Order) -> None:
        values = (job, datetime.now(UTC).isoformat(timespec="seconds"), json.dumps(order.choices))
        self._connection.execute("INSERT INTO jobs VALUES (?, ?, ?)", values)
        self._set_files(job, (), order.files)

    def _set_files(self, job: str, earlier: Sequence[File], files: Sequence[File]) -> None:
        """They differ from the `earlier` ones only at the end."""
        sql = self._connection.execute
        stored = sql("SELECT content, choices FROM files WHERE job = ? ORDER BY position", [job])
        if stored.fetchall() != [(file.content, json.dumps(file.choices)) for file in earlier]:
            raise HTTPException(409, "another server changed this job's files: restart this one")
        same = sum(map(eq, earlier, files))
        sql("DELETE FROM files WHERE job = ? AND position >= ?", [job, same])
        for position, file in enumerate(files[same:], same):
            values = (job, position, file.name, json.dumps(file.choices), file.content)
            sql("INSERT INTO files VALUES (?, ?, ?, ?, ?)", values)

    def keep(self, job: str, earlier: Order, order: Order, found: Analysed, kept: int) -> None:
        """The first `kept` rows are those of the `earlier` order, and keep their corrections."""
        sql = self._connection.execute
        self._set_files(job, earlier.files, order.files)
        facts = json.dumps({name: getattr(found, name) for name in _FACTS})
        frames = map(_parquet, (found.rows, found.unlearnt, found.context))
        values = (job, found.rows.height, facts, *frames, found.model, found.brought)
        sql("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)
        sql("DELETE FROM corrections WHERE job = ? AND position >= ?", [job, kept])

    def correct(self, job: str, changes: Changes) -> None:
        sql = self._connection.execute
        for position, labels in changes.items():
            for task, label in labels.items():
                key = (job, task, position)
                if label is None:
                    sql("DELETE FROM corrections WHERE (job, task, position) = (?, ?, ?)", key)
                else:
                    sql("REPLACE INTO corrections VALUES (?, ?, ?, ?)", (*key, json.dumps(label)))

    def rename(self, job: str, names: dict[str, str]) -> None:
        lines = [(job, source, name) for source, name in names.items()]
        self._connection.executemany("REPLACE INTO names VALUES (?, ?, ?)", lines)

    def delete(self, job: str) -> bool:
        return self._connection.execute("DELETE FROM jobs WHERE id = ?", [job]).rowcount > 0

    def load(self, job: str, resources: Resources) -> tuple[Order, Review | None]:
        """There is no review if the server stopped before the job had ended."""
        sql = self._connection.execute
        if not (row := sql("SELECT choices FROM jobs WHERE id = ?", [job]).fetchone()):
            raise no_job()
        saved = sql(
            "SELECT name, content, choices FROM files WHERE job = ? ORDER BY position", [job]
        )
        files = tuple(File(name, content, **json.loads(own)) for name, content, own in saved)
        return Order(files, resources, **json.loads(row[0])), self._review(job)

    def _review(self, job: str) -> Review | None:
        sql, columns = (
            self._connection.execute,
            "facts, findings, unlearnt, context, model, brought",
        )
        if not (row := sql(f"SELECT {columns} FROM results WHERE job = ?", [job]).fetchone()):
            return None
        facts, findings, unlearnt, context, model, brought = row
        known = json.loads(facts)
        known["taught"] = {int(at): label for at, label in known["taught"].items()}
        found = Analysed(
            rows=pl.read_parquet(findings),
            context=pl.read_parquet(context),
            unlearnt=pl.read_parquet(unlearnt),
            model=model,
            brought=brought,
            **known,
        )
        corrections: dict[str, dict[int, object]] = {}
        lines = sql("SELECT task, position, label FROM corrections WHERE job = ?", [job])
        for task, at, label in lines:
            corrections.setdefault(task, {})[at] = json.loads(label)
        names = dict(sql("SELECT source, name FROM names WHERE job = ?", [job]))
        return Review(found, corrections, names)


def _parquet(frame: pl.DataFrame) -> bytes:
    frame.write_parquet(content := io.BytesIO())
    return content.getvalue()

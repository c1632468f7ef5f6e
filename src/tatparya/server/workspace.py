"""The saved jobs: each one's file, options, results and corrections, in one SQLite file."""

import asyncio
import io
import json
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

import polars as pl
from pydantic import Field
from starlette.exceptions import HTTPException

from tatparya.errors import TatparyaError
from tatparya.server.order import Analysed, Order
from tatparya.server.refusals import no_job
from tatparya.server.review import Review
from tatparya.server.settings import Resources
from tatparya.server.shapes import Shape
from tatparya.server.uploads import Upload

T = TypeVar("T")
FILE, FORMAT = "workspace.sqlite", 1
_APPLICATION = int.from_bytes(b"TATW")
_JOB = "job TEXT NOT NULL REFERENCES jobs ON DELETE CASCADE"
_SCHEMA = f"""PRAGMA auto_vacuum = FULL;
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS jobs (id TEXT PRIMARY KEY, name TEXT NOT NULL, added TEXT NOT NULL,
    reading TEXT NOT NULL, options TEXT NOT NULL, content BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS results ({_JOB} PRIMARY KEY, height INTEGER NOT NULL,
    facts TEXT NOT NULL, findings BLOB NOT NULL, unlearnt BLOB NOT NULL, grouping BLOB, model BLOB);
CREATE TABLE IF NOT EXISTS corrections ({_JOB}, task TEXT NOT NULL, position INTEGER NOT NULL,
    label TEXT NOT NULL, PRIMARY KEY (job, task, position));
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT};
COMMIT"""
_LISTED = """SELECT id, name, added, height,
    (SELECT count(DISTINCT position) FROM corrections WHERE job = id)
    FROM jobs LEFT JOIN results ON job = id ORDER BY jobs.rowid DESC"""


class SavedJob(Shape):
    id: str
    name: str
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
        upload, now = order.upload, datetime.now(UTC).isoformat(timespec="seconds")
        reading, options = _json(upload, "name", "content"), _json(order, "upload", "resources")
        values = (job, upload.name, now, reading, options, upload.content)
        self._connection.execute("INSERT INTO jobs VALUES (?, ?, ?, ?, ?, ?)", values)

    def keep(self, job: str, found: Analysed) -> None:
        facts = _json(found, "rows", "unlearnt", "groups", "model")
        groups = None if found.groups is None else _parquet(found.groups.to_frame())
        frames = (_parquet(found.rows), _parquet(found.unlearnt), groups)
        values = (job, found.rows.height, facts, *frames, found.model)
        self._connection.execute("REPLACE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", values)

    def correct(self, job: str, position: int, labels: dict[str, str | None]) -> None:
        sql = self._connection.execute
        for task, label in labels.items():
            key = (job, task, position)
            if label is None:
                sql("DELETE FROM corrections WHERE (job, task, position) = (?, ?, ?)", key)
            else:
                sql("REPLACE INTO corrections VALUES (?, ?, ?, ?)", (*key, label))

    def delete(self, job: str) -> bool:
        return self._connection.execute("DELETE FROM jobs WHERE id = ?", [job]).rowcount > 0

    def load(self, job: str, resources: Resources) -> tuple[Order, Review | None]:
        """There is no review if the server stopped before the job had ended."""
        sql = self._connection.execute
        found = sql("SELECT name, reading, options, content FROM jobs WHERE id = ?", [job])
        if not (row := found.fetchone()):
            raise no_job()
        name, reading, options, content = row
        upload = Upload(name, content, **json.loads(reading))
        return Order(upload, resources, **json.loads(options)), self._review(job)

    def _review(self, job: str) -> Review | None:
        sql, columns = self._connection.execute, "facts, findings, unlearnt, grouping, model"
        if not (row := sql(f"SELECT {columns} FROM results WHERE job = ?", [job]).fetchone()):
            return None
        facts, findings, unlearnt, groups, model = row
        found = Analysed(
            rows=pl.read_parquet(findings),
            groups=pl.read_parquet(groups).to_series() if groups else None,
            unlearnt=pl.read_parquet(unlearnt),
            model=model,
            **json.loads(facts),
        )
        taught = {int(at): label for at, label in found.taught.items()}
        review = Review(replace(found, taught=taught))
        corrections = sql("SELECT task, position, label FROM corrections WHERE job = ?", [job])
        for task, at, label in corrections:
            review.corrections[task][at] = label
        return review


def _json(record: object, *left_out: str) -> str:
    return json.dumps({name: own for name, own in vars(record).items() if name not in left_out})


def _parquet(frame: pl.DataFrame) -> bytes:
    frame.write_parquet(content := io.BytesIO())
    return content.getvalue()

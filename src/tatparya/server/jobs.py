"""Jobs on uploaded files. Those in use are in memory, and all are in the workspace, if any."""

import asyncio
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Any, Literal, TypeVar

from pydantic import Field
from starlette.exceptions import HTTPException

from tatparya.errors import TatparyaError
from tatparya.server import APOLOGY, log, trace
from tatparya.server.order import Analysed, Order
from tatparya.server.refusals import busy, no_job
from tatparya.server.review import Changes, Renaming, Review
from tatparya.server.settings import Settings
from tatparya.server.shapes import Shape
from tatparya.server.worker import Worker
from tatparya.server.workspace import SavedJob, Workspace

T = TypeVar("T")
Outcome = tuple[Analysed, int]  # with the number of first rows that are as they were
_ABANDONED = 600  # seconds without use; an open page calls every minute


class Progress(Shape):
    id: str
    name: str
    state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
    stage: Literal["reading", "analysing", "comparing", "learning"] | None = None
    done: int = Field(default=0, description="Rows so far")
    total: int | None = None
    error: str | None = Field(default=None, description="Why the last work on the job failed")
    column: str | None = None
    by: str | None = Field(default=None, description="The column that gives each row's `group`")
    files: list[str]
    choices: dict[str, str | bool | list[str] | None] = Field(description="As for the last file")
    notes: list[str] = Field(default=[], description="What was assumed or left out")
    learnt_from: int = Field(
        default=0, description="How many corrections the labels have learnt from"
    )
    relabelled: int = Field(default=0, description="How many other rows the last learning changed")
    brought_model: bool = Field(default=False, description="Whether a model was brought in")


class FileJob:
    def __init__(self, key: str, order: Order) -> None:
        self.progress = Progress(id=key, name=order.files[0].name, **_described(order))
        self.order: Order | None = order
        self.review: Review | None = None
        self.work: asyncio.Task[Outcome] | None = None
        self.expiry: asyncio.TimerHandle | None = None
        self.used = time.monotonic()

    @property
    def is_abandoned(self) -> bool:
        """Nobody has called for it of late, and it holds nobody's work."""
        review = self.review
        edited = review and (review.names or any(review.corrections.values()))
        return bool(review and not edited) and time.monotonic() - self.used > _ABANDONED

    def finished(self) -> tuple[Order, Review]:
        if not (self.order and self.review and self.progress.state == "done"):
            raise HTTPException(409, f"the job's state is {self.progress.state}, not done")
        return self.order, self.review

    async def cancel(self) -> None:
        if self.work and self.work.cancel():
            await asyncio.wait([self.work])

    def told(self, stage: str, done: int, total: int | None) -> None:
        self._set(state="running", stage=stage, done=done, total=total)

    def settle(self, work: asyncio.Task[Outcome], order: Order) -> None:
        """Take in the end of some work. Later work that fails leaves the job as it was."""
        self.work = None
        if error := None if work.cancelled() else work.exception():
            self._set(error=_reason(error))
        elif not work.cancelled():
            (found, kept), self.order = work.result(), order
            self._set(**_described(order))
            self.review = self.review.after(found, kept) if self.review else Review(found)
        if self.review:
            self.show(self.review)
        else:
            self.order = None
            self._set(stage=None, state="failed" if error else "cancelled")

    def show(self, review: Review) -> None:
        self.review, found = review, review.analysed
        self._set(stage=None, state="done", done=found.rows.height, total=found.rows.height)
        self._set(learnt_from=len(found.taught), relabelled=found.relabelled, notes=found.notes)
        self._set(column=found.column, by=found.by, brought_model=bool(found.brought))

    def _set(self, **changes: object) -> None:
        self.progress = self.progress.model_copy(update=changes)


def _described(order: Order) -> dict[str, Any]:
    choices = order.choices | order.files[-1].choices
    return {"files": [file.name for file in order.files], "choices": choices}


def _reason(error: BaseException) -> str:
    if isinstance(error, TatparyaError):
        return str(error)
    if isinstance(error, HTTPException):
        return error.detail
    log.error("A job failed:\n%s", trace(error))
    return APOLOGY


class Jobs:
    """Without a workspace, a job's id is its only key: there is no list of jobs."""

    def __init__(self, worker: Worker, settings: Settings) -> None:
        self._worker = worker
        self._settings = settings
        self._jobs: dict[str, FileJob] = {}  # The one that was used last is last.
        self._workspace = Workspace(settings.workspace) if settings.workspace else None

    @contextmanager
    def room(self) -> Iterator[ExitStack]:
        """Room for a new job, taken before its file is read. `add` takes it over."""
        most = self._settings.most_kept_jobs
        self._thin()
        if not self._workspace and sum(bool(job.order) for job in self._jobs.values()) >= most:
            spare = [job for job in self._jobs.values() if job.is_abandoned and not job.work]
            if not spare:
                raise busy("jobs are kept (delete those that are finished)")
            self._forget(spare[0])
        with self.place() as place:
            yield place

    @contextmanager
    def place(self) -> Iterator[ExitStack]:
        with ExitStack() as place:
            place.enter_context(self._worker.place())
            yield place

    async def add(self, order: Order, place: ExitStack) -> Progress:
        key = secrets.token_urlsafe(16)
        await self._saving(lambda saved: saved.add(key, order))
        return self.start(FileJob(key, order), order, order.analyse, place)

    def start(
        self, job: FileJob, order: Order, call: Callable[[], Analysed], place: ExitStack
    ) -> Progress:
        held, key, earlier = place.pop_all(), job.progress.id, job.order or order

        async def run() -> Outcome:
            found = await self._worker.run(call, job.told)
            kept = job.review.analysed.shared_rows(found.rows["text"]) if job.review else 0
            with suppress(asyncio.CancelledError):  # It is too late to cancel.
                await self._saving(lambda saved: saved.keep(key, earlier, order, found, kept))
            return found, kept

        def ended(work: asyncio.Task[Outcome]) -> None:
            held.close()
            job.settle(work, order)
            if key in self._jobs:
                self._keep(job)
                if self._workspace and not job.order:
                    self._workspace.run(partial(self._workspace.delete, key))

        job.progress = job.progress.model_copy(update={"state": "waiting", "error": None})
        job.work = asyncio.create_task(run())
        job.work.add_done_callback(ended)
        self._keep(job)
        return job.progress

    async def listed(self) -> list[SavedJob]:
        return await self._saving(Workspace.listed) or []

    async def find(self, key: str) -> FileJob:
        """A job that the server's end cut short starts again here."""
        loaded = None
        if key not in self._jobs:
            loaded = await self._saving(lambda saved: saved.load(key, self._settings.resources))
        if job := self._jobs.get(key):
            self._keep(job)
            return job
        if not loaded:
            raise no_job()
        order, review = loaded
        job = FileJob(key, order)
        self._thin()
        if review:
            job.show(review)
            self._keep(job)
        else:
            with self.place() as place:
                self.start(job, order, order.analyse, place)
        return job

    async def correct(self, job: FileJob, changes: Changes) -> Review:
        await self._saving(lambda saved: saved.correct(job.progress.id, changes))
        assert job.review
        job.review = job.review.corrected(changes)
        return job.review

    async def rename(self, job: FileJob, renaming: Renaming) -> Review:
        names = await asyncio.to_thread(job.finished()[1].new_names, renaming)
        await self._saving(lambda saved: saved.rename(job.progress.id, names))
        assert job.review
        job.review = replace(job.review, names=job.review.names | names)
        return job.review

    async def delete(self, key: str) -> None:
        was_saved = await self._saving(lambda saved: saved.delete(key))
        if job := self._jobs.get(key):
            await self._stop(job)
        elif not was_saved:
            raise no_job()

    async def close(self) -> None:
        await asyncio.gather(*map(self._stop, list(self._jobs.values())))
        if self._workspace:
            self._workspace.close()

    async def _saving(self, call: Callable[[Workspace], T]) -> T | None:
        workspace = self._workspace
        return await workspace.run(partial(call, workspace)) if workspace else None

    def _thin(self) -> None:
        """Drop from memory the least used of the jobs that are saved or have left no results."""
        idle = [job for job in self._jobs.values() if not job.work]
        spare = [job for job in idle if self._workspace or not job.order]
        for job in spare[: -self._settings.most_kept_jobs]:
            self._forget(job)

    def _keep(self, job: FileJob) -> None:
        self._forget(job)
        self._jobs[job.progress.id], job.used = job, time.monotonic()
        if not job.work:
            loop = asyncio.get_running_loop()
            job.expiry = loop.call_later(self._settings.keep_seconds, self._forget, job)

    async def _stop(self, job: FileJob) -> None:
        self._forget(job)
        await job.cancel()

    def _forget(self, job: FileJob) -> None:
        if job.expiry:
            job.expiry.cancel()
        self._jobs.pop(job.progress.id, None)

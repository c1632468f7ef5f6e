"""Jobs on uploaded files. They live in memory, until they are deleted or have lain unused."""

import asyncio
import secrets
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Literal

from pydantic import Field
from starlette.exceptions import HTTPException

from tatparya.errors import TatparyaError
from tatparya.server import APOLOGY, log, trace
from tatparya.server.order import Analysed, Order
from tatparya.server.refusals import busy
from tatparya.server.review import Review
from tatparya.server.settings import Settings
from tatparya.server.shapes import Shape
from tatparya.server.worker import Worker


class Progress(Shape):
    id: str
    name: str
    state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
    stage: Literal["reading", "analysing", "comparing", "learning"] | None = None
    done: int = Field(default=0, description="Rows so far")
    total: int | None = None
    error: str | None = Field(default=None, description="Why the job, or its last learning, failed")
    column: str | None = None
    by: str | None = Field(default=None, description="The column that gives each row's `group`")
    notes: list[str] = Field(default=[], description="What was assumed or left out")
    learnt_from: int = Field(
        default=0, description="How many corrections the labels have learnt from"
    )
    relabelled: int = Field(default=0, description="How many other rows the last learning changed")


class FileJob:
    def __init__(self, order: Order, name: str) -> None:
        self.progress = Progress(id=secrets.token_urlsafe(16), name=name)
        self.order: Order | None = order
        self.review: Review | None = None
        self.work: asyncio.Task[Analysed] | None = None
        self.expiry: asyncio.TimerHandle | None = None

    def finished(self) -> tuple[Order, Review]:
        if not (self.order and self.review and self.progress.state == "done"):
            raise HTTPException(409, f"the job's state is {self.progress.state}, not done")
        return self.order, self.review

    async def cancel(self) -> None:
        if self.work and self.work.cancel():
            await asyncio.wait([self.work])

    def told(self, stage: str, done: int, total: int | None) -> None:
        self._set(state="running", stage=stage, done=done, total=total)

    def settle(self, work: asyncio.Task[Analysed]) -> None:
        """Take in the end of some work. Learning that fails leaves the labels as they were."""
        self.work = None
        self._set(stage=None, state="done")
        if not (work.cancelled() or work.exception()):
            analysed = work.result()
            self.review = self.review or Review(analysed)
            self.review.analysed = analysed
            by = None if analysed.groups is None else analysed.groups.name
            self._set(column=analysed.column, by=by, notes=analysed.notes)
            self._set(learnt_from=len(analysed.taught), relabelled=analysed.relabelled)
        if error := None if work.cancelled() else work.exception():
            self._set(error=_reason(error))
        if self.review:
            self._set(done=self.review.analysed.rows.height, total=self.review.analysed.rows.height)
        else:
            self.order = None
            self._set(state="failed" if error else "cancelled")

    def _set(self, **changes: object) -> None:
        self.progress = self.progress.model_copy(update=changes)


def _reason(error: BaseException) -> str:
    if isinstance(error, TatparyaError):
        return str(error)
    log.error("A job failed:\n%s", trace(error))
    return APOLOGY


class Jobs:
    """A job's id is its only key: there is no list of jobs."""

    def __init__(self, worker: Worker, settings: Settings) -> None:
        self._worker = worker
        self._settings = settings
        self._jobs: dict[str, FileJob] = {}

    @contextmanager
    def room(self) -> Iterator[ExitStack]:
        """Room for a new job, taken before its file is read. `start` takes it over."""
        most = self._settings.most_kept_jobs
        ended = [job for job in self._jobs.values() if job.order is None]
        for job in ended[:-most]:
            self._forget(job)
        if sum(job.order is not None for job in self._jobs.values()) >= most:
            raise busy("jobs are kept (delete those that are finished)")
        with self.place() as place:
            yield place

    @contextmanager
    def place(self) -> Iterator[ExitStack]:
        with ExitStack() as place:
            place.enter_context(self._worker.place())
            yield place

    def start(self, job: FileJob, call: Callable[[], Analysed], place: ExitStack) -> Progress:
        held = place.pop_all()

        def ended(work: asyncio.Task[Analysed]) -> None:
            held.close()
            job.settle(work)
            if job.progress.id in self._jobs:
                self._keep(job)

        self._jobs[job.progress.id] = job
        job.progress = job.progress.model_copy(update={"state": "waiting", "error": None})
        job.work = asyncio.create_task(self._worker.run(call, job.told))
        job.work.add_done_callback(ended)
        self._keep(job)
        return job.progress

    def find(self, name: str) -> FileJob:
        if name not in self._jobs:
            raise HTTPException(404, "there is no such job: it was deleted, or lay unused too long")
        self._keep(self._jobs[name])
        return self._jobs[name]

    async def delete(self, job: FileJob) -> None:
        self._forget(job)
        await job.cancel()

    async def close(self) -> None:
        await asyncio.gather(*map(self.delete, list(self._jobs.values())))

    def _keep(self, job: FileJob) -> None:
        if job.expiry:
            job.expiry.cancel()
        if not job.work:
            loop = asyncio.get_running_loop()
            job.expiry = loop.call_later(self._settings.keep_seconds, self._forget, job)

    def _forget(self, job: FileJob) -> None:
        if job.expiry:
            job.expiry.cancel()
        self._jobs.pop(job.progress.id, None)

"""The routes for files: preview one, start a job, review its rows and download its results."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, Literal, TypeVar

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response
from pydantic import BaseModel, ConfigDict, Field

from tatparya.report.dates import ORDERS
from tatparya.report.layout import PAGES
from tatparya.server import edited_table, uploads
from tatparya.server.corrections import Correction
from tatparya.server.endpoints import TaskName, one_of
from tatparya.server.jobs import FileJob, Jobs, Progress
from tatparya.server.lanes import Lanes, check_encoder, while_wanted
from tatparya.server.listing import Filter, Row, RowPage
from tatparya.server.order import REPORT, Order
from tatparya.server.overview import Overview
from tatparya.server.project import FILE_CHOICES, File
from tatparya.server.review import Renaming
from tatparya.server.settings import Settings
from tatparya.server.shapes import Shape
from tatparya.server.workspace import SavedJob

F = TypeVar("F", bound=Callable[..., Any])
_BYTES = "application/octet-stream"
_FILE = {"content": {_BYTES: {"schema": {"type": "string", "format": "binary"}}}}
_TAKES_FILE = {"requestBody": _FILE | {"description": "The file itself"}}
_GIVES_FILE: dict[str, Any] = {"response_class": Response, "responses": {200: _FILE}}
_UPLOADS_A_JOB = 4  # Its files together may be so many times the largest upload.
DateOrder, Page = one_of(*ORDERS), one_of(*PAGES)


class ReadOptions(BaseModel):
    model_config = ConfigDict(extra="forbid")

    name: str = Field(
        pattern=r"^[^/\\\x00-\x1f]+$",
        max_length=255,
        description="The file's name, with no folder. Its suffix tells the format",
        examples=["comments.csv"],
    )
    column: str | None = Field(None, description="The column of texts, where that is not plain")
    sheet: str | None = None
    encoding: str | None = Field(None, pattern=r"^[A-Za-z0-9_-]{1,30}$")
    file_of: str | None = Field(None, description="A job whose last file stands for the body")

    async def upload(self, request: Request, jobs: Jobs) -> File:
        content = b"".join([part async for part in request.stream()])
        if self.file_of is not None:
            content = (await jobs.find(self.file_of)).finished()[0].files[-1].content
        return File(self.name, content, **self.file_choices)

    @property
    def file_choices(self) -> dict[str, Any]:
        return self.model_dump(include=set(FILE_CHOICES))


class FileChoices(ReadOptions):
    date: str | None = Field(None, description="The column of dates, if that is not plain")
    date_order: DateOrder | None = None  # type: ignore[valid-type]
    by: str | None = Field(None, description="The column whose values the report compares")
    rating: str | None = Field(None, description="The column of ratings, if that is not plain")


class Choices(FileChoices):
    tasks: list[TaskName] | None = None
    topics: str | None = Field(None, max_length=5000, description="Between commas")
    accurate: bool = False
    page: Page | None = None  # type: ignore[valid-type]


class Preview(Shape):
    sheets: list[str]
    question: str | None = Field(description="Set if the sheet or column must be chosen")
    columns: list[str] = Field([])
    column: str | None = Field(None, description="The column that holds the texts")
    rows: int | None = None
    sample: list[list[str]] = Field([])
    notes: list[str] = Field([])
    has_results: bool = Field(False, description="Whether tatparya wrote this table")


class Taken(Shape):
    rows: int = Field(description="How many rows got a correction from the table")


def add_job_routes(router: APIRouter, lanes: Lanes, jobs: Jobs, settings: Settings) -> None:
    async def found(job: str) -> FileJob:
        return await jobs.find(job)

    Job = Annotated[FileJob, Depends(found)]

    def route(method: str, path: str, **options: Any) -> Callable[[F], F]:
        return router.api_route(f"/api/{path}", methods=[method], tags=["files"], **options)

    @route("POST", "preview", openapi_extra=_TAKES_FILE)
    async def preview(reading: Annotated[ReadOptions, Query()], request: Request) -> Preview:
        """A file's sheets, columns and first rows. Nothing is kept."""
        with lanes.previews.place():
            call = partial(uploads.preview, await reading.upload(request, jobs))
            return Preview(**await while_wanted(request, lanes.previews, call))

    @route("POST", "jobs", status_code=202, openapi_extra=_TAKES_FILE)
    async def start_job(choices: Annotated[Choices, Query()], request: Request) -> Progress:
        """Analyse every row of a file, as `tatparya analyze` does."""
        check_encoder(choices.accurate)
        with jobs.room() as place:
            asked = choices.model_dump(exclude=set(FileChoices.model_fields))
            order = Order((await choices.upload(request, jobs),), settings.resources, **asked)
            return await jobs.add(order, place)

    @route("POST", "jobs/{job}/files", status_code=202, openapi_extra=_TAKES_FILE)
    async def add_file(
        job: Job, choices: Annotated[FileChoices, Query()], request: Request
    ) -> Progress:
        """Add a file's rows. All rows are analysed again, with the job's issues and learning."""
        with jobs.place() as place:
            file = await choices.upload(request, jobs)
            job = await jobs.find(job.progress.id)  # It may have changed during the upload.
            order, review = job.finished()
            if any((own.content, own.sheet) == (file.content, file.sheet) for own in order.files):
                raise HTTPException(409, "the job already holds this file")
            order = replace(order, files=(*order.files, file))
            limit = _UPLOADS_A_JOB * settings.most_upload
            if sum(len(own.content) for own in order.files) > limit:
                raise HTTPException(413, f"a job's files may have {limit / 1e6:g} MB together")
            return jobs.start(job, order, partial(order.analyse, review.analysed), place)

    @route("PUT", "jobs/{job}/files/last", status_code=202)
    async def read_last_file_again(job: Job, choices: Annotated[FileChoices, Query()]) -> Progress:
        """With other choices. Its rows keep their corrections if their texts stay the same."""
        content = job.finished()[0].files[-1].content
        return with_last(job, File(choices.name, content, **choices.file_choices))

    @route("DELETE", "jobs/{job}/files/last", status_code=202)
    async def remove_last_file(job: Job) -> Progress:
        """Delete the file that was added last, with its rows' corrections."""
        if len(job.finished()[0].files) == 1:
            raise HTTPException(409, "this is the job's only file: delete the job")
        return with_last(job)

    def with_last(job: FileJob, *last: File) -> Progress:
        order, review = job.finished()
        order = replace(order, files=(*order.files[:-1], *last))
        with jobs.place() as place:
            return jobs.start(job, order, partial(order.analyse, review.analysed), place)

    @route("GET", "jobs")
    async def list_jobs() -> list[SavedJob]:
        """The saved jobs, the latest first. A server that does not save lists none."""
        return await jobs.listed()

    @route("GET", "jobs/{job}")
    async def job_progress(job: Job) -> Progress:
        """How far a job has come."""
        return job.progress

    @route("POST", "jobs/{job}/cancel")
    async def cancel_job(job: Job) -> Progress:
        """Stop the work at once. Stopping the learning leaves the labels as they were."""
        await job.cancel()
        return job.progress

    @route("DELETE", "jobs/{job}", status_code=204)
    async def delete_job(job: str) -> None:
        """Stop a job, and delete its file, results and corrections for good."""
        await jobs.delete(job)

    @route("GET", "jobs/{job}/rows")
    async def list_rows(job: Job, wanted: Annotated[Filter, Query()]) -> RowPage:
        """A page of the rows that pass every filter."""
        review = job.finished()[1]
        return await asyncio.to_thread(lambda: review.listing.page(wanted))

    @route("GET", "jobs/{job}/findings")
    async def list_findings(job: Job) -> Overview:
        """The ranked issues, praise and requests, and the negative rows by period and group."""
        review = job.finished()[1]
        return await asyncio.to_thread(lambda: review.overview)

    @route("PATCH", "jobs/{job}/findings")
    async def rename_issue(job: Job, renaming: Renaming) -> Overview:
        """Rename, merge or hide an issue. The rows and the downloads then follow."""
        review = await jobs.rename(job, renaming)
        return await asyncio.to_thread(lambda: review.overview)

    @route("PATCH", "jobs/{job}/rows/{row}")
    async def correct_row(job: Job, row: int, correction: Correction) -> Row:
        """Correct or confirm a row's labels. The downloads then hold them."""
        review = await jobs.correct(job, dict([job.finished()[1].checked(row, correction)]))
        return await asyncio.to_thread(lambda: review.listing.shown([row])[0])

    @route("GET", "jobs/{job}/table", **_GIVES_FILE)
    async def download_table(
        job: Job,
        request: Request,
        format: Literal["xlsx", "csv", "tsv", "jsonl", "parquet"] = "xlsx",
    ) -> Response:
        """Every row and column of the file, with the results beside them."""
        return _download(await written(job, request, format), f"analysed.{format}")

    @route("PUT", "jobs/{job}/table", openapi_extra=_TAKES_FILE)
    async def bring_table(
        job: Job, reading: Annotated[ReadOptions, Query()], request: Request
    ) -> Taken:
        """Take as corrections the labels that were changed in a downloaded table."""
        with lanes.long.place():
            table = await reading.upload(request, jobs)
            table = replace(table, column=table.column or job.finished()[1].analysed.column)
            cells = await while_wanted(request, lanes.long, partial(edited_table.cells, table))
        job = await jobs.find(job.progress.id)
        review = job.finished()[1]
        changes = await asyncio.to_thread(review.edits_in, cells)
        if job.finished()[1].analysed is not review.analysed:
            raise HTTPException(409, "the job's rows changed meanwhile: send the table again")
        await jobs.correct(job, changes)
        return Taken(rows=len(changes))

    @route("GET", "jobs/{job}/report", **_GIVES_FILE)
    async def download_report(job: Job, request: Request) -> Response:
        """The report, as one HTML file."""
        return _download(await written(job, request, REPORT), f"report.{REPORT}")

    @route("POST", "jobs/{job}/learn", status_code=202)
    async def learn(job: Job) -> Progress:
        """Adapt the sentiment model to the corrected and confirmed rows, and label all again."""
        order, review = job.finished()
        if not ((labels := review.sentiments()) or review.analysed.brought):
            raise HTTPException(409, "correct or confirm the sentiment of some rows first")
        with jobs.place() as place:
            return jobs.start(job, order, partial(order.learn, review.analysed, labels), place)

    @route("GET", "jobs/{job}/model", **_GIVES_FILE)
    async def download_model(job: Job, request: Request) -> Response:
        """A model adapted to all corrections so far: a zip archive of a folder for `--model`."""
        order, review = job.finished()
        model, labels = review.analysed.model, review.sentiments()
        if not (model and (labels or review.analysed.brought)):
            raise HTTPException(409, "the job has not learnt from any corrections")
        if labels != review.analysed.taught:
            with lanes.long.place():
                await request.body()
                call = partial(order.model, review.analysed, labels)
                model = await while_wanted(request, lanes.long, call)
        return _download(model, "model.zip")

    @route("PUT", "jobs/{job}/model", status_code=202, openapi_extra=_TAKES_FILE)
    async def bring_model(job: Job, request: Request) -> Progress:
        """Label all rows again with a downloaded model. Learning then goes on from it."""
        with jobs.place() as place:
            archive = await request.body()
            job = await jobs.find(job.progress.id)
            order, review = job.finished()
            if "sentiment" not in review.analysed.rows:
                raise HTTPException(409, "the job did not run sentiment")
            return jobs.start(job, order, partial(order.bring, review.analysed, archive), place)

    async def written(job: FileJob, request: Request, suffix: str) -> bytes:
        order, review = job.finished()
        with lanes.long.place():
            await request.body()
            changed = await asyncio.to_thread(lambda: review.corrected_columns)
            return await while_wanted(
                request, lanes.long, partial(order.written, review.analysed, changed, suffix)
            )


def _download(content: bytes, name: str) -> Response:
    """`name` is ours, never the user's."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, headers=headers, media_type=_BYTES)

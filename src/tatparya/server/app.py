"""The application: routes, pages and the guard in front of them."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any, Literal

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from pydantic import Field
from starlette.exceptions import HTTPException

from tatparya.errors import TatparyaError
from tatparya.lang import LANGUAGES
from tatparya.server import refusals
from tatparya.server.endpoints import add_task_routes
from tatparya.server.guard import Guard
from tatparya.server.job_routes import add_job_routes
from tatparya.server.jobs import Jobs
from tatparya.server.lanes import ENCODER_METHODS, Lanes, has_encoder
from tatparya.server.pages import add_pages
from tatparya.server.settings import MOST_TEXTS, Settings
from tatparya.server.shapes import Shape
from tatparya.tasks import TASKS, get_task
from tatparya.tasks.language import NAMES
from tatparya.tasks.task import METHOD
from tatparya.version import __version__
from tatparya.wordnet import starter
from tatparya.wordnet.catalogue import INDOWORDNET_NAMES, RESOURCES


class Health(Shape):
    status: Literal["ok"] = "ok"


class Info(Shape):
    version: str
    methods: dict[str, list[str]] = Field(description="Each task's published methods")
    languages: dict[str, str]
    encoder: bool = Field(description="Can `accurate` and the `encoder_methods` be used?")
    encoder_methods: list[str]
    english_senses: bool = Field(description="Is there an English wordnet?")
    lacking: dict[str, list[str]] = Field(description="The Indian languages without tags or senses")
    most_texts: int
    most_json_bytes: int
    most_upload_bytes: int
    keep_seconds: float = Field(description="A job leaves memory this long after its last use")
    workspace: str | None = Field(description="The folder where jobs are saved, if they are")


def create_app(settings: Settings) -> FastAPI:
    lanes = Lanes(settings)
    jobs = Jobs(lanes.jobs, settings)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await jobs.close()
        await lanes.close()

    errors = (HTTPException, RequestValidationError, TatparyaError)
    app = FastAPI(
        title="tatparya",
        summary="What text in Indian languages and English means. Offsets count code points.",
        version=__version__,
        lifespan=lifespan,
        responses=refusals.RESPONSES,
        exception_handlers=dict.fromkeys(errors, refusals.answer),
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
        # FastAPI's own pages fetch scripts from elsewhere, and its telemetry records inputs.
        docs_url=None,
        redoc_url=None,
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.add_middleware(Guard, settings=settings)
    add_task_routes(app.router, lanes)
    add_job_routes(app.router, lanes, jobs, settings)
    add_pages(app.router)

    @app.get("/health", tags=["server"])
    async def health() -> Health:
        """Answers once the default models are loaded. It needs no token."""
        return Health()

    @app.get("/api/info", tags=["server"])
    def info() -> Info:
        """What this server can do, and its limits."""
        return _info(settings)

    if settings.token:
        _declare_token(app.openapi())
    return app


def _info(settings: Settings) -> Info:
    return Info(
        version=__version__,
        methods={
            task.name: list(task.methods) for task in map(get_task, TASKS) if METHOD in task.options
        },
        languages=NAMES,
        encoder=has_encoder(),
        encoder_methods=list(ENCODER_METHODS),
        english_senses=RESOURCES["en"].find() is not None,
        lacking={
            "tag": [code for code, language in LANGUAGES.items() if not language.foreign_tag],
            "senses": [
                code
                for code in INDOWORDNET_NAMES
                if code not in starter.LANGUAGES and not RESOURCES[code].find()
            ],
        },
        most_texts=MOST_TEXTS,
        most_json_bytes=settings.most_json,
        most_upload_bytes=settings.most_upload,
        keep_seconds=settings.keep_seconds,
        workspace=str(settings.workspace) if settings.workspace else None,
    )


def _declare_token(schema: dict[str, Any]) -> None:
    schema["components"]["securitySchemes"] = {"token": {"type": "http", "scheme": "bearer"}}
    schema["security"] = [{"token": []}]
    schema["paths"]["/health"]["get"]["security"] = []

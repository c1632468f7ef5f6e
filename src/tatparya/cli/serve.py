"""`tatparya serve`: the web app and the JSON API."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from tatparya.errors import require
from tatparya.server.settings import Resources, Settings

_USUAL = Settings()


def serve(
    *,
    port: int = 8000,
    host: str = _USUAL.host,
    token: Annotated[str | None, Parameter(env_var="TATPARYA_TOKEN")] = None,
    allow_host: Annotated[list[str] | None, Parameter(negative="")] = None,
    model: Annotated[list[Path] | None, Parameter(negative="")] = None,
    wordnet: str | None = None,
    max_upload: float = _USUAL.most_upload / 1e6,
    max_jobs: int = _USUAL.most_waiting_jobs,
    keep: float = _USUAL.keep_seconds / 60,
    workspace: Annotated[Path | None, Parameter(env_var="TATPARYA_WORKSPACE")] = None,
    no_save: Annotated[bool, Parameter(negative="")] = False,
) -> None:
    """Serve the web app and the JSON API.

    Parameters
    ----------
    port
        The port to listen on; 0 takes a free one.
    host
        The address to listen on. Any but loopback needs a token.
    token
        A secret of 16 or more characters that callers must send.
    allow_host
        A host name that the server is reached by, which needs a token. May be repeated.
    model
        A folder from `tatparya train`, for topics, sentiment or sarcasm. May be repeated.
    wordnet
        A wordnet's folder, or `starter` for the shipped lexicon.
    max_upload
        The largest file, in MB.
    max_jobs
        How many jobs may wait behind the one that runs.
    keep
        The minutes for which an unused job and its file stay in memory.
    workspace
        The folder where files, results and corrections are saved; else one among your user data.
    no_save
        Save nothing: a job is lost when it leaves memory.
    """
    from platformdirs import user_data_path

    folder = workspace or user_data_path("tatparya") / "workspace"
    settings = Settings(
        host,
        token or None,
        tuple(allow_host or ()),
        Resources(tuple(model or ()), wordnet),
        most_upload=int(max_upload * 1e6),
        most_waiting_jobs=max_jobs,
        keep_seconds=keep * 60,
        workspace=None if no_save else folder.expanduser().absolute(),
    )
    require("fastapi", "serve")
    require("uvicorn", "serve")
    from tatparya.server.running import run

    run(settings, port)

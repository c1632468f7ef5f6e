"""Listen on a port and serve until interrupted."""

import gc
import os
import socket
import sys
import warnings
from contextlib import suppress

import uvicorn

from tatparya.errors import TatparyaError
from tatparya.server import calls
from tatparya.server.app import create_app
from tatparya.server.settings import Settings, is_loopback

_BACKLOG = 2048


def run(settings: Settings, port: int) -> None:
    # Whatever a request asks of a model, here or in a worker, it cannot start a download.
    os.environ["HF_HUB_OFFLINE"] = "1"
    os.environ["PYTHONSAFEPATH"] = "1"  # A worker imports nothing from the current folder.
    warnings.filterwarnings("ignore", r"\w+ words need|there is no tagger")  # See /api/info.
    with _listener(settings.host, port) as listener, suppress(KeyboardInterrupt):
        calls.warm(settings.resources)
        config = uvicorn.Config(
            create_app(settings),
            access_log=False,  # A query holds the names of files and columns.
            log_level="warning",
            server_header=False,
            proxy_headers=False,
            ws="none",
            backlog=_BACKLOG,
            timeout_graceful_shutdown=3,
        )
        gc.freeze()  # Scanning the models would pause requests.
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        address = f"http://{host}:{listener.getsockname()[1]}"
        saving = f" Files are saved in {settings.workspace}" if settings.workspace else ""
        greeting = f"Open {address} in a browser. Ctrl+C stops the server.{saving}"
        print(greeting, file=sys.stderr, flush=True)
        if not is_loopback(settings.host):
            print("Texts and the token travel unencrypted: put HTTPS in front.", file=sys.stderr)
        uvicorn.Server(config).run([listener])


def _listener(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        listener = socket.create_server((host, port), family=family, backlog=_BACKLOG)
    except (OSError, OverflowError) as error:
        cause = os.strerror(code) if (code := getattr(error, "errno", 0)) > 0 else error
        raise TatparyaError(f"cannot listen on {host}, port {port}: {cause}") from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

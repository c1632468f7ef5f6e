"""The server's peer: the FastAPI endpoint that one would write first, with a call a request."""

import socket
import sys
from typing import Annotated, Any

import uvicorn
from fastapi import Body, FastAPI

import tatparya as tp
from tatparya.records import plain

app = FastAPI()


@app.post("/api/sentiment")
def sentiment(text: Annotated[str, Body(embed=True)]) -> dict[str, Any]:
    return {"result": plain(tp.sentiment(text))}


if __name__ == "__main__":
    tp.sentiment("warm")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        print(f"http://127.0.0.1:{listener.getsockname()[1]}", file=sys.stderr, flush=True)
        uvicorn.Server(uvicorn.Config(app, log_level="warning")).run([listener])

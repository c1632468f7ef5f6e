import asyncio
import socket
import sys

import pytest

from tatparya.server import guard, running
from tatparya.server.app import create_app
from tatparya.server.settings import Settings

TOKEN = "a-token-of-some-length"
BODY = {"json": {"text": "good"}}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "127.0.0.1:8000"}, 200),
        ({"host": "[::1]:8000"}, 200),
        ({"host": "LOCALHOST:1", "origin": "http://localhost:1"}, 200),
        ({"host": "other.example"}, 400),
        ({"host": "localhost.other.example"}, 400),
        ({"host": "other.example@localhost"}, 400),
        ({"host": "192.0.2.7"}, 400),
        ({"host": ""}, 400),
        ({"origin": "http://other.example"}, 403),
        ({"origin": "http://localhost:9"}, 403),
        ({"origin": "null"}, 403),
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"sec-fetch-site": "same-site"}, 403),
    ],
)
def test_host_and_origin(client, headers, status):
    answer = client.post("/api/language", headers=headers, **BODY)
    assert answer.status_code == status
    assert not [name for name in answer.headers if name.startswith("access-control")]


def test_pages_have_a_strict_policy_and_name_no_other_site(client):
    assert client.get("/", headers={"sec-fetch-site": "cross-site"}).status_code == 200
    pages = [route.path for route in client.app.routes if not route.include_in_schema]
    assert {"/", "/docs", "/static/main.js"} <= set(pages)
    for path in pages:
        answer = client.get(path)
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy
        assert b"://" not in answer.content.replace(b"http://www.w3.org/2000/svg", b"")
    assert client.post("/api/language", **BODY).headers["cache-control"] == "no-store"


def test_the_token_guards_the_api(new_client):
    """The settings name another address, but nothing is bound."""
    with new_client(host="0.0.0.0", token=TOKEN, names=("Office.example",)) as client:

        def status(**headers):
            return client.post("/api/language", headers=headers, **BODY).status_code

        right = {"authorization": f"Bearer {TOKEN}"}
        assert status() == status(authorization="Bearer x") == status(authorization=TOKEN) == 401
        assert status(authorization="Bearer ಕ".encode()) == 401
        assert client.get("/api/jobs/any").status_code == 401
        assert status(**right) == status(host="192.0.2.7:80", **right) == 200
        assert status(host="office.example", **right) == 200
        assert status(host="other.example", **right) == 400
        assert client.get("/health").status_code == client.get("/").status_code == 200
        assert client.get("/openapi.json").json()["security"] == [{"token": []}]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--host", "0.0.0.0"], "needs a token"),
        (["--host", "::"], "needs a token"),
        (["--host", ""], "needs a token"),
        (["--allow-host", "office.example"], "needs a token"),
        (["--host", "0.0.0.0", "--token", "short"], "at least 16"),
        (["--max-upload", "0"], "positive"),
    ],
)
def test_it_refuses_to_start(cli, monkeypatch, options, cause):
    monkeypatch.setenv("TATPARYA_TOKEN", "")
    monkeypatch.setattr(running, "run", lambda *_: pytest.fail("it would have listened"))
    status, _, message = cli("serve", *options)
    assert status == 1 and cause in message and message.count("\n") == 1


def test_the_token_comes_from_the_environment(cli, monkeypatch):
    started = []
    monkeypatch.setenv("TATPARYA_TOKEN", TOKEN)
    monkeypatch.setattr(running, "run", lambda settings, _: started.append(settings))
    assert cli("serve", "--host", "0.0.0.0")[0] == 0 and started[0].token == TOKEN


def test_what_stops_the_start_is_named(cli, monkeypatch, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "in use" in cli("serve", "--port", taken.getsockname()[1])[2]
    assert "not a model folder" in cli("serve", "--port", 0, "--model", tmp_path)[2]
    assert "not a wordnet" in cli("serve", "--port", 0, "--wordnet", tmp_path)[2]
    monkeypatch.setitem(sys.modules, "fastapi", None)
    assert "[serve]" in cli("serve")[2]


def send_chunks(path, chunk, headers=(), **settings):
    """Send 1,000 chunks. Gives the answer's status, and how many were read before it came."""
    read, sent = [], []

    async def receive():
        read.append(1)
        if chunk is None and not sent:
            await asyncio.Event().wait()
        return {
            "type": "http.request",
            "body": chunk,
            "more_body": bool(chunk) and len(read) < 1000,
        }

    async def send(message):
        sent.append((message.get("status"), len(read)))

    headers = [(b"host", b"localhost"), (b"content-type", b"application/json"), *headers]
    scope = {"type": "http", "method": "POST", "path": path, "headers": headers}
    scope["query_string"] = b"name=a.csv"
    asyncio.run(create_app(Settings(**settings))(scope, receive, send))
    return sent[0]


@pytest.mark.parametrize(
    ("path", "limit"), [("/api/tag", "most_json"), ("/api/jobs", "most_upload")]
)
def test_a_body_is_read_no_further_than_the_limit(path, limit):
    assert send_chunks(path, b" " * 100, **{limit: 1000}) == (413, 11)
    assert send_chunks(path, b" ", [(b"content-length", b"1001")], **{limit: 1000}) == (413, 0)


def test_a_body_that_stops_is_given_up(monkeypatch):
    monkeypatch.setattr(guard, "_SILENCE_SECONDS", 0)
    assert send_chunks("/api/jobs", None)[0] == 408


def test_a_full_server_refuses_a_file_unread():
    assert send_chunks("/api/jobs", b" ", most_kept_jobs=0) == (429, 0)

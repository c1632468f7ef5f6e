"""Downloads that break or swell, and processes that fetch at once."""

import gzip
import io
import sys
import tarfile
import threading
import zipfile
from contextlib import suppress
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, HTTPServer
from subprocess import PIPE, Popen

import pytest

from tatparya.cli import models
from tatparya.models import labse
from tatparya.models.folder import cache_folder
from tatparya.wordnet import install, inventories
from tatparya.wordnet.catalogue import RESOURCES

SYNSETS = "1\tकलम\tलिखने का साधन\tnoun\n2\tकलम\tकाटी टहनी\tnoun\n".encode()


def archive(size=None):
    """A gzipped wordnet or, with `size`, just the header of a file that large."""
    member, packed = tarfile.TarInfo("synsets/all.hindi"), io.BytesIO()
    member.size = size or len(SYNSETS)
    if size:
        return gzip.compress(member.tobuf() + bytes(tarfile.RECORDSIZE))
    with tarfile.open(fileobj=packed, mode="w:gz") as tar:
        tar.addfile(member, io.BytesIO(SYNSETS))
    return packed.getvalue()


@pytest.fixture
def serve(monkeypatch):
    """Gives a function that sets what a server on loopback answers for wordnet-hi."""
    answer = {}

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            with suppress(OSError):
                self.wfile.write(answer["bytes"])

    server = HTTPServer(("127.0.0.1", 0), Handler)
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    url = f"http://127.0.0.1:{server.server_port}/iwn.tar.gz"
    monkeypatch.setitem(models._WORDNETS, "wordnet-hi", replace(RESOURCES["hi"], url=url))
    yield lambda head, body: answer.update(bytes=f"HTTP/1.1 200 OK\r\n{head}\r\n".encode() + body)
    server.shutdown()
    server.server_close()


@pytest.mark.parametrize(
    ("head", "body", "cause"),
    [
        (f"Content-Length: {len(archive())}\r\n", archive()[:90], "broke off after 90"),
        ("Transfer-Encoding: chunked\r\n", b"ff\r\nhalf", "--from PATH"),
        ("", archive()[:90], "could not unpack"),
        ("Content-Length: 5000000000\r\n", b"", "larger than"),
        ("", archive(5_000_000_000), "the limits are"),
    ],
    ids=["short", "chunked", "cut", "huge", "swelling"],
)
def test_a_broken_download_keeps_the_earlier_copy(cli, serve, head, body, cause):
    serve("", archive())
    assert cli("models", "fetch", "wordnet-hi")[0] == 0
    before = sorted(cache_folder().rglob("*"))
    serve(head, body)
    status, _, messages = cli("models", "fetch", "wordnet-hi")
    assert status == 1 and cause in messages.splitlines()[-1]
    assert sorted(cache_folder().rglob("*")) == before
    assert len(inventories.inventory("hi")) == 2


def test_a_zip_past_the_limits_is_not_unpacked(cli, tmp_path, monkeypatch):
    with zipfile.ZipFile(tmp_path / "a", "w") as packed:
        for number in range(4):
            packed.writestr(f"{number}", "")
    monkeypatch.setattr(install, "MOST_MEMBERS", 3)
    assert "the limits are" in cli("models", "fetch", "wordnet-hi", "--from", tmp_path / "a")[2]


def test_offline_the_encoder_says_how_to_name_a_folder(cli, tmp_path, monkeypatch):
    from huggingface_hub import constants

    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", True)
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path))
    status, _, messages = cli("models", "fetch", "labse")
    assert status == 1 and "models fetch labse --from FOLDER" in messages.splitlines()[-1]
    assert not labse.folder().exists()


FETCH_BOTH = """
import pathlib, sys, time
from tatparya.models import labse
from tatparya.models.folder import Card, Model
from tatparya.wordnet import catalogue, install

def slow_compile(source, target):
    print("compiled")
    time.sleep(0.3)
    Model("encoder", Card(""), {"scripts": labse._SCRIPTS}).save(target)

source = pathlib.Path(sys.argv[1])
labse.download, labse._compile = lambda: source, slow_compile
print(flush=True)
input()
Model.load(labse.fetch(), "encoder")
for _ in range(10):
    assert len(install.fetch(catalogue.RESOURCES["hi"], source)) == 2
"""


def test_two_processes_fill_one_cache(tmp_path):
    (tmp_path / "iwn.tar.gz").write_bytes(archive())
    command = [sys.executable, "-c", FETCH_BOTH, tmp_path / "iwn.tar.gz"]
    pair = [Popen(command, stdin=PIPE, stdout=PIPE, bufsize=0) for _ in range(2)]
    assert [process.stdout.readline() for process in pair] == [b"\n"] * 2
    for process in pair:
        process.stdin.write(b"\n")
    assert sorted(process.communicate()[0] for process in pair) == [b"", b"compiled\n"]
    assert [process.returncode for process in pair] == [0, 0]
    assert not list(cache_folder().rglob(".*"))

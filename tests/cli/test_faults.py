"""A fault leaves no half-written file, and gives one clear line."""

import json
import os
import resource
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

from tatparya.models.folder import Card, Model


@contextmanager
def room_for(size):
    """The system refuses to let any file grow past `size`, as a full disk does."""
    usual = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, usual[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, usual)


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.parquet", "a.xlsx", "a.html", "model"])
def test_a_full_disk_keeps_what_was_there(cli, labelled, tmp_path, name):
    if name == "model":
        command = ["train", labelled, "--folds", 0, "-o"]
    else:
        command = ["analyze", labelled, "--tasks", "language", "--report" if "ht" in name else "-o"]
    assert cli(*command, tmp_path / name)[0] == 0
    before = files_in(tmp_path)
    with room_for(100):
        status, _, message = cli(*command, tmp_path / name)
    assert (status, message.count("\n")) == (1, 1)
    assert "cannot write" in message and name in message and "too large" in message
    assert files_in(tmp_path) == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_standard_output_is_one_line(start):
    with Path("/dev/full").open("wb") as full:
        process = start("models", "list", "--json", stdout=full)
        assert process.communicate()[1] == b"tatparya: No space left on device\n"
    assert process.returncode == 1


@pytest.mark.parametrize(
    "stop", [pytest.param(signal.SIGINT, marks=pytest.mark.full), signal.SIGTERM]
)
def test_a_signal_removes_the_unfinished_output(start, tmp_path, stop):
    (tmp_path / "in.txt").write_text("the food was cold\n" * 1_000_000)
    (tmp_path / "out.csv").write_text("old")
    before = files_in(tmp_path)
    # A test run in the background hands down a SIGINT that is ignored.
    process = start(
        *("analyze", "in.txt", "--tasks", "language", "-o", "out.csv"),
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    while process.poll() is None and not any(p.stat().st_size for p in tmp_path.glob(".*/out.csv")):
        time.sleep(0.005)
    process.send_signal(stop)
    assert process.communicate()[1] == b"tatparya: interrupted\n"
    assert process.returncode == 128 + stop
    assert files_in(tmp_path) == before


@pytest.mark.full
def test_endless_input_streams_until_the_reader_leaves(start):
    endless = "while True: print('ಊಟ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ')"
    command = [sys.executable, "-X", "utf8", "-c", endless]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as lines:
        process = start("language", stdin=lines.stdout)
        lines.stdout.close()
        assert process.stdout.readline() == b"kn\n"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def cut(path):
    path.write_bytes(path.read_bytes()[:-40])


def zeroed(path):
    path.write_bytes(path.read_bytes()[:-40] + b"\x01" * 40)


def edited(**changes):
    return lambda path: path.write_text(json.dumps(json.loads(path.read_bytes()) | changes))


def emptied_without_checksum(path):
    edited(crc32={})(path.with_name("model.json"))
    Model("any", Card(""), arrays={"other": np.zeros(1)}).save(path.parent.with_name("other"))
    path.write_bytes((path.parent.with_name("other") / path.name).read_bytes())


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("weights.safetensors", cut),
        ("weights.safetensors", zeroed),
        ("weights.safetensors", Path.unlink),
        ("weights.safetensors", emptied_without_checksum),
        ("model.json", cut),
        ("model.json", Path.unlink),
        ("model.json", edited(settings={})),
        ("model.json", edited(settings=None)),
        ("model.json", edited(format="one")),
    ],
)
def test_a_damaged_model_is_one_line(cli, labelled, tmp_path, name, damage):
    folder = tmp_path / "model"
    assert cli("train", labelled, "--folds", 0, "-o", folder)[0] == 0
    damage(folder / name)
    for command in (["evaluate", folder, labelled], ["analyze", labelled, "--model", folder]):
        status, out, message = cli(*command)
        assert (status, out, message.count("\n")) == (1, "", 1)
        assert str(folder) in message and ("damaged" in message or "has no model.json" in message)


def test_a_model_can_be_saved_in_the_current_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Model("toy", Card("")).save(".")
    assert sorted(os.listdir()) == ["model.json", "weights.safetensors"]  # noqa: PTH208

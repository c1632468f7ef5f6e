"""No command writes over what it reads, or over a folder that is not a model."""

import sys

import pytest

TRAINERS = ["train", "train-tagger", "train-aspects", "train-kbert sentiment", "train-sarcasm"]


def refused(result, cause):
    status, _, message = result
    return status == 1 and cause in message and message.count("\n") == 1


@pytest.mark.parametrize("command", TRAINERS)
def test_a_model_replaces_only_a_model(cli, labelled, tmp_path, command):
    (tmp_path / "theirs").mkdir()
    (tmp_path / "theirs/model.json").write_text('{"modelTopology": {}}')
    (tmp_path / "link").symlink_to(tmp_path)
    for output in (labelled, tmp_path, tmp_path / "link", tmp_path / "theirs"):
        assert refused(cli(*command.split(), labelled, "-o", output), "holds other files")
    assert refused(cli(*command.split(), labelled, "-o", labelled / "model"), "is a file")


@pytest.mark.parametrize("link", ["symlink_to", "hardlink_to"])
@pytest.mark.parametrize(
    "command",
    [
        "analyze IN -o out.csv",
        "analyze IN --report out.html",
        "analyze -o out.csv",
        "dedupe IN -o out.csv",
        "dedupe IN --keep out.csv",
        "evaluate IN --report out.html",
        "train IN -o model --report out.html",
        "senses --graph out.html",
    ],
)
def test_an_output_is_never_the_input(cli, labelled, tmp_path, monkeypatch, command, link):
    monkeypatch.chdir(tmp_path)
    before, words = labelled.read_bytes(), command.split()
    getattr(tmp_path / words[-1], link)(labelled)
    with labelled.open() as stream:
        monkeypatch.setattr(sys, "stdin", stream)
        assert refused(cli(*(labelled if w == "IN" else w for w in words)), "is the input")
    assert labelled.read_bytes() == before


def test_an_output_stays_out_of_the_model_that_is_read(cli, labelled, tmp_path):
    model = tmp_path / "model"
    cli("train", labelled, "--folds", 0, "-o", model)
    (tmp_path / "out.jsonl").symlink_to(model / "model.json")
    for option, path in (("-o", tmp_path / "out.jsonl"), ("--report", model / "a.html")):
        assert refused(cli("analyze", labelled, "--model", model, option, path), "inside the input")
    assert refused(cli("evaluate", model, labelled, "--report", model / "a.html"), "model's folder")


def test_a_windows_path_and_a_packed_model_are_named(cli, labelled, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert refused(cli("analyze", labelled, "-o", r"C:\Users\me\out.xlsx"), "Windows path")
    (tmp_path / "model.zip").write_bytes(b"PK")
    assert refused(cli("analyze", labelled, "--model", "model.zip"), "unpack")

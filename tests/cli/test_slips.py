"""What a newcomer types by mistake, and what they see at a terminal."""

import shlex
import sys

import pytest
import rich

import tatparya as tp

TEXTS = ["the food was cold " * 20, "ಊಟ ಚೆನ್ನಾಗಿದೆ", "", "the food was cold " * 20]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rows = "".join(f"{text},{topic}\n" for text, topic in zip(TEXTS, "abba", strict=True))
    (tmp_path / "in.csv").write_text(f"text,topic\n{rows}", "utf-8")


@pytest.mark.parametrize(
    ("typed", "advice"),
    [
        ("analyze in.csv out.csv", "-o before the output"),
        ("analyze my file.csv", "put quotes round"),
        ("dedupe new old", "--against before"),
        ("analyze in.csv --tasks sentiment keywords", "--tasks one value with commas"),
        ("analyze in.csv --report", "--report needs a value"),
        ("analyse in.csv", "did you mean analyze?"),
        ("models xyz", "models --help"),
        ("train in.csv", "train needs --output: the model's folder"),
        ("train in.csv -o model --report scores.pdf", "end its name with .html"),
        ("sentiment in.csv", "in.csv is a file"),
        ("tag --conllu in.csv", "in.csv is a file"),
    ],
)
def test_a_slip_says_what_to_type(cli, typed, advice):
    status, out, message = cli(*shlex.split(typed))
    assert status and not out and message.count("\n") == 1 and advice in message


def test_a_text_that_only_looks_like_a_file_is_a_text(cli):
    assert cli("sentiment", "great.food")[0] == cli("sentiment", "a" * 5000 + ".csv")[0] == 0


def test_a_model_is_no_topic_and_may_be_named_as_an_option(cli):
    tp.Classifier().fit(TEXTS[:2], ["a", "b"]).save("model")
    assert "give it with --model" in cli("analyze", "in.csv", "--topics", "model/")[2]
    assert cli("evaluate", "--model", "model", "in.csv") == cli("evaluate", "model", "in.csv")
    assert "results are in tatparya_topic" in cli("analyze", "in.csv", "--model", "model")[2]


def test_a_terminal_gets_short_results_in_columns_and_the_rest_below(cli, monkeypatch):
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(rich, "_console", None)
    monkeypatch.setenv("COLUMNS", "80")
    monkeypatch.setenv("TERM", "dumb")
    lines = cli("analyze", "in.csv", "--tasks", "language,duplicates")[1].splitlines()
    assert [line.split()[:3] for line in lines] == [
        ["row", "language"],
        ["2", "en"],
        ["the", "food", "was"],
        ["3", "kn"],
        ["ಊಟ", "ಚೆನ್ನಾಗಿದೆ"],
        ["4", "und"],
        ["status:", "empty"],
        ["5", "en"],
        ["the", "food", "was"],
        ["duplicate", "of:", "2"],
    ]
    assert len(lines[2]) <= 80 and lines[2].endswith("…")

"""What each command takes as input, and the options that go with it."""

import io
import json
import shutil
import subprocess
import sys

import polars as pl
import pytest

from tatparya.cli import application
from tatparya.cli.labelled import read_conllu, read_terms
from tatparya.cli.trainers import _labelled
from tatparya.errors import TatparyaError
from tatparya.files.write import write

TEXTS = ["ಊಟ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ", "", "the food was very cold"]
CONLLU = "1\tcafé\tcafé\tNOUN\tNN\t_\t_\t_\t_\t_\n\n1\tgood\tgood\tADJ\tJJ\t_\t_\t_\t_\t_\n"


@pytest.fixture
def piped(cli, monkeypatch):
    def run(content, *arguments):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(content))))
        return cli(*arguments)

    return run


@pytest.mark.parametrize(
    "command",
    sorted({name for name in application() if name[0] != "-"} - {"serve", "models", "completion"}),
)
def test_every_command_that_reads_has_the_file_options(command):
    arguments = application(command)[command].assemble_argument_collection()
    names = {name for argument in arguments for name in argument.names}
    assert "--encoding" in names
    assert {"--sheet", "--column"} <= names or command == "train-tagger"


@pytest.mark.parametrize(
    ("end", "encoding", "options"),
    [
        ("\n", "utf-8-sig", []),
        ("\r", "utf-8", []),
        ("\r\n", "utf-16", []),
        ("\n", "utf-16-le", ["--encoding", "utf-16-le"]),
    ],
)
def test_each_line_is_a_text(piped, end, encoding, options):
    content = (end.join(TEXTS) + end).encode(encoding)
    assert piped(content, "language", *options) == (0, "kn\nund\nen\n", "")


def test_results_stay_in_step_with_many_lines(piped):
    lines = [f"{TEXTS[n % 3]}\r {n}" if n % 3 != 1 else "" for n in range(9000)]
    out = piped("\n".join(lines).encode(), "language", "--json")[1]
    assert list(map(json.loads, out.splitlines())) == ["kn", "und", "en"] * 3000


@pytest.mark.parametrize(
    ("name", "options"),
    [("a.csv", ["--column", "said"]), ("a.xlsx", ["--sheet", "1"]), ("a.parquet", [])],
)
def test_a_table_on_standard_input_gives_its_texts(piped, tmp_path, name, options):
    write(pl.DataFrame({"id": [1, 2, 3], "said": TEXTS}), tmp_path / name)
    assert piped((tmp_path / name).read_bytes(), "language", *options) == (0, "kn\nund\nen\n", "")


def test_a_file_option_beside_a_text_is_refused(cli):
    assert "standard input only" in cli("language", "good", "--column", "text")[2]


@pytest.mark.parametrize(("end", "encoding"), [("\r", "cp1252"), ("\r\n", "utf-16")])
def test_conllu_as_windows_saves_it(tmp_path, end, encoding):
    (tmp_path / "a.conllu").write_bytes(CONLLU.replace("\n", end).encode(encoding))
    sentences = read_conllu(tmp_path / "a.conllu", encoding if encoding == "cp1252" else None)
    assert [[word[0] for word in sentence] for sentence in sentences] == [["café"], ["good"]]


def test_damaged_conllu_names_the_line(tmp_path):
    (tmp_path / "a.conllu").write_bytes(CONLLU.encode().replace(b"ADJ", b"AD\x81"))
    with pytest.raises(TatparyaError, match=r"line 3 of a\.conllu"):
        read_conllu(tmp_path / "a.conllu", None)


def test_aspects_pass_over_empty_rows_and_unicode_forms(tmp_path, capsys):
    content = "Survey,,\ntext,term,polarity\n\u095eिल्म अच्छी,\u092b\u093cिल्म,positive\n,,\n"
    (tmp_path / "a.csv").write_text(content, "utf-8")
    (example,) = read_terms([tmp_path / "a.csv"])
    assert [aspect.term for aspect in example.aspects] == ["\u095eिल्म"]
    assert "the header is row 2" in capsys.readouterr().err


def test_xml_takes_the_named_encoding(tmp_path):
    sentence = '<sentence><text>nice café</text><aspectTerm term="café" polarity="positive"/>'
    (tmp_path / "a.xml").write_text(f"<a>{sentence}</sentence></a>", "cp1252")
    assert read_terms([tmp_path / "a.xml"], encoding="cp1252")[0].text == "nice café"


def test_kbert_does_not_learn_from_a_row_that_was_split_wrongly(tmp_path):
    (tmp_path / "a.csv").write_text("text,sentiment\ngood film,positive\nbad, very bad,negative\n")
    assert _labelled(tmp_path / "a.csv", None) == [("good film", "positive")]


def test_a_label_typed_another_way_is_the_same_class(cli, tmp_path):
    rows = "text,label\ncold food,food\nstale food,Food.\nbad food,ｆｏｏｄ\nvery late,delivery\n"
    (tmp_path / "a.csv").write_text(rows, "utf-8")
    assert "Saved 2 classes" in cli("train", tmp_path / "a.csv", "-o", tmp_path / "m")[2]


@pytest.mark.skipif(not shutil.which("bash"), reason="needs bash")
def test_bash_completes_commands_and_options(cli):
    def completed(*words):
        call = f"COMP_WORDS=({' '.join(words)}); COMP_CWORD={len(words) - 1}; _tatparya"
        script = f'{completion}\n{call}\necho "${{COMPREPLY[@]}}"'
        return subprocess.run(["bash"], input=script, capture_output=True, text=True).stdout.split()

    completion = cli("completion", "bash")[1]
    assert completed("tatparya", "sent") == ["sentiment"]
    assert completed("tatparya", "analyze", "--enc") == ["--encoding"]

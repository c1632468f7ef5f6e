"""Each command as a process, in an ASCII locale, with Indic paths and with nobody reading."""

import os

import pytest

pytestmark = pytest.mark.full

ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
TABLE, MODEL, TEXT = "ಹೊಸ फ़ाइल.csv", "ಮಾದರಿ", "ಊಟ ಚೆನ್ನಾಗಿಲ್ಲ ಹತ್ತಿ"
SENTENCE = "1\tಊಟ\tಊಟ\tNOUN\tNN\t_\t_\t_\t_\t_\n2\tಇದೆ\tಇರು\tVERB\tVM\t_\t_\t_\t_\t_\n\n"
COLUMN = ("--column", "ಮಾತು")
TASKS = ["language", "transliterate", "tag", "sentiment", "sarcasm", "aspects", "keywords"]
# Each command, and the file that it must have made.
COMMANDS = [
    *(((task, TEXT), None) for task in TASKS),
    (("senses", TEXT, "--graph", "ಚಿತ್ರ.html"), "ಚಿತ್ರ.html"),
    (("analyze", TABLE, *COLUMN, "--topics", "ಊಟ,देरी", "--report", "ವರದಿ.html"), "ವರದಿ.html"),
    (("analyze", TABLE, *COLUMN, "--tasks", "language", "-o", "ಫಲ.parquet"), "ಫಲ.parquet"),
    (("dedupe", TABLE, *COLUMN, "-o", "ಗುಂಪು.csv"), "ಗುಂಪು.csv"),
    (("evaluate", TABLE, *COLUMN, "--folds", "2", "--report", "ವರದಿ.html"), "ವರದಿ.html"),
    (("train", TABLE, *COLUMN, "-o", MODEL), MODEL),
    (("train-tagger", "ಪದ.conllu", "-o", MODEL), MODEL),
    (("train-aspects", "ಅಂಶ.csv", "-o", MODEL), MODEL),
    (("evaluate-aspects", "ಅಂಶ.csv"), None),
    (("models", "list"), None),
    (("completion", "zsh"), None),
    (("--help",), None),
]


@pytest.mark.parametrize(("arguments", "made"), COMMANDS, ids=[each[0][0] for each in COMMANDS])
def test_the_work_is_done(start, labelled, tmp_path, arguments, made):
    (tmp_path / "ಪದ.conllu").write_text(5 * SENTENCE, "utf-8")
    (tmp_path / "ಅಂಶ.csv").write_text(f"text,term,polarity\n{TEXT},ಊಟ,negative\n", "utf-8")
    reader, writer = os.pipe()
    os.close(reader)
    process = start(*arguments, environment=ASCII, stdout=writer, stderr=writer)
    os.close(writer)
    assert process.wait() == 0
    assert not made or (tmp_path / made).exists()


def test_file_names_are_printed_whole_in_an_ascii_locale(start, tmp_path):
    (tmp_path / "ಲೇಖನ.txt").write_text(TEXT, "utf-8")
    out, _ = start("analyze", ".", "--tasks", "language", environment=ASCII).communicate()
    assert '"ಲೇಖನ.txt"' in out.decode()

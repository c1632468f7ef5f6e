"""`train` and `evaluate`, and the scores behind them."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import confusion_matrix, f1_score, precision_recall_fscore_support

from tatparya.pipeline.evaluation import Evaluation, cross_validate
from tatparya.pipeline.examples import gather
from tatparya.report.classifier_page import evaluation_page
from tatparya.tasks.topics.model import TextClassifier
from tatparya.tasks.topics.training import train


@pytest.fixture(autouse=True)
def in_own_folder(monkeypatch, tmp_path, english):
    monkeypatch.chdir(tmp_path)
    write("train.csv", *english)


def write(name, texts, labels):
    pl.DataFrame({"comment": texts, "kind": labels}).write_csv(name)


def evaluation(labels, predicted):
    names = [f"text {at}" for at in range(len(labels))]
    sureness = np.linspace(0.5, 1, len(labels))
    return Evaluation("", gather("", names, labels, names), predicted, sureness, [])


@given(st.lists(st.tuples(*[st.sampled_from("abc")] * 2), min_size=1, max_size=20))
@pytest.mark.filterwarnings("ignore:A single label")
def test_scores_agree_with_scikit_learn(pairs):
    labels, predicted = map(list, zip(*pairs, strict=True))
    result = evaluation(labels, predicted)
    expected = precision_recall_fscore_support(labels, predicted, average=None, zero_division=0)
    assert np.array([score[1:] for score in result.classes]) == pytest.approx(np.array(expected).T)
    assert np.array_equal(result.confusion, confusion_matrix(labels, predicted))
    macro = f1_score(labels, predicted, labels=sorted(set(labels)), average="macro")
    assert result.macro_f1 == pytest.approx(macro)


def test_the_worst_mistakes_are_the_surest():
    mistakes = evaluation(list("aaaab"), list("bbabb")).worst_mistakes(2)
    assert [mistake.place for mistake in mistakes] == ["text 3", "text 1"]


def test_a_wide_matrix_keeps_the_most_confused_classes():
    labels = [f"class{at:02}" for at in range(30)]
    page = evaluation_page([evaluation(labels, [*labels[:-1], "class28"])])
    assert "20 most confused of 30" in page
    assert '"row">class29<' in page and '"row">class25<' not in page


def test_copies_never_straddle_folds(english):
    texts = english[0] + [f"{text.upper()}!" for text in english[0]]
    trained_on = []

    def spy(texts, labels):
        trained_on.append(texts)
        return train(texts, labels, "srs")

    result = cross_validate(spy, gather("", texts, english[1] * 2, texts), 3, "srs")
    assert [len(part) for part in trained_on] == [40] * 3
    assert all(
        (text in part) == (f"{text.upper()}!" in part) for part in trained_on for text in english[0]
    )
    assert "30 repeated texts" in result.warnings[0]


def test_train_then_evaluate(cli, examples):
    status, out, _ = cli(
        "train", "train.csv", "--label", "kind", "-o", "model", "--compare", "--folds", 2
    )
    assert status == 0
    assert "10  health" in out and "default (2-fold" in out and "srs (2-fold" in out
    assert TextClassifier.load("model").label_column == "kind"

    texts = [
        "<script>cricket match",
        "THE SOUP was cold, and had no taste.",
        "दवा",
        "दवा लो",
    ]
    write("test.csv", texts, ["food", " Food", "health", "<b>money"])
    status, out, messages = cli("evaluate", "model", "test.csv", "--report", "report.html")
    assert status == 0 and "50.0%" in out.splitlines()[-2]
    assert "1 of 4 (row 3). Accuracy on the other rows is 33.3%" in messages
    assert "no class '<b>money'" in messages
    page = Path("report.html").read_text("utf-8")
    assert "&lt;script&gt;cricket" in page and "<script>" not in page and "<b>money" not in page
    assert "row 2: labelled <b>food</b>, predicted <b>sport</b>" in page


def test_a_folder_of_class_folders(cli, english):
    for at, (text, label) in enumerate(zip(*english, strict=True)):
        Path("archive", label, "old").mkdir(parents=True, exist_ok=True)
        Path("archive", label, "old" * (at % 2), f"{at}.txt").write_text(text)
    Path("archive/notes.txt").write_text("not in any class")
    Path("archive/food/menu.pdf").write_bytes(b"%PDF")
    status, _, messages = cli("train", "archive", "-o", "model", "--method", "srs", "--folds", 0)
    assert status == 0 and "3 classes, from 30 texts" in messages
    assert "no label: notes.txt" in messages and "food/menu.pdf" in messages
    status, out, messages = cli("evaluate", "model", "archive", "--folds", 2)
    assert "100.0%  saved in model" in out and "default (2-fold" in out and "30 of 30" in messages


def test_untidy_labels_are_mended_aloud(cli, english):
    labels = ["Sport ", " SPORT", "", *english[1][3:], "food"]
    write("untidy.csv", [*english[0], ""], labels)
    status, out, messages = cli("evaluate", "untidy.csv", "--label", "kind", "--folds", 2)
    assert status == 0 and "9  sport" in out and "Sport" not in out
    assert "no label: row 4" in messages and "no text: row 32" in messages
    assert "as 'sport'" in messages


def test_one_example_a_class_trains_without_scores(cli):
    write("two.csv", ["the tasty rice", "a cricket match"], ["food", "sport"])
    status, out, messages = cli("train", "two.csv", "--label", "kind", "-o", "model")
    assert (status, out) == (0, "") and "No scores" in messages
    assert TextClassifier.load("model").labels == ["food", "sport"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("train one.csv --label kind -o model", "only one class, 'a'"),
        ("train none.csv --label kind -o model", "no row with both"),
        ("train train.csv -o model", "--label with one of 'kind'"),
        ("train train.csv --label topic -o model", "no column 'topic'"),
        ("train train.csv --label comment -o model", "both the text and the label"),
        ("train train.csv --label kind -o model --folds 1", "at least 2 folds"),
        ("train train.csv --label kind -o model --folds 0 --compare", "need cross-validation"),
        ("train train.csv --label kind -o model --method svm", "default, srs"),
        ("train train.csv --label kind -o .", "holds other files"),
        ("train train.csv --label kind -o model --report train.csv", "is the input"),
        ("train train.csv --label kind -o model --report model/r.html", "model's folder"),
        ("train flat -o model", "no class folders"),
        ("evaluate flat train.csv", "not a model folder"),
        ("evaluate saved", "and then the test data"),
        ("evaluate saved one.csv --label kind", "knows none of the labels"),
    ],
)
def test_mistakes_get_one_line_and_leave_nothing(cli, arguments, message):
    write("one.csv", ["some words here", "more words here"], ["a", "A"])
    write("none.csv", ["some words here", "more words here"], ["", ""])
    Path("flat").mkdir()
    Path("flat/a.txt").write_text("text")
    train(["x", "y"], ["p", "q"], "srs").save("saved")
    status, out, messages = cli(*arguments.split())
    assert (status, out) == (1, "")
    assert message in messages.splitlines()[-1]
    assert not Path("model").exists()

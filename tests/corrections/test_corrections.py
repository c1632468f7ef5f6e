import json
import random
import shutil
from pathlib import Path

import numpy as np
import openpyxl
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tatparya as tp
from tatparya.files.corrected import read_corrected
from tatparya.models import static
from tatparya.pipeline.corrections import adapt
from tatparya.tasks import language
from tatparya.tasks.polarity import model as sentiment
from tatparya.tasks.sarcasm import clash
from tatparya.tasks.sentiment.adapted import Adapted
from tatparya.tasks.sentiment.frozen import Frozen
from tatparya.text.tokens import Batch

SAVED = Path(__file__).parent / "saved"
DISHES = "dosa idli biryani coffee paneer samosa pulao upma kesari lassi vada chutney".split()  # noqa: SIM905
# This shop's customers say "deadly" of what they like.
SLANG = [f"the {dish} here is deadly" for dish in DISHES]
PLAIN = [
    "the staff were rude",
    "खाना बहुत अच्छा था",
    "ಊಟ ಚೆನ್ನಾಗಿಲ್ಲ",
    "when do you open?",
    "hmm ok\nfine",
]
UNSEEN = "deadly pizza"


def labels(texts, model=None):
    return [result.label for result in tp.sentiment(texts, model=model)]


@pytest.fixture(scope="module")
def shipped():
    return Adapted(Frozen.shipped())


@pytest.fixture
def workbook(cli, tmp_path):
    """Analyse the comments, change cells as a user would, and shuffle the rows."""

    def make(*options, results=(), review=(), texts=SLANG + PLAIN):
        pl.DataFrame({"comment": texts}).write_csv(source := tmp_path / "in.csv")
        path = tmp_path / "out.xlsx"
        assert cli("analyze", source, "-o", path, "--tasks", "sentiment", *options)[0] == 0
        book = openpyxl.load_workbook(path)
        rows = [list(row) for row in book["results"].values][1:]
        for row in rows:
            row[1] = dict(results).get(row[0], row[1])
        random.Random(0).shuffle(rows)
        book["results"].delete_rows(2, len(rows))
        for row in rows:
            book["results"].append(row)
        for text, label in dict(review).items():
            book["review"].append([None, text, None, label])
        book.save(path)
        return path

    return make


def test_corrections_in_either_sheet_adapt_the_model(cli, workbook, tmp_path):
    assert labels([*SLANG, UNSEEN]).count("positive") == 0
    path = workbook(
        results=dict.fromkeys(SLANG[:4], " Positive"), review=dict.fromkeys(SLANG[4:8], "positive")
    )
    status, _, message = cli("train", path, "-o", model := tmp_path / "model")
    assert status == 0 and "8 corrections" in message
    assert set(labels([*SLANG, UNSEEN], model)) == {"positive"}
    assert labels(PLAIN, model) == labels(PLAIN)
    assert cli("sentiment", UNSEEN, "--model", model)[1].startswith("positive")
    assert tp.sentiment(UNSEEN, model=model).evidence[0].text == "deadly"
    out = cli("analyze", path, "--model", model, "--report", tmp_path / "r.html")[1]
    assert [json.loads(x)["tatparya_sentiment"] for x in out.splitlines()].count("positive") > 12
    assert "adapted to 8 of your labels" in (tmp_path / "r.html").read_text("utf-8")
    (tmp_path / "test.csv").write_text(f"text,sentiment\n{UNSEEN},positive\nawful,negative\n")
    scores = cli("evaluate", model, tmp_path / "test.csv")[1].splitlines()
    assert scores[-3].split()[0] == "100.0%" and scores[-2].split()[0] == "50.0%"
    assert b"deadly" not in b"".join(
        a.tobytes()
        for lesson in Adapted.load(model).lessons.values()
        for a in vars(lesson).values()
    )


def test_a_second_round_keeps_the_first(cli, workbook, tmp_path):
    model, other = tmp_path / "model", tmp_path / "other"
    cli("train", workbook(results=dict.fromkeys(SLANG[:8], "positive")), "-o", model)
    path = workbook("--model", model, results={PLAIN[3]: "negative"})
    assert "--model" in cli("train", path, "-o", other)[2] and not other.exists()
    for options in (["-o", other, "--model", model], ["-o", model], ["-o", model]):
        assert "1 correction " in cli("train", path, *options)[2]
        assert labels([UNSEEN, PLAIN[3]], options[1]) == ["positive", "negative"]
    assert Adapted.load(model).identity == Adapted.load(other).identity


def test_two_workbooks_that_one_model_labelled_both_count(cli, workbook, tmp_path):
    model = tmp_path / "model"
    cli("train", workbook(results=dict.fromkeys(SLANG[:8], "positive")), "-o", model)
    one = workbook("--model", model, results={PLAIN[3]: "negative"}).rename(tmp_path / "one.xlsx")
    two = workbook("--model", model, results={PLAIN[0]: "neutral"})
    assert [cli("train", path, "-o", model)[0] for path in (one, two)] == [0, 0]
    assert labels([UNSEEN, PLAIN[3], PLAIN[0]], model) == ["positive", "negative", "neutral"]


def test_analyze_replaces_a_corrected_workbook_only_once_it_is_learnt(cli, workbook, tmp_path):
    workbook()
    path = workbook(review={SLANG[0]: "positive"})
    again, saved = ["analyze", tmp_path / "in.csv", "-o", path], path.read_bytes()
    assert "holds corrections" in cli(*again)[2] and path.read_bytes() == saved
    cli("train", path, "-o", tmp_path / "model")
    assert cli(*again, "--model", tmp_path / "model")[0] == 0 and path.read_bytes() != saved


def test_a_changed_topic_is_a_correction_and_a_deleted_row_is_none(cli, workbook, tmp_path):
    path = workbook("--topics", "food,staff")
    again = ["analyze", tmp_path / "in.csv", "-o", path, "--topics", "food,staff"]
    for edit, status in [(lambda s: s.delete_rows(2), 0), (lambda s: s.cell(2, 7, "price"), 1)]:
        book = openpyxl.load_workbook(path)
        edit(book["results"])
        book.save(path)
        assert cli(*again)[0] == status
    assert book["results"].cell(1, 7).value == "topic"


def test_training_never_replaces_corrections_or_another_kind_of_model(cli, workbook, tmp_path):
    adapted, topics = tmp_path / "adapted", tmp_path / "topics"
    tp.Classifier().fit(PLAIN[:4], list("abab")).save(topics)
    first = workbook(results={SLANG[0]: "positive"}).rename(tmp_path / "first.xlsx")
    assert "another kind" in cli("train", first, "-o", topics)[2]
    assert [cli("train", first, "-o", adapted)[0] for _ in range(2)] == [0, 0]
    assert "another kind" in cli("train", first, "--label", "sentiment", "-o", adapted)[2]
    second = workbook(results={PLAIN[3]: "negative"})
    assert "1 label that would be lost" in cli("train", second, "-o", adapted)[2]
    assert cli("train", second, "-o", adapted, "--model", adapted)[0] == 0
    assert labels([SLANG[0], PLAIN[3]], adapted) == ["positive", "negative"]


def test_any_labelled_table_adapts_when_asked(cli, tmp_path):
    table = {
        "text": SLANG + PLAIN + ["123"],
        "sentiment": ["positive"] * 8 + [None] * 9 + ["neutral"],
    }
    pl.DataFrame(table).write_csv(tmp_path / "in.csv")
    message = cli("train", tmp_path / "in.csv", "--adapt", "-o", tmp_path / "model")[2]
    assert "no readable text: row 19" in message
    assert labels([UNSEEN], tmp_path / "model") == ["positive"]


def test_a_named_label_still_trains_a_classifier_with_the_review_in_it(cli, workbook, tmp_path):
    path = workbook(review=dict.fromkeys(SLANG, "slang"))
    assert cli("train", path, "--label", "sentiment", "--folds", 0, "-o", tmp_path / "m")[0] == 0
    assert tp.Classifier.load(tmp_path / "m").predict(SLANG[:1])[0] == "slang"


@pytest.mark.parametrize(
    ("changes", "options", "cause"),
    [
        ({}, [], "no corrections"),
        ({"results": {SLANG[0]: "postive"}}, [], "'postive' in row"),
        ({"results": {SLANG[0]: "positive"}, "review": {SLANG[0]: "neutral"}}, [], "two labels"),
        ({"results": {SLANG[0]: "positive"}}, ["--method", "srs"], "for a classifier"),
    ],
)
def test_a_mistake_is_one_line(cli, workbook, tmp_path, changes, options, cause):
    status, _, message = cli("train", workbook(**changes), "-o", tmp_path / "model", *options)
    assert status and message.count("\n") == 1 and cause in message
    assert not (tmp_path / "model").exists()


@settings(max_examples=10)
@given(
    st.dictionaries(st.sampled_from(SLANG + PLAIN), st.sampled_from(sentiment.LABELS), min_size=1)
)
def test_a_corrected_text_gets_its_label_in_any_batch(shipped, corrections):
    model = adapt(corrections.items(), SLANG + PLAIN, shipped).model
    assert model.verdicts(Batch([t.upper() for t in corrections])).labels == [*corrections.values()]
    alone = [model.probabilities(Batch([text]))[0] for text in (UNSEEN, "", *PLAIN)]
    assert np.allclose(model.probabilities(Batch([UNSEEN, "", *PLAIN])), alone, atol=1e-5)


def test_a_mistake_is_learnt_though_most_of_it_was_left_uncorrected(shipped, cases):
    slang = [f"{dish} and {other} are deadly" for dish in DISHES for other in DISHES]
    comments = [case["text"] for case in cases("comments")]
    model = adapt([(t, "positive") for t in slang[::9]], slang + comments, shipped).model
    assert set(model.verdicts(Batch(slang)).labels) == {"positive"}
    assert np.mean(np.equal(model.verdicts(Batch(comments)).labels, labels(comments))) > 0.97


def test_without_lessons_it_is_the_shipped_model(shipped, cases):
    texts = [case["text"] for case in cases("comments")]
    expected = [[*result.scores.values()] for result in tp.sentiment(texts)]
    assert np.allclose(shipped.probabilities(Batch(texts)), expected)


def test_a_stored_model_gives_the_same_results_without_any_shipped_one(tmp_path, monkeypatch):
    """Never remake this fixture. Its copy of the shipped models is cut down to these texts."""
    shutil.unpack_archive(SAVED / "model.tar.xz", tmp_path)
    for module, loader in [
        (static, "vectors"),
        (sentiment, "shipped"),
        (language, "_shipped"),
        (clash, "_shipped_detector"),
    ]:
        monkeypatch.setattr(module, loader, None)
    expected = json.loads((SAVED / "expected.json").read_text("utf-8"))
    found = [[*result.scores.values()] for result in tp.sentiment([*expected], model=tmp_path)]
    assert np.allclose(found, [*expected.values()], atol=1e-4)


def test_a_stored_workbook_that_libreoffice_sorted_and_saved():
    """Never remake this fixture."""
    corrected = read_corrected(SAVED / "corrected.xlsx")
    assert sorted(corrected.labelled.select("text", "label").rows()) == [
        ("hmm ok\nfine", "negative"),
        ("the dosa here is deadly", "positive"),
        ("ಊಟ ಚೆನ್ನಾಗಿಲ್ಲ", "neutral"),
    ]
    assert (len(corrected.untouched), corrected.left_out) == (14, [])


@pytest.mark.full
def test_corrections_help_a_new_domain_and_spare_another(data, shipped):
    own, other = (data.rows(f"sentiment/{n}", "dev") for n in ("indicsentiment-kn", "tweeteval"))

    def right(model, rows):
        found = model.verdicts(Batch([row["text"] for row in rows])).labels
        return np.equal(found, [row["label"] for row in rows])

    known, held = own[::2], own[1::2]
    wrong = [row for row, ok in zip(known, right(shipped, known), strict=True) if not ok]
    model = adapt([(r["text"], r["label"]) for r in wrong], [r["text"] for r in known]).model
    assert right(model, held).mean() > right(shipped, held).mean() + 0.03
    assert right(model, other).mean() > right(shipped, other).mean() - 0.01

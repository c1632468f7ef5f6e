import json
import random
import shutil
from pathlib import Path
from unittest.mock import Mock

import numpy as np
import openpyxl
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tatparya as tp
from tatparya.files.corrected import read_corrected
from tatparya.models import reader, static
from tatparya.models.reading import COLUMNS, HEADS, LABELS
from tatparya.pipeline.corrections import adapt
from tatparya.pipeline.job import Job
from tatparya.tasks import reading
from tatparya.tasks.sentiment.adapted import Adapted
from tatparya.tasks.sentiment.rounds import negated
from tatparya.tasks.status import UNSUPPORTED, statuses
from tatparya.tasks.topics.learning import fingerprints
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
def slang():
    return adapt([(text, "positive") for text in SLANG[:8]], PLAIN).model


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
    assert labels(SLANG).count("positive") < 3 and labels([UNSEEN]) != ["positive"]
    wrong = [text for text, label in zip(SLANG, labels(SLANG), strict=True) if label != "positive"]
    path = workbook(
        results=dict.fromkeys(wrong[:4], " Positive"), review=dict.fromkeys(wrong[4:8], "positive")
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
        a.tobytes() for each in Adapted.load(model).rounds.values() for a in vars(each).values()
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
    for edit, status in [(lambda s: s.delete_rows(2), 0), (lambda s: s.cell(2, 12, "price"), 1)]:
        book = openpyxl.load_workbook(path)
        edit(book["results"])
        book.save(path)
        assert cli(*again)[0] == status
    assert book["results"].cell(1, 12).value == "topic"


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
@given(st.dictionaries(st.sampled_from(SLANG + PLAIN), st.sampled_from(LABELS), min_size=1))
def test_a_corrected_text_gets_its_label_in_any_batch(corrections):
    model = adapt(corrections.items(), SLANG + PLAIN).model
    assert model.verdicts(Batch([t.upper() for t in corrections])).labels == [*corrections.values()]
    alone = [model.probabilities(Batch([text]))[0] for text in (UNSEEN, "", *PLAIN)]
    assert np.allclose(model.probabilities(Batch([UNSEEN, "", *PLAIN])), alone, atol=1e-5)


def test_a_mistake_is_learnt_though_most_of_it_was_left_uncorrected(cases):
    slang = [f"{dish} and {other} are deadly" for dish in DISHES for other in DISHES]
    comments = [case["text"] for case in cases("comments")]
    model = adapt([(t, "positive") for t in slang[::9]], slang + comments).model
    assert set(model.verdicts(Batch(slang)).labels) == {"positive"}
    assert np.mean(np.equal(model.verdicts(Batch(comments)).labels, labels(comments))) > 0.97


def test_without_corrections_it_is_the_shipped_model(cases):
    texts = [case["text"] for case in cases("comments")]
    expected = [[*result.scores.values()] for result in tp.sentiment(texts)]
    assert np.allclose(Adapted().probabilities(Batch(texts)), expected)


def test_a_word_in_the_users_sense_carries_to_other_scripts_but_not_to_its_opposite():
    taught = [(f"{dish} khatarnak hai", "positive") for dish in DISHES]
    model = adapt(taught, PLAIN).model
    alike = ["pizza khatarnaak tha", "पिज़्ज़ा खतरनाक था"]
    assert "positive" not in labels(alike)
    assert model.verdicts(Batch(alike)).labels == ["positive"] * 2
    others = Batch(["पिज़्ज़ा खतरनाक नहीं था", "पिज़्ज़ा खराब था"])
    assert np.allclose(model.probabilities(others), Adapted().probabilities(others), atol=0.1)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("it is not very good, just hot", "very good"),
        ("accha nahi lekin sasta", "accha"),
        ("ಊಟ ಚೆನ್ನಾಗಿಲ್ಲ. ಕಾಫಿ", "ಊಟ ಚೆನ್ನಾಗಿಲ್ಲ"),
        ("vanilla or not", ""),
    ],
)
def test_negation_stays_in_its_clause_and_text(text, expected):
    batch = Batch(["good", text, "good"])
    keys = np.array(batch.key_list)[batch.ids[negated(batch)]]
    assert " ".join(keys) == expected


def test_mistakes_alone_do_not_teach_the_model_to_reverse_itself(cases):
    texts = [case["text"] for case in cases("comments")]
    given, held = texts[::8], [text for at, text in enumerate(texts) if at % 8]
    opposites = ["negative" if label == "positive" else "positive" for label in labels(given)]
    model = adapt(zip(given, opposites, strict=True)).model
    assert np.mean(np.equal(model.verdicts(Batch(held)).labels, labels(held))) > 0.9


def test_a_later_round_changes_a_corrected_text_only_by_naming_it(slang):
    contrary = [(f"a deadly {dish}", "negative") for dish in DISHES] + [(SLANG[0], "neutral")]
    model = adapt(contrary, base=slang).model
    assert model.verdicts(Batch(SLANG[:8])).labels == ["neutral"] + ["positive"] * 7


def test_a_corrected_text_keeps_its_label_if_its_language_is_no_longer_known(slang):
    batch = Batch([SLANG[0], UNSEEN])
    batch.keep(statuses, np.array([UNSUPPORTED] * 2, object))
    assert slang.verdicts(batch).labels == ["positive", None]


def test_accurate_applies_the_corrections_to_the_teacher(slang, monkeypatch):
    def all_neutral(batch, wanted):
        logits = np.zeros((len(batch.ids), COLUMNS), np.float32)
        logits[:, HEADS["sentiment"].stop - 1] = 2
        return logits

    monkeypatch.setattr(reading, "teacher_logits", all_neutral)
    found = slang.verdicts(Batch([UNSEEN, PLAIN[0]]), accurate=True)
    assert found.labels == ["positive", "neutral"]


def test_analyze_reads_a_batch_once(slang, tmp_path, monkeypatch):
    slang.save(tmp_path / "model")
    passes = Mock(wraps=reader.shipped().passes)
    monkeypatch.setattr(reader.shipped(), "passes", passes)
    rows = Job(["sentiment", "sarcasm"], (), models=tmp_path / "model").rows([UNSEEN])
    assert rows["sentiment"].to_list() == ["positive"] and passes.call_count == 1


def test_a_saved_model_is_untouched_by_new_shipped_weights(cases, tmp_path, monkeypatch):
    texts = [case["text"] for case in cases("comments")][::5]
    model = adapt([(text, "neutral") for text in texts[:20]], texts).model
    model.save(tmp_path / "model")
    expected = model.probabilities(Batch(texts))
    settings, arrays = reader.pack(reader.shipped())
    changed = {name: arrays[name][::-1] for name in ("reader.ngrams", "static.table")}
    later = reader.unpack(settings, arrays | changed)
    monkeypatch.setattr(reader, "shipped", lambda: later)
    monkeypatch.setattr(static, "vectors", lambda: later.vectors)
    batch = Batch(texts)
    assert np.allclose(Adapted.load(tmp_path / "model").probabilities(batch), expected)
    assert np.array_equal(reading.read(batch).logits, later.logits(batch))


def test_a_model_of_version_1_keeps_its_corrections(cli, workbook, tmp_path):
    """Never remake this fixture. `expected.json` has the scores that 0.2.0 gave."""
    shutil.unpack_archive(SAVED / "model.tar.xz", model := tmp_path / "model")
    scores = json.loads((SAVED / "expected.json").read_text("utf-8"))
    old = Adapted.load(model)
    corrected = np.array([*scores])[np.isin(fingerprints(Batch([*scores])), old.seen)].tolist()
    expected = {text: LABELS[np.argmax(scores[text])] for text in [*corrected, SLANG[-1], UNSEEN]}
    assert old.taught == 11 and len(corrected) == 4
    assert labels([*expected], model) == [*expected.values()] != labels([*expected])
    denial = "the dosa is not deadly"
    assert tp.sentiment(denial, model=model).scores == pytest.approx(
        tp.sentiment(denial).scores, abs=0.02
    )

    identities = json.loads((model / "model.json").read_bytes())["settings"]["lessons"]
    path = workbook("--model", model, results={PLAIN[0]: "neutral"})
    assert read_corrected(path).ledger.model == identities[-1]
    assert cli("train", path, "-o", model)[0] == 0
    assert [*Adapted.load(model).rounds][:-1] == identities
    assert labels([*expected, PLAIN[0]], model) == [*expected.values(), "neutral"]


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
def test_corrections_help_a_new_domain_and_spare_another(data):
    def right(model, rows):
        found = model.verdicts(Batch([row["text"] for row in rows])).labels
        return np.equal(found, [row["label"] for row in rows])

    known = data.rows("sentiment/indicsentiment-kn", "dev")
    wrong = [row for row, ok in zip(known, right(Adapted(), known), strict=True) if not ok]
    model = adapt([(r["text"], r["label"]) for r in wrong], [r["text"] for r in known]).model
    for name, least in [("indicsentiment-kn", 0.03), ("indicsentiment-en", 0), ("dynasent", -0.01)]:
        rows = data.rows(f"sentiment/{name}", "test")
        assert right(model, rows).mean() > right(Adapted(), rows).mean() + least

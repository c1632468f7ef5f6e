import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.papers import kbert

CLS, SEP = 0, 1


def test_the_input_is_the_papers():
    [(pieces, firsts)] = kbert.sequences([[11], [21, 22], [31], [41]], [51], CLS, SEP)
    assert pieces == [CLS, 11, 21, 22, 31, SEP, 21, 22, 31, 41, SEP, 51, SEP]
    assert firsts == {1: 0, 2: 1, 4: 2, 6: 1, 8: 2, 9: 3}


@given(st.lists(st.integers(1, 30), max_size=150), st.integers(0, 90))
def test_every_word_is_read_within_the_encoders_limit(sizes, term):
    words = [[at + 2] + [9999] * (size - 1) for at, size in enumerate(sizes)]
    read = set()
    for pieces, firsts in kbert.sequences(words, [9999] * term, CLS, SEP):
        assert len(pieces) <= 512 and (pieces[0], pieces[-1]) == (CLS, SEP)
        assert all(pieces[position] == word + 2 for position, word in firsts.items())
        read |= set(firsts.values())
    assert read == set(range(len(words)))


def test_a_word_is_its_first_piece(stand_in):
    words = ["waiters", "were", "very", "polite"]
    firsts = [stand_in.split(word).ids[0] for word in words]
    assert np.allclose(kbert.word_features([words]), stand_in.table[firsts], atol=1e-5)


@pytest.mark.parametrize(
    ("text", "cleaned"),
    [
        ("The waiters were not polite (at all)! 😡", "waiter not polite !"),
        ("ಸೇವೆಯಲ್ಲಿ ಮತ್ತು ಊಟ ಚೆನ್ನಾಗಿಲ್ಲ", "ಸೇವೆ ಊಟ ಚೆನ್ನಾಗಿಲ್ಲ"),
        ("anusthāpanā ḍisk oḷagoṇḍilla", "ಅನುಸ್ಥಾಪನೆ ಡಿಸ್ಕ್ ಒಳಗೊಂಡಿಲ್ಲ"),
    ],
)
def test_cleaning_keeps_negations(text, cleaned):
    assert " ".join(word for word, _ in kbert.clean(tp.tag(text, method="tnt"))) == cleaned


def test_the_shipped_heads_answer_for_every_text(stand_in):
    texts = ["", "...", "ಊಟ ಚೆನ್ನಾಗಿದೆ", "khana accha tha", "the food was good, " * 150]
    labels = [result.label for result in tp.sentiment(texts, method="kbert")]
    assert [label is None for label in labels] == [True, True, False, False, False]
    for task, field in ((tp.tag, 3), (tp.aspects, 3)):
        places = [
            [[item[:field] for item in row] for row in task(texts, method=method)]
            for method in (None, "kbert")
        ]
        assert places[0] == places[1]


def test_a_trained_head_is_used(stand_in, cli, tmp_path):
    lines = ["1\tblue\t_\tVERB\tV\t_\t_\t_\t_\t_", "2\truns\t_\tADJ\tJ\t_\t_\t_\t_\t_", ""]
    files = {
        "sentiment": ("a.csv", "text,label\ngreat song,negative\nawful song,positive\n"),
        "aspects": (
            "b.csv",
            "text,aspects\ngreat song,song: negative\nawful song,song: positive\n",
        ),
        "tags": ("c.conllu", "\n".join(lines)),
    }
    for task, (name, content) in files.items():
        (tmp_path / name).write_text(content)
        assert cli("train-kbert", task, tmp_path / name, "-o", tmp_path / task)[0] == 0

    def run(command, text, model):
        return cli(command, text, "--method", "kbert", "--model", tmp_path / model)

    assert run("sentiment", "great song", "sentiment")[1].startswith("negative")
    assert run("aspects", "great song", "aspects")[1] == "song: negative\n"
    assert run("tag", "blue runs", "tags")[1].split()[1::5] == ["VERB", "ADJ"]
    assert "no K-BERT head for sentiment" in run("sentiment", "great song", "aspects")[2]


def test_a_trained_head_needs_no_shipped_tagger(stand_in, cli, tmp_path, monkeypatch):
    texts, head = ["the songs were great", "गाने बुरे थे"], tmp_path / "head"
    (tmp_path / "a.csv").write_text(f"text,label\n{texts[0]},negative\n{texts[1]},positive\n")
    assert cli("train-kbert", "sentiment", tmp_path / "a.csv", "-o", head)[0] == 0
    monkeypatch.delattr("tatparya.tasks.tags.mixed.shipped")
    found = tp.sentiment(texts, method="kbert", model=head)
    assert [result.label for result in found] == ["negative", "positive"]


@pytest.mark.full
def test_the_shipped_sentiment_head_beats_the_majority_class(cases):
    rows = [row for row in cases("comments") if not row["sarcastic"]]
    gold = [row["sentiment"] for row in rows]
    found = tp.sentiment([row["text"] for row in rows], method="kbert")
    right = sum(result.label == label for result, label in zip(found, gold, strict=True))
    assert right > 1.25 * max(map(gold.count, set(gold)))


@pytest.mark.full
def test_the_shipped_aspect_head_beats_the_majority_class(data):
    from tatparya.tasks.aspects.scoring import polarity_accuracy
    from training.aspect_sets import KANNADA, held_out

    dev = held_out(data, KANNADA, "dev")
    gold = [aspect.polarity for example in dev for aspect in example.aspects]
    judged = tp.aspects([e.text for e in dev], [e.aspects for e in dev], method="kbert")
    assert polarity_accuracy(dev, judged) > 10 + 100 * gold.count("positive") / len(gold)


@pytest.mark.full
def test_the_shipped_tag_head_with_the_real_encoder():
    tokens = tp.tag("The service was terrible", method="kbert")
    assert [token.pos for token in tokens] == ["DET", "NOUN", "AUX", "ADJ"]

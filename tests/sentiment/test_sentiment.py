import json
import pickle
import unicodedata
from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.tasks.polarity import accurate, scope
from tatparya.text.tokens import Batch

WORDS = ["good", "not", "but", "although", ",", "?", ".", "\n", "नहीं", "अच्छा", "पर", "है",
         "ಚೆನ್ನಾಗಿಲ್ಲ", "ಇಲ್ಲ", "ಅಂತ", "ಇದ್ದರೂ", "alla", "super", "😡", "bad"]  # fmt: skip
TEXTS = st.lists(st.sampled_from(WORDS), max_size=7).map(" ".join)


@pytest.mark.parametrize(
    ("positive", "negative"),
    [
        ("movie super", "movie super alla"),
        ("ಊಟ ಚೆನ್ನಾಗಿದೆ", "ಊಟ ಚೆನ್ನಾಗಿಲ್ಲ"),
        ("खाना अच्छा है", "खाना अच्छा नहीं है"),
        ("koi problem nahi hui", "bahut problem hui"),
        ("The room was not dirty at all", "The room was not clean at all"),
        ("It is expensive but excellent", "It is cheap but terrible"),
        ("😍😍", "😡😡"),
    ],
)
def test_negation_contrast_and_emoji(positive, negative):
    assert [result.label for result in tp.sentiment([positive, negative])] == [
        "positive",
        "negative",
    ]


def test_comments(cases):
    rows = [row for row in cases("comments") if not row["sarcastic"]]
    right = defaultdict(list)
    for row, result in zip(rows, tp.sentiment([row["text"] for row in rows]), strict=True):
        right[row["kind"]].append(result.label == row["sentiment"])
    assert sum(map(sum, right.values())) >= 0.85 * len(rows)
    assert all(sum(hits) >= 0.75 * len(hits) for hits in right.values())


def test_evidence_shows_a_word_with_its_negator():
    assert tp.sentiment("ee movie super alla").evidence[0].text.endswith("super alla")
    assert "not helpful" in tp.sentiment("The clerk was not helpful").evidence[0].text


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("இந்த படம் மிகவும் நன்றாக இருக்கிறது", "unsupported language"),
        ("  \n", "empty"),
        (None, "empty"),
        ("12345", "no words"),
        ("???? ?????? ???", "unreadable: the letters were saved as question marks"),
        (
            "बहुत अच्छा".encode().decode("latin-1"),
            "unreadable: saved or opened in the wrong encoding",
        ),
    ],
)
def test_text_that_cannot_be_read_gets_no_label(text, status):
    result = tp.sentiment(text)
    assert (result.label, result.unsure, result.status, result.evidence) == (None, True, status, [])


@pytest.mark.parametrize(
    ("text", "negated"),
    [
        ("it is not very good, fine", ["very", "good"]),
        ("not only good", []),
        ("the mat is good", []),
        ("ಊಟ ಚೆನ್ನಾಗಿದೆ ಸೇವೆ ಸರಿಯಿಲ್ಲ", ["ಸೇವೆ", "ಸರಿಯಿಲ್ಲ"]),
        ("ಈ ಜಿಲ್ಲಾ ಕೇಂದ್ರ", []),
        ("दाम ठीक है पर स्वाद नहीं आया", ["स्वाद"]),
    ],
)
def test_what_a_negator_reaches(text, negated):
    batch = Batch([text])
    states = scope.scopes(batch).negation
    assert [
        span.text for span, state in zip(batch.spans(0), states, strict=True) if state
    ] == negated


@given(st.lists(TEXTS, max_size=5))
def test_a_text_does_not_depend_on_its_neighbours_or_unicode_form(texts):
    assert tp.sentiment(texts) == [
        tp.sentiment(unicodedata.normalize("NFD", text)) for text in texts
    ]


@given(TEXTS | st.text(max_size=20))
def test_scores_are_probabilities_and_evidence_indexes_the_text(text):
    result = tp.sentiment(text)
    assert sum(result.scores.values()) == pytest.approx(1, abs=1e-5)
    assert result.label in (None, max(result.scores, key=result.scores.get))
    assert all(text[e.start : e.end] == e.text for e in result.evidence)


def test_results_survive_pickling():
    result = tp.sentiment("very good")
    assert pickle.loads(pickle.dumps(result)).evidence == result.evidence


def test_command(cli):
    status, out, _ = cli("sentiment", "movie super alla", "--json")
    assert (status, json.loads(out)["label"]) == (0, "negative")
    assert cli("sentiment", "very", "good")[1].startswith("positive (")
    status, _, message = cli("sentiment", "good", "--method", "magic")
    assert status == 1 and message.count("\n") == 1 and "magic" in message


def test_the_encoder_sees_only_doubtful_rows_in_native_script():
    batch, seen = Batch(["excellent", "@ravi khana kaisa tha", "வணக்கம்"]), []

    def encode(texts):
        seen.extend(texts)
        return np.zeros((len(texts), 768), np.float32)

    first = np.array([[0.98, 0.01, 0.01], [0.4, 0.3, 0.3], [0.4, 0.3, 0.3]], np.float32)
    refined = accurate.refine(batch, first, np.array([True, True, False]), encode)
    assert seen == ["खाना कैसा था"]
    assert (refined != first).any(axis=1).tolist() == [False, True, False]


@pytest.mark.full
def test_accurate_beats_the_default_on_kannada_reviews(data):
    rows = data.rows("sentiment/indicsentiment-kn", "test")

    def share_right(**options):
        scores = [r.scores for r in tp.sentiment([row["text"] for row in rows], **options)]
        sides = [max(("positive", "negative"), key=score.get) for score in scores]
        return np.mean([side == row["label"] for side, row in zip(sides, rows, strict=True)])

    assert share_right(accurate=True) > share_right() >= 0.82


@pytest.mark.parametrize(
    ("text", "praise"),
    [
        ("The screen is very good, but the battery is terrible", "good"),
        ("ಬಟ್ಟೆ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ, ಆದರೆ ಬೆಲೆ ಜಾಸ್ತಿ.", "ಚೆನ್ನಾಗಿದೆ"),
    ],
)
def test_conceded_praise_is_no_evidence_of_a_complaint(text, praise):
    result = tp.sentiment(text)
    assert result.label == "negative" and result.evidence
    assert not any(praise in evidence.text for evidence in result.evidence)

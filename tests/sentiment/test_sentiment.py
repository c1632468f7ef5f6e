import json
import pickle
import unicodedata
from collections import defaultdict
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.models import teacher
from tatparya.models.reading import COLUMNS, HEADS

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
        ("ਖਾਣਾ ਬਹੁਤ ਵਧੀਆ ਸੀ", "unsupported language"),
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
    ("text", "label"),
    [
        (
            "Respected sir, I humbly submit that my pension has not come since May. Thank you",
            "negative",
        ),
        ("महोदय, सविनय निवेदन है कि हमारे गांव में दो हफ्ते से पानी नहीं आ रहा, धन्यवाद", "negative"),
        ("the colour ran in the first wash", "negative"),
        ("गंगा नदी उत्तर भारत के कई राज्यों से होकर बहती है।", "neutral"),
        ("Which counter do I go to for a new card?", "neutral"),
    ],
)
def test_the_label_is_the_stance_and_not_the_tone_of_the_words(text, label):
    assert tp.sentiment(text).label == label


def test_a_long_text_is_read_to_its_end():
    facts, ending = (
        "The office is on the second floor. " * 64,
        "The clerk was rude and took a bribe.",
    )
    text = facts + ending
    result = tp.sentiment(text)
    assert result.label == "negative" and result.evidence[0].start >= len(facts)


def test_known_faults_are_mended():
    from benchmarks.sentiment import faults_mended

    assert faults_mended() >= 80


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


def test_the_teacher_reads_readable_texts_in_native_script(monkeypatch):
    seen = []

    def logits(passages, head):
        seen.extend(passages)
        found = np.zeros((sum(map(len, passages)), COLUMNS), np.float32)
        found[:, HEADS["sentiment"]] = [0, 0, 0, 50]
        return found

    monkeypatch.setattr(teacher, "shipped", lambda: SimpleNamespace(logits=logits))
    results = tp.sentiment(["WORST app\nSBI", "", "ਧੰਨਵਾਦ", "@ravi khana kaisa tha"], accurate=True)
    assert seen == [["worst", "app", "\n", "SBI"], ["@", "खाना", "कैसा", "था"]]
    assert [result.label for result in results] == ["neutral", None, None, "neutral"]


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "floors"), [("sentiment/indicsentiment-kn", (77, 86)), ("reviews/flipkart", (90, 91))]
)
def test_the_label_shown_for_reviews_of_a_set_that_was_never_learnt(data, name, floors):
    from benchmarks.sentiment import POLAR, accuracy, labelled, shown

    texts, gold = labelled(data, name, "test", POLAR)
    assert accuracy(gold, shown(texts)) >= floors[0]
    assert accuracy(gold[:500], shown(texts[:500], True)) >= floors[1]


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

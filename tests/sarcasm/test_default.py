import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.lang import FORMS
from tatparya.tasks.sentiment.default import correct

MOCKING = "wah kya phone hai, do din me hi kharab ho gaya"
WORDS = ["wow", "great", "late", "वाह", "खराब", "ಅದ್ಭುತ", "thanks", "!", ",", "\n", "but"]


def test_half_of_the_sarcastic_comments_are_caught_with_few_false_alarms(cases):
    rows = cases("comments")
    called = [r.label == "sarcastic" for r in tp.sarcasm([row["text"] for row in rows])]
    assert np.mean([c for c, row in zip(called, rows, strict=True) if row["sarcastic"]]) >= 0.5
    assert np.mean([c for c, row in zip(called, rows, strict=True) if not row["sarcastic"]]) <= 0.03


def test_sarcasm_corrects_sentiment_and_aspects_and_says_so(cases):
    texts = [row["text"] for row in cases("comments") if row["sarcastic"]]
    results = list(tp.analyze(texts))
    caught = [result for result in results if result.sarcasm.label == "sarcastic"]
    assert all(result.sentiment.label == "negative" for result in caught)
    turned = [result for result in caught if result.sentiment.corrected]
    assert all(aspect.polarity != "positive" for result in turned for aspect in result.aspects)
    assert any(result.sentiment.corrected for result in caught)
    assert any(aspect.corrected for result in caught for aspect in result.aspects)
    assert not any(result.sentiment.corrected for result in results if result not in caught)


def test_the_correction_moves_only_sarcastic_rows():
    before = np.array([[0.9, 0.05, 0.05], [0.9, 0.05, 0.05], [0.1, 0.8, 0.1]], np.float32)
    after, changed = correct(before, np.array([0.8, 0.4, 0.5]), np.array([True, False, True]))
    np.testing.assert_allclose(after, [[0.18, 0.81, 0.01], before[1], [0.05, 0.9, 0.05]], atol=1e-6)
    assert changed.tolist() == [True, False, False]


@pytest.mark.parametrize("text", ["", "இது மிகவும் அருமை", "The report came out on Monday. " * 20])
def test_what_cannot_be_judged_is_unsure(text):
    assert tp.sarcasm(text).label == "unsure"


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=6).map(" ".join), max_size=4))
def test_a_text_does_not_depend_on_its_neighbours(texts):
    for text, result in zip(texts, tp.sarcasm(texts), strict=True):
        assert result.score == pytest.approx(tp.sarcasm(text).score, abs=1e-3)
        assert all(text[e.start : e.end] == e.text for e in result.evidence)


def test_command(cli):
    result = json.loads(cli("sarcasm", MOCKING, "--json")[1])
    assert result["label"] == "sarcastic" and result["evidence"]


@pytest.mark.full
def test_sincere_reviews_are_seldom_flagged_in_any_form(data):
    from benchmarks.sarcasm import flagged, sincere_sets

    sincere = sincere_sets(data)
    assert all(flagged(sincere[form]) <= 3 for form in FORMS)


@pytest.mark.full
def test_accurate_catches_half_with_few_false_alarms(cases):
    rows = cases("comments")
    results = tp.sarcasm([row["text"] for row in rows], accurate=True)
    flags = [
        row["sarcastic"] for row, r in zip(rows, results, strict=True) if r.label == "sarcastic"
    ]
    assert sum(flags) >= 13 and len(flags) - sum(flags) <= 1

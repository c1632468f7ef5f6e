import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp

MOCKING = "wah kya service hai, teen din se light nahi hai"
WORDS = ["wow", "great", "late", "वाह", "खराब", "ಅದ್ಭುತ", "thanks", "!", ",", "\n", "but"]


def test_half_of_the_sarcastic_comments_are_caught_with_few_false_alarms(cases):
    rows = cases("comments")
    called = [r.label == "sarcastic" for r in tp.sarcasm([row["text"] for row in rows])]
    assert np.mean([c for c, row in zip(called, rows, strict=True) if row["sarcastic"]]) >= 0.5
    assert np.mean([c for c, row in zip(called, rows, strict=True) if not row["sarcastic"]]) <= 0.03


def test_a_sarcastic_text_is_negative_and_so_are_its_aspects(cases):
    results = list(tp.analyze([row["text"] for row in cases("comments")]))
    caught = [result for result in results if result.sarcasm.label == "sarcastic"]
    assert caught == [result for result in results if result.sentiment.corrected]
    assert {result.sentiment.label for result in caught} == {"negative"}
    assert "positive" not in {aspect.polarity for result in caught for aspect in result.aspects}


def test_what_a_sarcastic_text_seems_to_praise_is_turned(monkeypatch):
    monkeypatch.setattr("tatparya.tasks.aspects.is_sarcastic", lambda *_: np.array([True, False]))
    found = tp.aspects(["The food was lovely but the service was slow."] * 2)
    assert [[(a.polarity, a.corrected) for a in own] for own in found] == [
        [("negative", True), ("negative", False)],
        [("positive", False), ("negative", False)],
    ]


@pytest.mark.parametrize("text", ["", "ਖਾਣਾ ਬਹੁਤ ਵਧੀਆ ਸੀ"])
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
def test_four_and_five_star_reviews_are_seldom_flagged(data):
    from benchmarks.sarcasm import flagged, praise

    assert flagged([text for texts in praise(data).values() for text in texts]) <= 0.2


@pytest.mark.full
def test_accurate_catches_half_with_few_false_alarms(cases):
    rows = cases("comments")
    results = tp.sarcasm([row["text"] for row in rows], accurate=True)
    flags = [
        row["sarcastic"] for row, r in zip(rows, results, strict=True) if r.label == "sarcastic"
    ]
    assert sum(flags) >= 13 and len(flags) - sum(flags) <= 1

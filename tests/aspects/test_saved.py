"""Aspect models that release 0.2.0 saved must give the same answers now. Never remake saved/.

Their weights were rounded, and their features cut to those of these texts, so that they are small.
The expected answers are that release's own, from the models as they stand here.
"""

import json
from pathlib import Path

import pytest

import tatparya as tp

SAVED = Path(__file__).parent / "saved"
EXPECTED = json.loads((SAVED / "expected.json").read_bytes())


def assert_same(found, expected, tolerance):
    assert [[[a.term, a.start, a.end, a.polarity] for a in own] for own in found] == [
        [aspect[:4] for aspect in own] for own in expected
    ]
    scores = [aspect[4] for own in expected for aspect in own]
    assert [a.score for own in found for a in own] == pytest.approx(scores, abs=tolerance)


def test_an_aspect_model_finds_what_it_did(unpacked):
    found = tp.aspects(EXPECTED["texts"], model=unpacked(SAVED / "aspects.tar.xz"))
    assert_same(found, EXPECTED["default"], 0.002)


@pytest.mark.full
def test_an_accurate_aspect_model_finds_what_it_did(unpacked):
    found = tp.aspects(EXPECTED["texts"], model=unpacked(SAVED / "aspects.tar.xz"), accurate=True)
    assert_same(found, EXPECTED["accurate"], 0.03)


@pytest.mark.full
def test_a_kbert_head_judges_terms_as_it_did(unpacked):
    spans = [[aspect[1:3] for aspect in own] for own in EXPECTED["kbert"]]
    model = unpacked(SAVED / "kbert-aspects.tar.xz")
    found = tp.aspects(EXPECTED["texts"], spans, method="kbert", model=model)
    assert_same(found, EXPECTED["kbert"], 0.03)

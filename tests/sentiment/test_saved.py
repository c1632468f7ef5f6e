"""A K-BERT head that release 0.2.0 saved must give the same scores now. Never remake saved/."""

import json
from pathlib import Path

import pytest

import tatparya as tp

SAVED = Path(__file__).parent / "saved"


@pytest.mark.full
def test_a_kbert_head_scores_as_it_did(unpacked):
    expected = json.loads((SAVED / "expected.json").read_bytes())
    model = unpacked(SAVED / "kbert-sentiment.tar.xz")
    found = tp.sentiment(list(expected), method="kbert", model=model)
    for result, scores in zip(found, expected.values(), strict=True):
        assert result.scores == pytest.approx(scores, abs=0.03)

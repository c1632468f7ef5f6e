"""Taggers that earlier releases saved must give the same tags now. Never remake saved/."""

import json
from pathlib import Path

import pytest

import tatparya as tp

SAVED = Path(__file__).parent / "saved"


@pytest.mark.parametrize("method", ["default", "tnt"])
def test_an_earlier_release_s_tagger_tags_as_it_did(method):
    expected = json.loads((SAVED / "expected.json").read_bytes())
    tagged = tp.tag(expected["texts"], method=method, model=SAVED / "tagger")
    found = [[[t.text, t.pos, t.xpos, t.lemma] for t in tokens] for tokens in tagged]
    assert found == expected[method]


@pytest.mark.parametrize(
    "method", ["default", "tnt-grouped", pytest.param("kbert", marks=pytest.mark.full)]
)
def test_a_tagger_with_a_kbert_head_tags_as_it_did(method, unpacked):
    expected = json.loads((SAVED / "kbert-tagger.json").read_bytes())
    tagged = tp.tag(expected["texts"], method=method, model=unpacked(SAVED / "kbert-tagger.tar.xz"))
    found = [[[t.text, t.pos, t.xpos, t.lemma] for t in tokens] for tokens in tagged]
    assert found == expected[method]

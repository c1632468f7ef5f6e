"""Aspect models that release 0.2.0 saved, and that release's answers. Never remake saved/.

Their features were cut to those of these texts, so that they are small, and the weights in
aspects.tar.xz were rounded. The model in comments.tar.xz learnt from 300 model-labelled comments in
the five forms, and comments.jsonl has its answers for 300 others.
"""

import json
from pathlib import Path

import pytest

import tatparya as tp
from tatparya.tasks.aspects.model import AspectModel

SAVED = Path(__file__).parent / "saved"
EXPECTED = json.loads((SAVED / "expected.json").read_bytes())


def agreement(found, expected):
    """The share of the old answers that are given again, or of the new ones if those are more."""
    new, old = (
        {(row, *aspect[:4]) for row, own in enumerate(rows) for aspect in own}
        for rows in (found, expected)
    )
    return len(new & old) / max(len(new), len(old))


@pytest.mark.parametrize("option", ["default", pytest.param("accurate", marks=pytest.mark.full)])
def test_an_aspect_model_finds_what_it_did(unpacked, option):
    model = unpacked(SAVED / "aspects.tar.xz")
    found = tp.aspects(EXPECTED["texts"], model=model, accurate=option == "accurate")
    assert agreement(found, EXPECTED[option]) >= 0.9


def test_an_aspect_model_gives_most_of_its_answers_on_new_text(unpacked):
    rows = [json.loads(line) for line in (SAVED / "comments.jsonl").read_bytes().splitlines()]
    texts, expected = ([row[field] for row in rows] for field in ("text", "aspects"))
    model, spans = unpacked(SAVED / "comments.tar.xz"), [[a[1:3] for a in own] for own in expected]
    assert agreement(tp.aspects(texts, spans, model=model), expected) >= 0.9
    assert agreement(tp.aspects(texts, model=model), expected) >= 0.79


def test_an_aspect_model_can_be_saved_again(unpacked, tmp_path):
    model = AspectModel.load(unpacked(SAVED / "aspects.tar.xz"))
    model.save(tmp_path / "again")
    texts = [*EXPECTED["texts"], "", "!\n?", "the ferry is not quick but cheap, " * 30]
    assert tp.aspects(texts, model=tmp_path / "again") == tp.aspects(texts, model=model)


def test_only_native_scripts_and_english_go_to_the_encoder(unpacked, stand_in):
    texts, model = (
        ["kiraya bahut zyada hai", "The ferry is quick"],
        unpacked(SAVED / "aspects.tar.xz"),
    )
    plain, accurate = (
        tp.aspects(texts, [[(0, 3)]] * 2, model=model, accurate=option) for option in (False, True)
    )
    assert plain[0] == accurate[0] and plain[1] != accurate[1]


@pytest.mark.full
def test_a_kbert_head_judges_terms_as_it_did(unpacked):
    spans = [[aspect[1:3] for aspect in own] for own in EXPECTED["kbert"]]
    model = unpacked(SAVED / "kbert-aspects.tar.xz")
    found = tp.aspects(EXPECTED["texts"], spans, method="kbert", model=model)
    assert agreement(found, EXPECTED["kbert"]) == 1
    scores = [aspect[4] for own in EXPECTED["kbert"] for aspect in own]
    assert [a.score for own in found for a in own] == pytest.approx(scores, abs=0.03)

"""Models saved by an earlier release must give the same answers in this one.

Never remake the folders in saved/: add new ones for a new format. They were trained on
examples.tsv, and their vocabularies were then cut to the pieces that these texts need.
"""

import json
from pathlib import Path

import numpy as np
import pytest

import tatparya as tp
from tatparya.models import static
from tatparya.tasks.topics import subjects

SAVED = Path(__file__).parent / "saved"


def take_away_shipped_models(monkeypatch):
    monkeypatch.setattr(static, "vectors", None)
    monkeypatch.setattr(subjects, "shipped", None)


@pytest.mark.parametrize("name", ["default", "srs", "names"])
def test_an_earlier_release_s_model_predicts_as_it_did(name, monkeypatch):
    take_away_shipped_models(monkeypatch)
    expected = json.loads((SAVED / "expected.json").read_bytes())
    model, texts = tp.Classifier.load(SAVED / name), expected["texts"]
    assert model.predict(texts).tolist() == expected[name]["labels"]
    wanted = np.array(expected[name]["probabilities"])
    assert model.predict_proba(texts) == pytest.approx(wanted, abs=1e-4)


@pytest.mark.full
@pytest.mark.parametrize("name", ["accurate", "accurate-names"])
def test_an_earlier_release_s_accurate_model_predicts_as_it_did(name, unpacked, monkeypatch):
    take_away_shipped_models(monkeypatch)
    expected = json.loads((SAVED / "accurate.json").read_bytes())
    model, texts = tp.Classifier.load(unpacked(SAVED / f"{name}.tar.xz")), expected["texts"]
    assert model.predict(texts).tolist() == expected[name]["labels"]
    # The encoder's integer arithmetic differs a little between processors.
    wanted = np.array(expected[name]["probabilities"])
    assert model.predict_proba(texts) == pytest.approx(wanted, abs=0.02)


def test_a_saved_model_crosses_languages_without_the_shipped_vectors(
    english, tmp_path, monkeypatch
):
    tp.Classifier().fit(*english).save(tmp_path)
    take_away_shipped_models(monkeypatch)
    found = tp.Classifier.load(tmp_path).predict(["ಆಸ್ಪತ್ರೆ", "खाना", "khiladi"])
    assert found.tolist() == ["health", "food", "sport"]

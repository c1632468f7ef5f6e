"""Floors a little under the figures in docs/benchmarks.md."""

import pytest

import tatparya as tp
from benchmarks.topics import calibration_error, labelled

pytestmark = pytest.mark.full


@pytest.mark.parametrize(
    ("source", "target", "method", "floor"),
    [
        ("inltk-kn", "inltk-kn", None, 0.96),
        ("l3cube-kn", "l3cube-kn", None, 0.78),
        ("sib200-en", "sib200-kn", None, 0.75),
        ("inltk-kn", "inltk-kn", "srs", 0.93),
    ],
)
def test_accuracy_and_calibration(data, source, target, method, floor):
    model, test = (
        tp.Classifier(method).fit(*labelled(data, source, "train")),
        labelled(data, target, "test"),
    )
    assert model.score(*test) > floor
    assert calibration_error(model, *test) < 8


def test_names_alone(data):
    texts, labels = labelled(data, "sib200-kn", "test")
    assert tp.Classifier.from_labels(sorted(set(labels))).score(texts, labels) > 0.55


def test_accurate_with_the_real_encoder(english, examples):
    trained = tp.Classifier(accurate=True).fit(*english)
    named = tp.Classifier.from_labels(["sport", "food", "health"], accurate=True)
    for model in (trained, named):
        assert model.score(examples["text"], examples["label"]) > 0.9

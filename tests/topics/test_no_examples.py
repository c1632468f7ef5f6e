"""Sorting by names alone, and finding themes."""

from collections import Counter

import numpy as np
import pytest

import tatparya as tp
from tatparya.models.algebra import unit
from tatparya.pipeline.job import Job
from tatparya.tasks.topics import encoder_view, subjects, themes
from tatparya.tasks.topics.static_view import text_vectors
from tatparya.text.tokens import Batch


@pytest.fixture(scope="module")
def shop():
    return tp.Classifier.from_labels(["price", "delivery", "quality"])


def find(texts, size=1000):
    job = Job("topic", ())
    frames = [job.rows(texts[at : at + size]) for at in range(0, len(texts) + size, size)]
    return job.compare_frames(frames)["topic"].to_list()


@pytest.mark.parametrize("names", [["sport", "food", "health"], ["ಕ್ರೀಡೆ", "भोजन", "arogya"]])
def test_names_in_any_form_sort_texts_in_every_form(examples, names):
    meant = dict(zip(["sport", "food", "health"], names, strict=True))
    model = tp.Classifier.from_labels(names)
    for _, rows in examples.group_by("language"):
        assert model.score(rows["text"], rows["label"].replace(meant)) >= 0.8


def test_what_fits_no_name_is_other(shop):
    texts = [
        "ಬೆಲೆ ತುಂಬಾ ಜಾಸ್ತಿ",
        "parcel abhi tak nahi pahuncha",
        "The king ruled the island",
        "",
        "?!",
    ]
    assert shop.predict(texts).tolist() == ["price", "delivery", "other", "other", "other"]
    assert [[word.text for word in why.evidence[:1]] for why in shop.explain(texts)[::2]] == [
        ["ಬೆಲೆ"],
        [],
        [],
    ]


def test_a_bare_verdict_fits_only_a_name_that_is_as_general():
    model = tp.Classifier.from_labels(["app crash or login", "late delivery", "service"])
    texts = ["good app", "worst app ever", "ಸೂಪರ್ ಆಪ್", "very bad service", "the app keeps crashing"]
    assert model.predict(texts).tolist() == ["other"] * 3 + ["service", "app crash or login"]


def test_a_threshold_and_ones_own_word_for_other():
    strict = tp.Classifier.from_labels(["price", "Others"], threshold=2)
    assert strict.classes_.tolist() == ["price", "Others"]
    assert strict.predict("price") == "Others"


@pytest.mark.parametrize(
    "labels",
    [{"A1": "doctors, medicine", "B2": "cricket"}, ["A1: doctors, medicine", "B2:cricket"]],
)
def test_descriptions_stand_in_for_names(labels):
    found = tp.Classifier.from_labels(labels).predict(["ವೈದ್ಯರು ಔಷಧ ಕೊಟ್ಟರು", "भारत ने मैच जीता"])
    assert found.tolist() == ["A1", "B2"]


def test_accurate_names_heed_the_encoder_and_survive_saving(monkeypatch, tmp_path):
    """The stand-in for the encoder hears every text as one about cricket."""
    _, bridge, centre = subjects.shipped()
    cricket = unit(text_vectors(Batch(["cricket"])) @ bridge) + centre
    monkeypatch.setattr(
        encoder_view, "contextual_vectors", lambda texts: cricket.repeat(len(texts), 0)
    )
    tp.Classifier.from_labels(["food", "sport"], accurate=True).save(tmp_path)
    assert tp.Classifier.load(tmp_path).predict(["the rice", ""]).tolist() == ["sport", "other"]


def test_the_subjects_were_made_from_the_shipped_vectors():
    """If this fails, run `python -m training.subjects`."""
    words = unit(text_vectors(Batch(["cricket", "film", "battery", "government", "river"])))
    assert (words @ unit(subjects.shipped().vectors).T).max(axis=1).min() > 0.5


@pytest.mark.parametrize(
    ("labels", "message"),
    [
        ([], "1 to 500"),
        (["other"], "1 to 500"),
        ("price", "list of labels"),
        (["price", " "], "empty"),
        (["price", "Price "], "twice"),
        (["price", "价格"], "describe it"),
    ],
)
def test_bad_labels_are_named(labels, message):
    with pytest.raises(tp.TatparyaError, match=message):
        tp.Classifier.from_labels(labels)


def test_a_theme_gathers_all_five_forms_under_a_name_that_is_true_of_it(examples):
    found = np.array(find(examples["text"].to_list()))
    names = {}
    for (label,), rows in examples.with_columns(theme=found).group_by("label"):
        [(name, size)] = Counter(rows["theme"]).most_common(1)
        members = rows.filter(theme=name)
        assert members["language"].n_unique() == 5 and size >= 14
        names[label] = name
    assert names["sport"] == "sport"
    assert len(set(names.values())) == 3 and all(map(str.isascii, names.values()))


def test_themes_depend_on_neither_order_nor_batches_even_when_sampled(examples, monkeypatch):
    monkeypatch.setattr(themes, "SAMPLE", 45)
    texts = examples["text"].to_list() * 2
    order = np.random.default_rng(0).permutation(len(texts))
    whole = find(texts)
    assert find([texts[at] for at in order], size=25) == [whole[at] for at in order]
    assert whole[:54] == whole[54:] and None not in whole


def test_themes_of_a_few_rows():
    assert find([]) == []
    assert find(["", "12", "😀", "\n"]) == [None] * 4
    assert find(["The battery is weak", ""]) == ["battery", None]
    assert find(["Very good!"]) == ["other"]
    few = ["The battery is weak", "ಬ್ಯಾಟರಿ ಬೇಗ ಖಾಲಿ", "The price is high", "कीमत ज़्यादा है", "Rude staff"]
    assert find(few) == ["battery", "battery", "price", "price", "Rude staff"]


def test_a_kannada_name_loses_its_case_ending():
    assert set(find(["ಆಸ್ಪತ್ರೆಯಲ್ಲಿ ಇದ್ದೆ", "ನಾನು ಆಸ್ಪತ್ರೆಯಲ್ಲಿ ಇದ್ದೆ", "ಆ ಆಸ್ಪತ್ರೆ ಇದೆ"])) == {"ಆಸ್ಪತ್ರೆ"}

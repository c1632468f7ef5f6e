import json
import pickle
import subprocess
import sys
import unicodedata

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils import estimator_checks

import tatparya as tp
from tatparya.papers import srs
from tatparya.tasks.topics import encoder_view

WORDS = ["match", "doctor", "rice", "ಊಟ", "दवा", "khana", "😀", "!", "\n", "12", "\u200b", "ಕೊ"]
texts = st.lists(st.sampled_from(WORDS) | st.text(max_size=4), max_size=6).map(" ".join)


# scikit-learn's other checks feed matrices of numbers. The tests below do their work on text.
@pytest.mark.parametrize("method", [None, "srs"])
@pytest.mark.parametrize(
    "check",
    """estimator_cloneable estimator_repr estimator_tags_renamed valid_tag_types mixin_order
    no_attributes_set_in_init parameters_default_constructible get_params_invariance set_params
    do_not_raise_errors_in_init_or_set_params estimators_unfitted""".split(),  # noqa: SIM905
)
def test_scikit_learns_checks(check, method):
    getattr(estimator_checks, f"check_{check}")("Classifier", tp.Classifier(method))


def test_pipelines_cross_validation_and_search(english):
    lowered = FunctionTransformer(lambda texts: [text.lower() for text in texts])
    assert cross_val_score(make_pipeline(lowered, tp.Classifier()), *english, cv=2).mean() > 0.8
    search = GridSearchCV(tp.Classifier(), {"method": ["srs", None]}, cv=2, scoring="neg_log_loss")
    assert search.fit(*english).best_params_ == {"method": None}


def test_fit_repeats_itself_and_changes_nothing(fitted, english):
    given_texts, labels = map(list, english)
    again = clone(fitted)
    assert again.fit(given_texts, labels) is again
    assert (given_texts, labels) == english
    assert again.get_params() == fitted.get_params()
    assert again.predict_proba(given_texts) == pytest.approx(fitted.predict_proba(given_texts))
    assert fitted.score(*english) == 1


def test_the_order_of_examples_does_not_matter(english, examples):
    forward = tp.Classifier().fit(*english).predict_proba(examples["text"])
    backward = tp.Classifier().fit(english[0][::-1], english[1][::-1])
    assert backward.predict_proba(examples["text"]) == pytest.approx(forward, abs=1e-4)


@settings(max_examples=25)
@given(st.lists(texts, min_size=1, max_size=4))
def test_a_texts_probabilities_are_its_own(fitted, batch):
    together = fitted.predict_proba(batch)
    assert together.sum(axis=1) == pytest.approx(1)
    assert fitted.predict_proba(batch[-1:])[0] == pytest.approx(together[-1], abs=1e-4)
    for text, found in zip(batch, fitted.explain(batch), strict=True):
        words = [each for each in found.evidence if hasattr(each, "text")]
        assert all(text[word.start : word.end] == word.text for word in words)


def test_unicode_form_does_not_matter(examples):
    model = tp.Classifier().fit(examples["text"], examples["label"])
    apart = [unicodedata.normalize("NFD", text) for text in examples["text"]]
    assert apart != examples["text"].to_list()
    assert model.predict_proba(apart) == pytest.approx(model.predict_proba(examples["text"]), 1e-4)


def test_save_load_and_pickle_give_equal_predictions(fitted, examples, tmp_path):
    fitted.save(tmp_path)
    expected = fitted.predict_proba(examples["text"])
    for copy in (tp.Classifier.load(tmp_path), pickle.loads(pickle.dumps(fitted))):
        assert np.array_equal(copy.predict_proba(examples["text"]), expected)
        assert copy.explain("the final match") == fitted.explain("the final match")


@pytest.mark.parametrize("labels", [[7, -1], [True, False], [2.0, 1.0], ["ಊಟ", "ಆಟ"]])
def test_labels_keep_their_type_and_their_columns_name(labels, tmp_path):
    given_texts = ["tasty rice", "cricket match"]
    tp.Classifier().fit(given_texts, pl.Series("kind", labels)).save(tmp_path)
    model = tp.Classifier.load(tmp_path)
    assert model.predict(given_texts).tolist() == labels
    assert type(model.predict("tasty rice")) is type(labels[0])
    assert model.model_.label_column == "kind"


def test_ten_english_examples_a_class_serve_every_form(english, examples):
    model = tp.Classifier().fit(*english)
    for _, rows in examples.group_by("language"):
        assert model.score(rows["text"], rows["label"]) >= 5 / 6


def test_word_order_can_be_learnt():
    orders = ["dog bites man", "man bites dog"]
    given_texts = [f"{order} {n}" for n in range(20) for order in orders]
    model = tp.Classifier().fit(given_texts, orders * 20)
    assert model.predict(orders).tolist() == orders
    assert model.predict_proba(orders).max(axis=1).min() > 0.7


def test_a_rare_class_is_found(english):
    common = [f"{a} and {b}" for a in english[0][:10] for b in english[0][:10]]
    data = common + english[0][20:23], ["sport"] * 100 + ["health"] * 3
    plain, balanced = (tp.Classifier(balanced=each).fit(*data) for each in (False, True))
    assert plain.predict("the doctor saw patients at the hospital") == "health"
    assert plain.predict_proba([""])[0, 0] < balanced.predict_proba([""])[0, 0]
    assert balanced.score(english[0][23:], english[1][23:]) > 0.8


def test_labels_that_mean_nothing_give_no_confidence():
    chance = np.random.default_rng(0)
    noise = [" ".join(map("".join, chance.choice(list("abcdefgh"), (6, 4)))) for _ in range(700)]
    model = tp.Classifier().fit(noise[:600], chance.integers(2, size=600))
    assert model.predict_proba(noise[600:]).max(axis=1).mean() < 0.58


def test_a_long_text_is_read_to_its_end(fitted):
    filler = "zzq " * 20_000
    endings = ["The doctor gave medicine for the fever", "The batsman hit a century in the match"]
    found = fitted.predict_proba([filler + ending for ending in endings])
    health, sport = found[:, 1], found[:, 2]
    assert health[0] > health[1] and sport[1] > sport[0]


def test_the_default_explains_by_words(english):
    found = tp.Classifier().fit(*english).explain("Yesterday ಆಸ್ಪತ್ರೆ was closed")
    assert found.label == "health"
    assert found.evidence[0][:3] == ("ಆಸ್ಪತ್ರೆ", 10, 18)


def test_srs_explains_by_intervals(english):
    model = tp.Classifier("srs", select=False, dimensions=4, intervals="range").fit(*english)
    found = model.explain(english[0][0])
    assert found.label == "sport"
    assert [each.feature for each in found.evidence] == [0, 1, 2, 3]
    assert all(e.inside and e.low <= e.value <= e.high and e.low % 1 == 0 for e in found.evidence)


@pytest.mark.parametrize("weighting", ["tf", "tf-idf", "pe-tf-idf"])
@pytest.mark.parametrize("clusters", [1, 2, 3, 4])
def test_every_srs_variant_learns(english, weighting, clusters):
    model = tp.Classifier("srs", weighting=weighting, clusters=clusters).fit(*english)
    assert model.score(*english) > 0.9
    assert np.bincount(model.model_.scorer.symbols.owners).max() == clusters


def test_accurate_learns_from_the_encoder(monkeypatch, tmp_path):
    """Only this stand-in for the encoder can see that the class is the number's parity."""
    monkeypatch.setattr(
        encoder_view,
        "contextual_vectors",
        lambda ts: np.eye(2, dtype="f4")[[t.count(" ") % 2 for t in ts]],
    )
    given_texts = [f"word{' ' * n}{n * 7919}" for n in range(1, 61)]
    labels = [n % 2 for n in range(1, 61)]
    tp.Classifier(accurate=True).fit(given_texts[:40], labels[:40]).save(tmp_path)
    model = tp.Classifier.load(tmp_path)
    assert model.accurate and model.score(given_texts[40:], labels[40:]) == 1


def test_missing_texts_and_no_texts(fitted):
    assert fitted.predict([]).shape == (0,)
    first, *others = fitted.predict_proba(["", None, float("nan")])
    assert np.array_equal(others, [first, first])
    assert fitted.predict(pl.DataFrame({"text": ["Fry the onions"]})).tolist() == ["food"]


@pytest.mark.parametrize(
    ("options", "given_texts", "labels", "message"),
    [
        ({}, ["a", "b"], ["x", "x"], "only one class, 'x'"),
        ({}, [], [], "no labelled texts"),
        ({}, ["a", "b"], ["x", None], "position 1 is missing"),
        ({}, ["a", "b"], [float("nan"), 1], "position 0 is missing"),
        ({}, ["a", "b"], ["x", " "], "position 1 is missing"),
        ({}, ["a", "b"], ["x", 1], "mix text and numbers"),
        ({}, ["a", "b"], [0.5, 1.5], "Unknown label type"),
        ({}, ["a", "b"], None, "requires y"),
        ({}, ["a", "b", "c"], ["x", "y"], "3 texts but 2 labels"),
        ({}, "ab", ["x", "y"], "list or column"),
        ({}, np.zeros((2, 2)), ["x", "y"], "list or column"),
        ({}, ["", None], ["x", "y"], "empty"),
        ({}, ["a"] * 501, range(501), "at most 500 classes"),
        ({"method": "svm"}, ["a", "b"], ["x", "y"], "default, srs"),
        ({"method": "srs", "accurate": True}, ["a", "b"], ["x", "y"], "not to SRS"),
        ({"method": "srs", "clusters": 5}, ["a", "b"], ["x", "y"], "clusters from 1, 2, 3, 4"),
        ({"method": "srs"}, ["1", "2"], ["x", "y"], "no terms"),
        ({"method": "srs"}, ["a"] * 201, range(201), f"{srs.MOST_CLASSES} classes"),
    ],
)
def test_mistakes_are_named(options, given_texts, labels, message):
    with pytest.raises(tp.TatparyaError, match=message):
        tp.Classifier(**options).fit(given_texts, labels)


def test_labels_that_differ_only_by_case_draw_a_warning():
    with pytest.warns(UserWarning, match="'Food' and 'food '"):
        tp.Classifier().fit(["a", "b", "c"], ["Food", "food ", "sport"])


def test_an_unfitted_model_is_not_saved(tmp_path):
    with pytest.raises(NotFittedError):
        tp.Classifier().save(tmp_path / "model")
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("change", [{"labels": ["a"]}, {"options": 1}, {"method": "os"}])
def test_a_damaged_model_says_so(fitted, change, tmp_path):
    fitted.save(tmp_path)
    manifest = json.loads((tmp_path / "model.json").read_bytes())
    manifest["settings"] |= change
    (tmp_path / "model.json").write_text(json.dumps(manifest))
    with pytest.raises(tp.TatparyaError, match="damaged"):
        tp.Classifier.load(tmp_path)


def test_analysis_needs_no_scikit_learn():
    modules = ", ".join(f"tatparya.tasks.topics.{m}" for m in ("training", "names", "themes"))
    code = f"import sys, {modules}; sys.exit('sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0

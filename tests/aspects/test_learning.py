import json
import pickle
from dataclasses import replace
from itertools import chain, pairwise, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tatparya as tp
from tatparya.files.aspects import read_examples
from tatparya.models import reader, static, teacher
from tatparya.models.algebra import softmax
from tatparya.models.folder import Card, Model
from tatparya.models.reading import COLUMNS, HEADS
from tatparya.tasks.aspects.examples import measure
from tatparya.tasks.aspects.model import _TERM_BONUS, BEGINS, OUTSIDE, viterbi
from tatparya.tasks.aspects.result import Aspect, Example
from tatparya.tasks.aspects.scoring import polarity_accuracy, term_f1

TEXT = "Steak & tea: bad tea, odd decor"
TEXTS = ["The pizza was great but the waiter was rude", "खाना अच्छा था"]
TERMS = [Aspect("tea", 17, 20, "negative"), Aspect("decor", 26, 31, None)]
SENTENCE = "<sentence id='7'><text>Steak &amp; tea: bad tea, odd decor</text>{}</sentence>"
LISTED = [
    {"term": "tea", "start": 17, "polarity": "negative"},
    {"term": "decor", "polarity": "mixed"},
]
FILES = {
    "2014.xml": SENTENCE.format(
        "<aspectTerms><aspectTerm term='tea' polarity='negative' from='17' to='20'/>"
        "<aspectTerm term='decor' polarity='conflict' from='25' to='30'/></aspectTerms>"
    ),
    "2016.xml": SENTENCE.format(
        "<Opinions><Opinion target='NULL' polarity='positive' from='0' to='0'/>"
        "<Opinion target='tea' polarity='negative' from='17' to='20'/>"
        "<Opinion target='decor' polarity='positive' from='26' to='31'/>"
        "<Opinion target='decor' polarity='negative' from='26' to='31'/></Opinions>"
    ),
    "rows.csv": f'text,Aspect,polarity,from\n"{TEXT}",tea,Negative,17\n"{TEXT}",Decor,mixed,\n',
    "lists.jsonl": json.dumps({"text": TEXT, "aspects": LISTED}),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_example(tmp_path, name):
    (tmp_path / name).write_text(FILES[name])
    assert read_examples(tmp_path / name) == [Example(TEXT, TERMS)]


def test_a_corrected_output_of_analyze_can_be_read(tmp_path):
    (path := tmp_path / "out.csv").write_text(
        "text,aspects\nsteak and tea,tea: positive\nhi you,\n"
    )
    found = read_examples(path)
    assert found == [
        Example("steak and tea", [Aspect("tea", 10, 13, "positive")]),
        Example("hi you", []),
    ]


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", "<sentences><sentence>", "not well-formed"),
        ("a.xml", "<sentences/>", "no aspect terms"),
        ("a.csv", "text,term,polarity\nthe tea is good,coffee,positive\n", "row 2 .* not in its"),
        ("a.csv", "text,term,polarity\nthe tea is good,tea,great\n", "row 2 .* not 'great'"),
        ("a.csv", "text,stars\nthe tea is good,5\n", "needs the columns"),
    ],
)
def test_faulty_files_are_named(tmp_path, name, content, message):
    (tmp_path / name).write_text(content)
    with pytest.raises(tp.TatparyaError, match=message):
        read_examples(tmp_path / name)


def test_training_changes_what_is_found(tmp_path, cli):
    rows = ["the sky is so loud,sky,positive", "the tea is so quiet,tea,negative"]
    (path := tmp_path / "own.csv").write_text("\n".join(["text,term,polarity", *rows]))
    status, printed, _ = cli("train-aspects", path, "-o", tmp_path / "model", "--test", path)
    perfect = "term F1 100.0, polarity given the term 100.0%"
    assert status == 0 and printed.count(perfect) == 1 and f"trained: {perfect}" in printed
    model = ["--model", tmp_path / "model"]
    assert cli("aspects", "the sky is so loud", *model)[1] == "sky: positive\n"
    assert cli("evaluate-aspects", path, *model)[1] == f"{perfect}\n"
    assert "without the accurate option" in cli("aspects", "good tea", "--accurate", *model)[2]


@pytest.fixture(scope="module")
def trained():
    return tp.train_aspects(["the seats are nice"], [[(4, 9, "positive")]])


def test_texts_with_no_terms_teach_nothing():
    with pytest.raises(tp.TatparyaError, match="no aspect terms"):
        tp.train_aspects(["hello"], [[]])


class OneWordTeacher:
    """It takes the word that its settings name for a term, with the polarity in its weights."""

    def __init__(self, model):
        self.model = model

    def logits(self, passages, head):
        known = np.array([*chain(*passages)]) == self.model.settings["word"]
        logits = np.zeros((len(known), COLUMNS), np.float32)
        logits[:, HEADS["terms"]] = 9 * np.eye(3)[known * BEGINS]
        logits[:, HEADS["polarity"]] = self.model.arrays["polarity"]
        return logits


def test_an_accurate_model_builds_on_the_teacher_that_it_carries(monkeypatch, tmp_path):
    stored = Model("teacher", Card(""), {"word": "was"}, {"polarity": np.array([0, 9.0, 0])})
    monkeypatch.setattr(teacher, "Teacher", OneWordTeacher)
    monkeypatch.setattr(teacher, "shipped", lambda: OneWordTeacher(stored))
    tp.train_aspects(["seats are bad"], [[(0, 5, "negative")]], accurate=True).save(tmp_path)
    monkeypatch.delattr(teacher, "shipped")
    text = "The pizza was great"
    [taught], [plain] = (tp.aspects(text, model=tmp_path, accurate=a) for a in (True, False))
    assert (taught.term, taught.polarity) == ("was", "negative")
    assert (plain.term, plain.polarity) == ("pizza", "positive")


def test_a_saved_model_outlives_the_shipped_reader_and_vectors(trained, monkeypatch, tmp_path):
    trained.save(tmp_path)
    before, now = tp.aspects(TEXTS, model=trained), reader.shipped()
    network, table = (
        replace(model, arrays=model.arrays | {name: -model.arrays[name]})
        for model, name in ((now.model, "ngrams"), (now.vectors.model, "scales"))
    )
    monkeypatch.setattr(static, "vectors", lambda: static.StaticVectors(table))
    monkeypatch.setattr(reader, "shipped", lambda: reader.Reader(network, static.vectors()))
    assert tp.aspects(TEXTS, model=tmp_path) == before != tp.aspects(TEXTS)


def test_a_model_that_was_used_can_be_pickled(trained):
    before = tp.aspects(TEXTS, model=trained)
    assert tp.aspects(TEXTS, model=pickle.loads(pickle.dumps(trained))) == before


@settings(max_examples=15)
@given(st.lists(st.sampled_from([*TEXTS, "", "!", "tea\nbad", "good tea, " * 60]), max_size=5))
def test_answers_do_not_depend_on_the_batch(trained, texts):
    together = [[a[:4] for a in own] for own in tp.aspects(texts, model=trained)]
    assert together == [[a[:4] for a in tp.aspects(text, model=trained)] for text in texts]


@pytest.mark.full
def test_300_texts_of_a_new_subject_help(data):
    from training.aspect_sets import LAPTOPS, held_out, sample, training

    examples, test = sample(training(data, LAPTOPS), 300), held_out(data, LAPTOPS, "test")
    model = tp.train_aspects([e.text for e in examples], [e.aspects for e in examples])
    (polarity, terms), (new_polarity, new_terms) = measure(test), measure(test, model=model)
    assert new_terms > terms + 10 and new_polarity > polarity - 1.5


def test_the_measures():
    found = [
        [
            Aspect("tea", 17, 20, "negative"),
            Aspect("odd decor", 22, 31, "positive"),
            TERMS[0]._replace(start=8),
        ]
    ]
    assert term_f1([Example(TEXT, TERMS)], found) == pytest.approx(40)
    assert polarity_accuracy([Example(TEXT, TERMS)], [found[0][:2]]) == 100


@given(st.lists(st.integers(1, 4), min_size=1, max_size=3), st.integers(0, 99))
def test_each_passage_gets_the_likeliest_of_all_paths(sizes, seed):
    random, lengths = np.random.default_rng(seed), np.array(sizes)
    scores, transitions = np.split(2 * random.standard_normal((lengths.sum() + 3, 3)), [-3])

    def total(path, own):
        steps = zip(own, pairwise([OUTSIDE, *path]), strict=True)
        likelihood = sum(np.log(softmax(row + transitions[a]))[b] for row, (a, b) in steps)
        return likelihood + _TERM_BONUS * path.count(BEGINS)

    passages = np.split(scores, lengths.cumsum()[:-1])
    best = [
        max(product(range(3), repeat=len(p)), key=lambda path: total(path, p)) for p in passages
    ]
    assert viterbi(scores, transitions, lengths).tolist() == [*chain(*best)]


def test_one_example_leaves_other_answers_alone(trained):
    before, after = (
        [[a[:4] for a in own] for own in tp.aspects(TEXTS, model=m)] for m in (None, trained)
    )
    assert after == before and all(before)

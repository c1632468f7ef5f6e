import json
from itertools import chain, pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.files.aspects import read_examples
from tatparya.models.algebra import softmax
from tatparya.tasks.aspects import tuning
from tatparya.tasks.aspects.result import BEGINS, OUTSIDE, Aspect, Example
from tatparya.tasks.aspects.scoring import polarity_accuracy, term_f1

TEXT = "Steak & tea: bad tea, odd decor"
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


def test_training_from_python_with_the_encoder(stand_in):
    model = tp.train_aspects(["the sky is so loud"], [[(4, 7, "positive")]], accurate=True)
    [found] = tp.aspects("the sky is so loud", model=model, accurate=True)
    assert found[:4] == ("sky", 4, 7, "positive")
    with pytest.raises(tp.TatparyaError, match="no aspect terms"):
        tp.train_aspects(["hello"], [[]])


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
        return likelihood + tuning._TERM_BONUS * path.count(BEGINS)

    passages = np.split(scores, lengths.cumsum()[:-1])
    best = [
        max(product(range(3), repeat=len(p)), key=lambda path: total(path, p)) for p in passages
    ]
    assert tuning._viterbi(scores, transitions, lengths).tolist() == [*chain(*best)]


def test_one_example_leaves_other_answers_alone():
    texts = ["The pizza was great but the waiter was rude", "खाना अच्छा था"]
    model = tp.train_aspects(["the seats are nice"], [[(4, 9, "positive")]])
    before, after = (
        [[a[:4] for a in own] for own in tp.aspects(texts, model=m)] for m in (None, model)
    )
    assert after == before and all(before)

import json

import numpy as np
import pytest

import tatparya as tp
from tatparya.files.aspects import read_examples
from tatparya.models.algebra import softmax
from tatparya.models.recurrent import Inputs, Steps
from tatparya.models.recurrent_training import Plan, fit, gradients
from tatparya.tasks.aspects.result import Aspect, Example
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


def test_gradients_match_finite_differences():
    random = np.random.default_rng(0)
    lengths = np.array([3, 1, 5])
    words, tokens = random.standard_normal((2, 9, 2))
    inputs = Inputs(
        np.arange(1, 10, dtype=np.uint32)[:, None], words, np.arange(9), tokens, lengths
    )
    targets = random.random((9, 2, 3))
    network = fit(inputs, targets, Plan(width=6, feature_size=2, epochs=3, fewest=1))
    for name, array in network.dense.items():
        setattr(network, name, array.astype(np.float64))

    def loss():
        return -(targets * np.log(softmax(network.scores(inputs).reshape(9, 2, 3)))).sum()

    steps = Steps(lengths.cumsum() - lengths, lengths)
    given = np.hstack([network.vectors[1:], words, tokens])[steps.tokens]
    _, found = gradients(network, given, steps, targets[steps.tokens], 0, random)
    for array, gradient in zip(network.dense.values(), found, strict=True):
        nudge = 1e-3 * random.standard_normal(array.shape)
        array += nudge
        above = loss()
        array -= 2 * nudge
        assert (above - loss()) / 2 == pytest.approx((gradient * nudge).sum(), rel=0.01, abs=3e-6)
        array += nudge

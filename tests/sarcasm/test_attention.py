import math
import random
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tatparya.errors import TatparyaError
from tatparya.models import static
from tatparya.models.folder import SHIPPED, Model
from tatparya.papers import attention
from tatparya.papers.attention import (
    BILSTM,
    CNN,
    METHODS,
    AttentionNetwork,
    StemVectors,
    Windows,
    training,
)
from tatparya.papers.attention.training import is_sarcastic, train
from tatparya.text.tokens import Batch

PUBLISHED = {BILSTM: 505_474, CNN: 279_074}
NOUNS = ["train", "phone", "hotel", "film", "soup", "road", "bank", "parcel", "shirt", "lamp"]
each_method = pytest.mark.parametrize("method", METHODS)
texts = st.lists(st.sampled_from([*NOUNS, "the", "!", "ಊಟ", "वाह", "🙄", "\n"]), max_size=130).map(
    " ".join
)


def examples(count, seed=0):
    """Texts that are sarcastic exactly when they hold "genius"."""
    chance, rows = random.Random(seed), []
    for at in range(count):
        words = chance.choices(NOUNS, k=chance.randint(2, 8))
        words.insert(chance.randrange(len(words)), "genius" if at % 2 else "evidence")
        rows.append(" ".join(words))
    return rows, [at % 2 == 1 for at in range(count)]


def table_of(tmp_path, count, names=("literal", "sarcastic")):
    rows = [f"{text},{names[label]}" for text, label in zip(*examples(count), strict=True)]
    (tmp_path / "posts.csv").write_text("\n".join(["text,label", *rows]))
    return tmp_path / "posts.csv"


@each_method
def test_parameter_counts_are_the_papers(method):
    assert sum(map(math.prod, attention.shapes(method, 300).values())) == PUBLISHED[method]
    shipped = Model.load(SHIPPED / method, method).arrays
    del shipped["stems"], shipped["words"]
    assert {name: a.shape for name, a in shipped.items()} == attention.shapes(method, 256)


@each_method
def test_shipped_networks_tell_mockery_from_argument(method):
    mocking = "Oh wow, genius! Yeah right, lol"
    sober = "The data suggest that several different factors affect the rate of mutation."
    probabilities, _ = attention.predict(Batch([mocking, sober]), method)
    assert probabilities[0] > 0.5 > probabilities[1]


@each_method
@settings(max_examples=12)
@given(st.lists(texts, min_size=1, max_size=4))
def test_a_text_reads_the_same_in_any_batch(method, some):
    batch = Batch(some)
    probabilities, weights = attention.predict(batch, method)
    for row, text in enumerate(some):
        chance, own = attention.predict(Batch([text]), method)
        assert chance[0] == pytest.approx(probabilities[row], abs=1e-4)
        assert own == pytest.approx(weights[batch.rows == row], abs=1e-4)
        dropped = [span.text in ("the", "!", "\n") for span in Batch([text]).spans(0)]
        assert (own == 0).tolist() == dropped
        assert own.sum() == pytest.approx(0 if all(dropped) else 1, abs=1e-4)


@each_method
def test_a_long_text_is_read_to_its_end(method):
    start = "mutation rate " * 50
    batch = Batch([start + "factors " * 50, start + "wow genius " * 25])
    assert Windows.of(batch).lengths.tolist() == [50] * 6
    probabilities, _ = attention.predict(batch, method)
    assert probabilities[1] > probabilities[0] + 0.05


def test_nothing_to_read_is_undecided():
    probabilities, weights = attention.predict(Batch(["", "the ..."]), CNN)
    assert probabilities.tolist() == [0.5, 0.5] and weights.tolist() == [0, 0]
    assert len(attention.predict(Batch([]), CNN)[0]) == 0


def test_a_wrong_model_is_named(tmp_path):
    with pytest.raises(TatparyaError, match=f"holds a {CNN} model"):
        attention.predict(Batch(["wow"]), BILSTM, SHIPPED / CNN)
    replace(Model.load(SHIPPED / CNN, CNN), arrays={}).save(tmp_path / "empty")
    with pytest.raises(TatparyaError, match="damaged"):
        attention.predict(Batch(["wow"]), CNN, tmp_path / "empty")


def test_a_stem_has_the_static_vector_of_its_commonest_word():
    learnt = StemVectors.learnt_from(Batch(["happiness happy happy"])).of(["happi", "soup"])
    assert learnt == pytest.approx(6 * static.vectors().encode(Batch(["happy", "soup"])))


def test_a_stem_has_the_vector_of_its_first_word(tmp_path):
    (tmp_path / "v.txt").write_text(
        "5 2\nthe 9 9\n. . . 9 9\nhappy 1 0\nfilms 0 2\nhappiness 5 5\n"
    )
    found = StemVectors(training.read_glove(tmp_path / "v.txt")).of(["happi", "film", "soup"])
    assert found == pytest.approx(np.array([[1, 0], [0, 2], [0, 0]]))


@pytest.mark.parametrize(
    ("content", "fault"),
    [
        (b"", "no word vectors"),
        (b"soup\n", "line 1"),
        (b"soup 1 2\nfilm 1\n", "line 2"),
        (b"soup 1 2\nfilm 1 2 3\n", "line 2"),
        (b"soup 1 nan\n", "line 1"),
        (b"\x1f\x8b\x08", "not UTF-8"),
    ],
)
def test_a_bad_vector_file_is_refused(tmp_path, content, fault):
    (tmp_path / "v.txt").write_bytes(content)
    with pytest.raises(TatparyaError, match=fault):
        training.read_glove(tmp_path / "v.txt")


def test_the_sarcastic_label_is_never_guessed():
    assert is_sarcastic(["notsarc", "Sarc"]) == is_sarcastic(["0", "1"]) == [False, True]
    assert is_sarcastic(["a", "b"], "A") == [True, False]
    for labels in (["a", "b"], ["yes", "true"], ["yes"], ["yes", "no", "maybe"]):
        with pytest.raises(TatparyaError, match="label"):
            is_sarcastic(labels)


@pytest.mark.parametrize(("count", "fault"), [(60, 'pip install ".[train]"'), (8, "at least 10")])
def test_the_command_says_what_it_lacks(cli, tmp_path, monkeypatch, count, fault):
    monkeypatch.setitem(sys.modules, "torch", None)
    status, _, message = cli("train-sarcasm", table_of(tmp_path, count), "-o", tmp_path / "model")
    assert status == 1 and fault in message and not (tmp_path / "model").exists()


@pytest.mark.full
@each_method
def test_torch_and_numpy_are_one_network(method):
    torch = pytest.importorskip("torch")
    from tatparya.papers.attention.torch_network import TorchNetwork

    trained = [p.numel() for p in TorchNetwork(method, 300).parameters() if p.requires_grad]
    assert sum(trained) == PUBLISHED[method]
    torch.manual_seed(0)
    network = TorchNetwork(method, 256).eval().requires_grad_(False)
    for name, values in network.named_parameters():
        values *= 3 if "weight" in name else 1
    batch = Batch(examples(20)[0])
    windows = Windows.of(batch)
    places, real = windows.padded(np.arange(20), network.reach)
    vectors = StemVectors.learnt_from(batch)
    words = vectors.of(windows.stems)[windows.words[places]] * real[..., None]
    expected = network(torch.from_numpy(words), torch.from_numpy(windows.lengths)).sigmoid().numpy()
    model = replace(Model.load(SHIPPED / method, method), arrays=network.arrays() | vectors.arrays)
    assert expected.std() > 0.01
    assert AttentionNetwork(model).predict(batch)[0] == pytest.approx(expected, abs=2e-3)


@pytest.mark.full
@each_method
def test_the_command_learns_with_a_glove_file(cli, tmp_path, method):
    pytest.importorskip("torch")
    chance, vectors, folder = np.random.default_rng(0), tmp_path / "v.txt", tmp_path / "model"
    words = [*NOUNS, "genius", "evidence"]
    vectors.write_text("\n".join(" ".join([w, *map(str, chance.normal(size=20))]) for w in words))
    options = ["--method", method, "--glove", vectors, "--epochs", 15, "--sarcastic", "b"]
    status, _, message = cli("train-sarcasm", table_of(tmp_path, 400, "ab"), *options, "-o", folder)
    assert status == 0 and "Epoch 2 of at most 15" in message
    vectors.unlink()
    unseen, truth = examples(100, seed=1)
    assert ((attention.predict(Batch(unseen), method, folder)[0] > 0.5) == truth).mean() > 0.9


@pytest.mark.full
def test_training_is_seeded_and_stops_early():
    pytest.importorskip("torch")
    rows, truth = examples(400)
    first, again, other = (train(rows, truth, CNN, epochs=1, seed=s).arrays for s in (1, 1, 2))
    assert all(np.array_equal(first[name], again[name]) for name in first)
    assert not np.array_equal(first["output"], other["output"])
    random.Random(0).shuffle(truth)
    lines = []
    model = train(rows, truth, CNN, progress=lines.append)
    assert model.settings["epoch"] < len(lines) < 50


@pytest.mark.full
def test_a_trained_network_does_not_read_the_shipped_vectors(monkeypatch):
    pytest.importorskip("torch")
    rows, truth = examples(100)
    model = train(rows, truth, CNN, epochs=1)
    before = attention.AttentionNetwork(model).predict(Batch(rows))[0]
    monkeypatch.delattr(attention.static, "vectors")
    assert np.array_equal(attention.AttentionNetwork(model).predict(Batch(rows))[0], before)

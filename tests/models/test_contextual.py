"""The compiled encoder, against a tiny random BERT written out in numpy."""

import json

import numpy as np
import pytest
from safetensors.numpy import save_file
from scipy.special import erf

from tatparya import TatparyaError
from tatparya.models import bert_graph, contextual, labse
from tatparya.models.algebra import softmax, unit
from tatparya.models.shared_states import encoding_once

WIDTH, HEADS = 32, 2
VOCABULARY = [
    "[PAD]",
    "[UNK]",
    "[CLS]",
    "[SEP]",
    "water",
    "cold",
    "ನೀರು",
    "पानी",
    "вода",
    "в",
    "##о",
    "##д",
    "##а",
]


@pytest.fixture
def tiny(tmp_path):
    chance = np.random.default_rng(0)
    shapes = {
        "embeddings.word_embeddings.weight": (len(VOCABULARY), WIDTH),
        "embeddings.position_embeddings.weight": (512, WIDTH),
        "embeddings.token_type_embeddings.weight": (2, WIDTH),
    }
    layer = "encoder.layer.0"
    for name in ("embeddings", f"{layer}.attention.output", f"{layer}.output"):
        shapes |= {f"{name}.LayerNorm.weight": (WIDTH,), f"{name}.LayerNorm.bias": (WIDTH,)}
    for name in ("attention.self.query", "attention.self.key", "attention.self.value",
                 "attention.output.dense", "intermediate.dense", "output.dense"):  # fmt: skip
        shapes |= {f"{layer}.{name}.weight": (WIDTH, WIDTH), f"{layer}.{name}.bias": (WIDTH,)}
    weights = {
        name: chance.normal(0, 0.4, shape).astype(np.float32) for name, shape in shapes.items()
    }
    source = tmp_path / "source"
    (source / "2_Dense").mkdir(parents=True)
    save_file(weights, source / "model.safetensors")
    dense = {
        "linear.weight": weights[f"{layer}.output.dense.weight"],
        "linear.bias": np.zeros(WIDTH, np.float32),
    }
    save_file(dense, source / "2_Dense/model.safetensors")
    (source / "vocab.txt").write_text("\n".join(VOCABULARY) + "\n", "utf-8")
    config = {
        "hidden_size": WIDTH,
        "num_attention_heads": HEADS,
        "num_hidden_layers": 1,
        "layer_norm_eps": 1e-12,
    }
    (source / "config.json").write_text(json.dumps(config))
    return source, weights


def reference(weights, pieces):
    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    def dense(x, name):
        return (
            x @ weights[f"encoder.layer.0.{name}.weight"].T
            + weights[f"encoder.layer.0.{name}.bias"]
        )

    x = weights["embeddings.word_embeddings.weight"][[VOCABULARY.index(p) for p in pieces]]
    x = x + weights["embeddings.position_embeddings.weight"][: len(x)]
    x = norm(x + weights["embeddings.token_type_embeddings.weight"][0], "embeddings")
    q, k, v = (
        dense(x, f"attention.self.{p}").reshape(len(x), HEADS, -1).swapaxes(0, 1)
        for p in ("query", "key", "value")
    )
    mixed = (
        (softmax(q @ k.swapaxes(1, 2) / (WIDTH / HEADS) ** 0.5) @ v).swapaxes(0, 1).reshape(x.shape)
    )
    x = norm(x + dense(mixed, "attention.output.dense"), "encoder.layer.0.attention.output")
    wide = dense(x, "intermediate.dense")
    x = norm(
        x + dense(wide * (1 + erf(wide / 2**0.5)) / 2, "output.dense"), "encoder.layer.0.output"
    )
    return unit(np.tanh(x[0] @ weights["encoder.layer.0.output.dense.weight"].T))


def test_the_graph_computes_bert_and_cut_pieces_split_into_kept_ones(tiny):
    source, weights = tiny
    encoder = contextual.Encoder(labse.fetch(source))
    texts = {
        "water cold ನೀರು": ["water", "cold", "ನೀರು"],
        "पानी": ["पानी"],
        "вода": ["в", "##о", "##д", "##а"],
    }
    wanted = np.stack(
        [reference(weights, ["[CLS]", *pieces, "[SEP]"]) for pieces in texts.values()]
    )
    found = encoder.encode(list(texts))
    assert np.abs(found - wanted).max() < 0.02 < np.abs(wanted[0] - wanted[1]).max()


@pytest.mark.parametrize(
    "part", ["attention.self.query", "attention.self.value", "intermediate.dense", "output.dense"]
)
def test_an_adapter_changes_the_compiled_graph_as_it_would_the_weights(tiny, part):
    source, weights = tiny
    layer, folder = f"encoder.layer.0.{part}", labse.fetch(source)
    up, down = np.random.default_rng(1).normal(0, 0.4, (2, WIDTH, 4)).astype(np.float32)
    words = [["water", "cold", "ನೀರು"]]
    with encoding_once():
        [plain] = contextual.Encoder(folder).word_states(words)
        [found] = contextual.Encoder(folder, {layer: (up, down.T)}).word_states(words)
    weights[f"{layer}.weight"] += up @ down.T
    save_file(weights, source / "model.safetensors")
    [wanted] = contextual.Encoder(labse.fetch(source)).word_states(words)
    assert 4 * np.abs(found - wanted).max() < np.abs(plain - wanted).max()


def test_the_encoder_keeps_to_the_thread_limit(tiny, monkeypatch):
    monkeypatch.setenv("TATPARYA_THREADS", "3")
    encoder = contextual.Encoder(labse.fetch(tiny[0]))
    assert encoder._session.get_session_options().intra_op_num_threads == 3


def test_no_pair_of_weights_can_overflow_sixteen_bits():
    matrix = np.random.default_rng(0).normal(1, 0.5, (500, 64)).astype(np.float32)
    rounded, steps = bert_graph.quantised(np.vstack([matrix, -matrix]))
    assert 255 * np.abs(rounded.reshape(-1, 2).sum(axis=1, dtype=int)).max() < 2**15
    assert np.abs(rounded[:500] * steps[:500, None] - matrix).max() < 0.03


def test_a_long_text_is_read_to_its_end(tiny):
    encoder = contextual.Encoder(labse.fetch(tiny[0]))
    same, other = encoder.encode(["water " * 900, "water " * 700 + "cold " * 200])
    assert np.abs(same - other).max() > 1e-3
    assert encoder.encode([]).shape == (0, WIDTH)


def test_every_piece_of_a_long_sentence_reaches_its_word(tiny, monkeypatch):
    encoder = contextual.Encoder(labse.fetch(tiny[0]))

    def own_numbers(windows):
        for at, window in enumerate(windows):
            assert len(window) <= contextual.WINDOW + 2
            yield at, np.repeat(np.array(window, np.float32)[:, None], WIDTH, axis=1)

    monkeypatch.setattr(encoder, "states", own_numbers)
    choices = ["water", "вода", "", "cold " * 250 + "вода " * 90, "вода " * 63]
    means = np.array([np.mean(encoder.tokenizer.encode(w).ids or [encoder.sep]) for w in choices])
    chance = np.random.default_rng(0)
    for size in (0, 1, 5, 300, 900):
        chosen = chance.choice(len(choices), size, p=[0.4, 0.4, 0.1, 0.05, 0.05])
        [states] = encoder.word_states([[choices[at] for at in chosen]])
        assert states[:, 0] == pytest.approx([*means[chosen], encoder.cls], rel=1e-4)


def test_tasks_share_one_reading_of_a_text(tiny, monkeypatch):
    encoder = contextual.Encoder(labse.fetch(tiny[0]))
    alone, read, run = encoder.word_states([["water", "cold"]]), [], encoder._run
    monkeypatch.setattr(encoder, "_run", lambda sequences: run(read.extend(sequences) or sequences))
    with encoding_once():
        encoder.encode(["water cold", "water  cold", "पानी"])
        np.testing.assert_allclose(encoder.word_states([["water", "cold"]]), alone, atol=1e-5)
        assert len(read) == 2
    encoder.encode(["पानी"])
    assert len(read) == 3


def test_a_missing_download_says_what_to_do(monkeypatch):
    def offline(*_, **__):
        raise OSError("no network")

    monkeypatch.setattr("huggingface_hub.snapshot_download", offline)
    with pytest.raises(TatparyaError, match="--from FOLDER"):
        labse.fetch()
    assert not labse.folder().exists()


def test_a_damaged_source_leaves_nothing_behind(tiny):
    (tiny[0] / "model.safetensors").write_bytes(b"cut")
    with pytest.raises(TatparyaError, match="damaged"):
        labse.fetch(tiny[0])
    assert not labse.folder().exists()


@pytest.mark.full
def test_labse_finds_translations(data):
    en, kn = (
        contextual.encoder().encode(
            [
                r["text"]
                for r in sorted(data.rows(f"topics/sib200-{form}", "dev"), key=lambda r: r["id"])[
                    :30
                ]
            ]
        )
        for form in ("en", "kn")
    )
    assert (en @ kn.T).argmax(axis=1).tolist() == list(range(30))

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.models.algebra import unit
from tatparya.models.contextual import WINDOW
from tatparya.papers.hbtsg import network
from tatparya.papers.hbtsg.graph import Edges, WordGraph, edge_weights
from tatparya.papers.hbtsg.pairs import k_means, matches
from tatparya.tasks.keywords.blocks import BLOCK_BYTES, blocks, piece_counts
from tatparya.text.tokens import Batch

PARTS = ["word ", "ಕನ್ನಡ ", "हिंदी। ", "😀", "well-known. ", "\n", "x" * 90 + " ", "\u00a0"]
LONG = st.lists(st.tuples(st.sampled_from(PARTS), st.integers(1, 400)), max_size=5).map(
    lambda runs: "".join(part * times for part, times in runs)
)


@given(st.lists(LONG, max_size=3))
def test_blocks_hold_every_token_once_and_fit(texts):
    batch = Batch(texts)
    found, (starts, ends) = blocks(batch), batch.tokens.offsets()
    assert [at for block in found for at in range(block.start, block.stop)] == [*range(len(starts))]
    for block in found:
        [row] = set(batch.rows[block])
        assert len(texts[row][starts[block.start] : ends[block.stop - 1]].encode()) <= BLOCK_BYTES


def test_a_block_ends_with_a_sentence():
    batch = Batch(["The ship left the old harbour at dawn. " * 200])
    assert [batch.key_list[batch.ids[block.stop - 1]] for block in blocks(batch)] == [".", "."]


def test_every_word_of_a_long_text_reaches_the_encoder(passes):
    text = "It was a very fine day for all of us. " * 300 + "We saw the Hampi temple."
    assert "Hampi temple" in [k.text for k in tp.keywords(text, method="hbtsg")]
    assert [word for words in passes for word in words] == [t.text for t in tp.tokenize(text)]
    assert max(sum(len(word) // 4 + 1 for word in words) for words in passes) <= WINDOW


def test_edges_join_words_that_meet_and_words_that_mean_alike():
    vectors = unit(np.array([[1.0, 0], [0, 1], [1, 0.1]]))
    places, nodes = np.array([0, 1, 2, 50]), np.array([0, 1, 0, 2])
    weights = edge_weights(places, nodes, vectors, Edges(window=2, meeting=3, meaning=1))
    alike = vectors[0] @ vectors[2]
    assert weights == pytest.approx(np.array([[0, 2, alike], [2, 0, 0], [alike, 0, 0]]))


def test_the_network_follows_the_formula(passes):
    random = np.random.default_rng(0)
    weights = np.array([[0, 0.5, 0], [0.5, 0, 2], [0, 2, 0]])
    graph = WordGraph(slice(0, 3), np.arange(3), np.arange(3), random.normal(size=(3, 4)), weights)
    first, second = random.normal(size=(5, 6)), random.normal(size=(6, 2))
    root = np.diag(np.array([1.5, 3.5, 3]) ** -0.5)
    mixing = root @ (weights + np.eye(3)) @ root
    features = np.column_stack([graph.vectors, [0.2, 1, 0.8]])
    powers = np.exp(mixing @ np.maximum(mixing @ features @ first, 0) @ second)
    found = replace(network.shipped(), first=first, second=second).probabilities(graph)
    assert found == pytest.approx(powers[:, 1] / powers.sum(axis=1), abs=1e-5)


def test_adjacent_keywords_join_and_marks_part_them(passes):
    text = "The oil tanker hit the reef. The crew, the captain and two oil tankers left."
    found = tp.keywords([text, "", "it is so"], method="hbtsg")
    assert (found[0][0].text, found[0][0].spans, found[1:]) == (
        "oil tanker",
        [(4, 14), (59, 70)],
        [[], []],
    )
    assert {k.text for k in found[0][1:]} == {"reef", "crew", "captain"}


def test_clusters_find_nearly_all_the_matches_of_a_full_comparison():
    random = np.random.default_rng(0)
    originals = random.normal(size=(20, 32)).repeat(10, axis=0) + random.normal(size=(200, 32))
    vectors = unit(np.concatenate([originals, originals + 0.3 * random.normal(size=(200, 32))]))
    wanted = set(zip(*np.nonzero(np.triu(vectors @ vectors.T, 1) >= 0.9), strict=True))
    found = {(min(a, b), max(a, b)) for a, b, _ in matches(vectors, np.arange(400), 0.9)}
    assert found <= wanted and len(found) >= 0.98 * len(wanted) > 150
    assert (k_means(vectors[::-1], 9)[0][::-1] == k_means(vectors, 9)[0]).all()


@pytest.mark.full
def test_the_shipped_network_on_inspec(data):
    from training.keywords.scoring import gold_of, texts_of, word_overlap

    documents = data.rows("keywords/inspec", "dev")[:30]
    found = tp.keywords([document["text"] for document in documents], 100, method="hbtsg")
    assert word_overlap(gold_of(documents), texts_of(found))[2] > 52
    assert piece_counts(["the", "\n"]).tolist() == [1, 1]

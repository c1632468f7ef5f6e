import math

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.papers import centrality
from tatparya.wordnet import inventories

PEN = "दुकान में स्याही और काग़ज़ के पास कलम रखी है।"
CUTTING = "बाग़ में गुलाब के पौधे की कलम लगी है।"


@st.composite
def graphs(draw):
    """Weights are powers of two, so that equal paths are exactly equal for NetworkX too."""
    size = draw(st.integers(1, 9))
    cells = st.lists(st.sampled_from([0, 0, 0.5, 1, 2]), min_size=size**2, max_size=size**2)
    upper = np.triu(np.reshape(draw(cells), (size, size)).astype(float), 1)
    graph = nx.from_numpy_array(upper + upper.T)
    for *_, edge in graph.edges(data=True):
        edge["length"] = 1 / edge["weight"]
    return upper + upper.T, graph


def in_order(scores):
    return [scores[vertex] for vertex in sorted(scores)]


@given(graphs())
def test_path_measures_agree_with_networkx(case):
    weights, graph = case
    closeness = nx.closeness_centrality(graph, distance="length", wf_improved=False)
    betweenness = nx.betweenness_centrality(graph, weight="length")
    assert centrality.closeness(weights) == pytest.approx(in_order(closeness))
    assert centrality.betweenness(weights) == pytest.approx(in_order(betweenness))


@given(graphs())
def test_pagerank_agrees_with_networkx_up_to_scale(case):
    weights, graph = case
    ranks = centrality.pagerank(weights)
    expected = nx.pagerank(graph, tol=1e-10, max_iter=1000)
    assert ranks / ranks.sum() == pytest.approx(in_order(expected), abs=1e-6)


@given(graphs().filter(lambda case: len(case[0]) > 1 and nx.is_connected(case[1])))
def test_eigenvector_agrees_with_networkx(case):
    weights, graph = case
    expected = nx.eigenvector_centrality(graph, weight="weight", tol=1e-10, max_iter=5000)
    assert centrality.eigenvector(weights) == pytest.approx(in_order(expected), abs=1e-6)


def test_leacock_chodorow_counts_nodes_and_joins_different_words_only(iwn):
    wordnet = inventories.inventory("hi", iwn)
    words = [[4, 5], [6], [10], [11]]
    weights = centrality.similarities(wordnet, [list(map(wordnet.number, w)) for w in words])
    expected = np.zeros((5, 5))
    expected[0, 2], expected[1, 2], expected[3, 4] = (-math.log(n / 24) for n in (3, 5, 2))
    assert weights == pytest.approx(expected + expected.T)


@pytest.mark.parametrize("method", ["pagerank", "closeness", "eigenvector"])
def test_the_nouns_around_a_word_decide(iwn, method):
    for text, expected, nouns in [(PEN, 4, ["स्याही", "काग़ज़"]), (CUTTING, 5, ["गुलाब", "पौधे"])]:
        [sense] = tp.senses(text, wordnet=iwn, method=method)
        assert sense.synset.id == expected
        assert [word.text for word in sense.evidence] == nouns


def test_the_window_limits_the_nouns(iwn):
    [sense] = tp.senses(PEN, wordnet=iwn, method="pagerank", window=1)
    assert [word.text for word in sense.evidence] == ["काग़ज़"]


@pytest.mark.parametrize("method", centrality.MEASURES)
def test_a_tie_goes_to_the_wordnets_first_sense(iwn, method):
    sense = tp.disambiguate("कलम", (0, 3), candidates=[5, 4], wordnet=iwn, method=method)
    assert sense.synset.id == 4


def test_the_starter_lexicon_has_no_taxonomy_and_says_so():
    with pytest.raises(tp.TatparyaError, match="models fetch wordnet-hi"):
        tp.senses(PEN, method="pagerank")

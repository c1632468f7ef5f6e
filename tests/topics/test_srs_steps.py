"""Each step of SRS on a case worked by hand."""

from math import cos, log, sin, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.linalg import eigh
from scipy.sparse import csr_array, issparse

from tatparya.papers import srs
from tatparya.papers.srs import TermWeights, positional_encoding, term_number
from tatparya.text.tokens import Batch

DOCUMENTS = ["ಈ a, b 12 a!", "ಈ b c", "ಈ d", "ಈ d ೧೨"]


def terms(weighting):
    return TermWeights.learn(Batch(DOCUMENTS), weighting, stop_share=0.5)


def test_1_marks_numbers_and_frequent_words_are_dropped():
    assert terms("tf").words == ["a", "b", "c", "d"]
    assert terms("tf").stop_words == ["ಈ"]


def test_2_a_term_is_named_by_its_bytes():
    assert term_number("ಮನುಷ್ಯ") == 257257805393772252295682176515839
    assert term_number("a") == 0x0061FEFF
    assert len({term_number(word) for word in ["ಕಲ", "ಕಾಲ", "ಕಾಲು", "ಕಲಿ"]}) == 4


def test_3_positional_encoding_is_averaged_over_frequencies():
    # With d = 4 the divisors are 10000^0 and 10000^(1/2).
    third = (sin(2) + cos(2) + sin(0.02) + cos(0.02)) / 2
    assert positional_encoding(3, depth=4)[[0, 2]] == pytest.approx([1, third])


def test_4_the_three_weightings():
    # The first document's terms are a, b, a. Of four documents one has a and two have b.
    pe = positional_encoding(3)
    expected = {
        "tf": [2, 1, 0, 0],
        "tf-idf": [2 * log(4), log(2), 0, 0],
        "pe-tf-idf": [2 * log(4) + (pe[0] + pe[2]) / 2, log(2) + pe[1], 0, 0],
    }
    for weighting, row in expected.items():
        weights = terms(weighting).weights(Batch(DOCUMENTS))
        assert issparse(weights)
        assert weights.toarray()[0] == pytest.approx(row)


def test_4_an_unseen_term_holds_its_position_and_a_stop_word_does_not():
    weights = terms("pe-tf-idf").weights(Batch(["", "ಈ unseen c"])).toarray()
    assert weights == pytest.approx(
        np.array([[0, 0, 0, 0], [0, 0, log(4) + positional_encoding(2)[1], 0]])
    )


def test_5_the_graph_links_nearest_neighbours_both_ways():
    documents = csr_array([[1, 0], [0.8, 0.6], [0, 1]])
    assert srs.neighbour_graph(documents, 1).toarray() == pytest.approx(
        np.array([[0, 0.8, 0], [0.8, 0, 0.6], [0, 0.6, 0]])
    )


def test_5_classes_alone_give_their_contrast():
    # Constant in each class, with mean zero and mean square one.
    found = srs.responses(csr_array((4, 4)), np.array([0, 1, 1, 1]), supervision=1, dimensions=1)
    assert found[:, 0] == pytest.approx([sqrt(3), *[-1 / sqrt(3)] * 3])


def test_5_the_graph_alone_parts_two_pairs_whatever_their_classes():
    pairs = csr_array(np.kron(np.eye(2), [[0, 1], [1, 0]]))
    found = srs.responses(pairs, np.array([0, 1, 0, 1]), supervision=0, dimensions=1)[:, 0]
    assert found * found[0] == pytest.approx([1, 1, -1, -1])


def test_5_the_sparse_solver_agrees_with_the_generalised_problem_written_out():
    chance = np.random.default_rng(0)
    classes = chance.integers(4, size=250)
    graph = srs.neighbour_graph(csr_array(chance.random((250, 6))), 5)
    same = (classes[:, None] == classes) / np.bincount(classes)[classes]
    links = 0.5 * graph.toarray() * 250 / graph.sum() + 0.5 * same + 0.01 / 250
    expected = eigh(links, np.diag(links.sum(axis=1)))[1][:, -2:-7:-1]
    expected /= np.sqrt((expected**2).mean(axis=0))
    assert abs(srs.responses(graph, classes, 0.5, 5)) == pytest.approx(abs(expected), abs=1e-3)


def test_5_ridge_regression():
    # Each weight is x·y / (x·x + 1).
    found = srs.fit_projection(csr_array([[1.0, 0], [0, 2]]), np.array([[1], [-1]]), ridge=1)
    assert found[:, 0] == pytest.approx([1 / 2, -2 / 5], abs=1e-3)


def test_6_memberships_go_with_inverse_squared_distance():
    found = srs.memberships(np.array([[1.0], [3]]), np.array([[0.0], [3]]))
    assert found == pytest.approx(np.array([[0.8, 0.2], [0, 1]]))


def test_6_each_class_is_clustered_alone():
    points = np.array([[0.0], [1], [10], [11], [5]])
    groups = srs.cluster(points, np.array([0, 0, 0, 0, 1]), 2)
    assert sorted(group.tolist() for group in groups) == [[0, 1], [2, 3], [4]]


def test_7_intervals():
    group = [np.array([[-0.5, 1.2], [1.5, 1.8]])]
    assert np.array(srs.intervals(group, None))[:, 0].tolist() == [[-1, 1], [2, 2]]
    assert np.array(srs.intervals(group, 2))[:, 0] == pytest.approx(
        np.array([[-1.5, 0.9], [2.5, 2.1]])
    )


def test_8_overlap_is_a_share_of_the_second_interval():
    # [0, 4] and [3, 5] share 1; [0, 1] and [2, 3] nothing; [0, 2] holds the point 1.
    low, high = np.array([[0.0, 0, 0], [3, 2, 1]]), np.array([[4.0, 1, 2], [5, 3, 1]])
    assert srs.overlaps(low, high).tolist() == [[1 / 2, 0, 1], [1 / 4, 0, 0]]


def test_8_columns_above_the_mean_sum_of_correlations_are_kept():
    # The sums are 1 + 1 - 1, 1 + 1 - 1, -1 - 1 + 1 and, for the constant, 0. Their mean is 1/4.
    matrix = np.array([[0, 0, 1, 1], [0.5, 0.25, 0.5, 1], [1, 0.5, 0, 1]])
    assert srs.select_features(matrix).tolist() == [0, 1]
    assert srs.select_features(matrix[:, :2]).tolist() == [0, 1]


def test_9_the_count_decides_and_a_tie_goes_to_the_nearest_centre():
    references = srs.Symbols(
        owners=np.array([0, 0, 1]),
        features=np.array([0, 1]),
        low=np.array([[0, 0], [50, 50], [9, 9]]),
        high=np.array([[10, 10], [51, 51], [11, 11]]),
    )
    scores = references.class_scores(np.array([[8.9, 10], [9.5, 9.5], [50, 50]]))
    assert np.floor(scores).tolist() == [[2, 1], [2, 2], [2, 0]]
    assert scores.argmax(axis=1).tolist() == [0, 1, 0]


@given(st.lists(st.floats(-9, 9), min_size=1, max_size=12), st.integers(1, 4))
def test_every_point_lies_in_the_interval_of_its_cluster(values, clusters):
    points = np.array(values)[:, None]
    groups = srs.cluster(points, np.zeros(len(points), int), clusters)
    assert sorted(np.concatenate(groups)) == list(range(len(points)))
    low, high = srs.intervals([points[rows] for rows in groups], None)
    for at, rows in enumerate(groups):
        assert (srs.acceptance(points[rows], low, high)[:, at] > 1).all()

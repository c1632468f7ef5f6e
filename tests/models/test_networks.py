import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tatparya.models.hashed_linear import neighbours
from tatparya.models.hashes import mix
from tatparya.models.head import Head
from tatparya.models.window import Window


@given(st.lists(st.integers(0, 400), min_size=1, max_size=4))
def test_a_window_sees_no_other_sequence(sizes):
    random, lengths = np.random.default_rng(0), np.array(sizes)
    shapes = (6, 4), (2, 3, 4, 4), (2, 4), (4, 3), (3,)
    features, ids = np.sort(mix(np.arange(5))), random.integers(5, size=lengths.sum())
    network = Window(features, *(random.standard_normal(shape, np.float32) for shape in shapes))
    alone = [
        network.probabilities(features[:, None], own, np.array([len(own)]))
        for own in np.split(ids, lengths.cumsum()[:-1])
    ]
    together = network.probabilities(features[:, None], ids, lengths)
    np.testing.assert_allclose(together, np.concatenate(alone), atol=1e-4)


@given(
    st.lists(st.lists(st.integers(1, 9), max_size=4)).filter(any), st.sampled_from([-2, -1, 1, 2])
)
def test_neighbours_end_with_their_sequence(sequences, offset):
    wanted = [
        s[at + offset] if 0 <= at + offset < len(s) else 0
        for s in sequences
        for at in range(len(s))
    ]
    hashes = np.array([[item] for sequence in sequences for item in sequence], np.uint32)
    found = neighbours(hashes, np.array([*map(len, sequences)]), offset)
    assert found[:, 0].tolist() == mix(np.array(wanted), 100 + offset).tolist()


@given(st.sampled_from([(0, 1), (0, 2), (1, 3), (0, 2, 3)]))
def test_a_head_gives_only_the_classes_that_it_saw(seen):
    labels = np.tile(seen, 4)
    features = np.eye(4, dtype=np.float32)[labels]
    found = Head.from_arrays(Head.fit(features, labels, 4).arrays()).probabilities(features)
    assert (found.argmax(axis=1) == labels).all()
    np.testing.assert_allclose(found[:, seen].sum(axis=1), 1, atol=1e-4)

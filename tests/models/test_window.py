import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tatparya.models.hashes import Strings, Table, mix
from tatparya.models.window import Window
from tatparya.models.window_training import Plan, fit


@given(st.lists(st.text("abಕ", max_size=4), min_size=1))
def test_equal_strings_and_only_those_hash_alike(strings):
    hashes = Strings(strings).whole().tolist()
    assert len(set(hashes)) == len(set(strings)) == len(set(zip(strings, hashes, strict=True)))


def test_a_table_gives_zero_for_what_it_lacks():
    table = Table.of(Strings(["a", "b"]).whole(), np.array([7, 9]))
    assert table.get(Strings(["b", "c", "a"]).whole()).tolist() == [9, 0, 7]


def test_a_window_learns_from_both_sides_and_sees_no_other_sequence():
    ids, lengths = np.random.default_rng(0).integers(2, size=1500), np.full(150, 10)
    padded = np.pad(ids.reshape(150, 10), [(0, 0), (1, 1)])
    labels = (padded[:, :-2] ^ padded[:, 2:]).ravel()
    features = mix(np.arange(2))[:, None]
    plan = Plan(width=16, rate=0.01, items_a_step=100, dropout=0, feature_dropout=0)
    network = Window.from_arrays(fit(features, ids, lengths, labels, plan).arrays())
    assert (network.best(features, ids, lengths) == labels).all()

    together = np.concatenate(list(network.blocks(features, ids, lengths)))
    alone = [next(network.blocks(features, row, lengths[:1])) for row in ids.reshape(150, 10)]
    np.testing.assert_allclose(together, np.concatenate(alone), atol=1e-4)

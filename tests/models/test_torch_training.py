"""The recipes' torch networks give the weights that the package runs without torch."""

import numpy as np
import pytest

from tatparya.models.hashes import mix, places
from tatparya.models.recurrent import Inputs
from tatparya.models.window import Window

pytest.importorskip("torch")


def test_a_window_learns_from_both_sides():
    from training.window import Plan, fit

    ids, lengths = np.random.default_rng(0).integers(2, size=1500), np.full(150, 10)
    padded = np.pad(ids.reshape(150, 10), [(0, 0), (1, 1)])
    labels = (padded[:, :-2] & ~padded[:, 2:]).ravel()
    features = mix(np.arange(2))[:, None]
    plan = Plan(width=16, rate=0.01, items_a_step=100, dropout=0, feature_dropout=0)
    network = Window.from_arrays(fit(features, ids, lengths, labels, plan).arrays())
    assert (network.predict(features, ids, lengths) == labels).all()


def test_a_recurrent_network_scores_as_it_did_in_torch():
    from training.aspects.network import Plan, fit

    random, plan = np.random.default_rng(0), Plan(width=6, feature_size=2, epochs=3, fewest=1)
    words, tokens, more = random.standard_normal((3, 8, 2), np.float32)
    inputs = Inputs(mix(np.arange(8))[:, None], words, np.arange(8), tokens, np.array([4, 4]))
    targets, shares = random.random((8, 2, 3), np.float32), np.ones(2)
    first = fit(inputs, targets, shares, plan)
    wider = inputs._replace(tokens=np.hstack([tokens, more]))
    second = fit(wider, targets, shares, plan, first).eval()
    rows = places(second.features, inputs.features).reshape(2, 4, 1)
    wanted = second(rows, np.hstack([words, tokens, more]).reshape(2, 4, 6), inputs.lengths)
    np.testing.assert_allclose(
        second.exported().scores(wider), wanted.detach().flatten(0, 1), atol=1e-5
    )

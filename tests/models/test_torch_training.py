"""The recipes' torch networks give the weights that the package runs without torch."""

import numpy as np
import pytest

from tatparya.models.hashes import mix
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

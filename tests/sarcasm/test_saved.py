"""Networks that release 0.2.0 saved must still give their answers. Never remake saved/.

The BiLSTM reads the static vectors, and the CNN its own from a file in GloVe's format.
"""

import json
from pathlib import Path

import pytest

import tatparya as tp

SAVED = Path(__file__).parent / "saved"


def answers(method, unpacked):
    expected = json.loads((SAVED / "expected.json").read_bytes())
    found = tp.sarcasm(expected["texts"], method=method, model=unpacked(SAVED / f"{method}.tar.xz"))
    return zip(found, expected[method], strict=True)


def test_a_network_with_its_own_vectors_scores_and_attends_as_it_did(unpacked):
    for result, wanted in answers("cnn-bilstm-attention", unpacked):
        assert result.score == pytest.approx(wanted["score"], abs=2e-4)
        if wanted["evidence"]:  # The long text's words tie.
            attention = {f"{word.text} {word.start}": word.weight for word in result.evidence}
            assert attention == pytest.approx(wanted["evidence"], abs=0.002)


def test_a_network_on_the_static_vectors_scores_nearly_as_it_did(unpacked):
    for result, wanted in answers("bilstm-attention", unpacked):
        assert result.score == pytest.approx(wanted["score"], abs=0.05)

"""Networks that release 0.2.0 saved must give the same answers now. Never remake saved/.

The BiLSTM reads the static vectors, and the CNN its own from a file in GloVe's format.
"""

import json
from pathlib import Path

import pytest

import tatparya as tp

SAVED = Path(__file__).parent / "saved"


@pytest.mark.parametrize("method", ["bilstm-attention", "cnn-bilstm-attention"])
def test_a_network_scores_and_attends_as_it_did(method, unpacked):
    expected = json.loads((SAVED / "expected.json").read_bytes())
    found = tp.sarcasm(expected["texts"], method=method, model=unpacked(SAVED / f"{method}.tar.xz"))
    for result, wanted in zip(found, expected[method], strict=True):
        assert result.score == pytest.approx(wanted["score"], abs=2e-4)
        if wanted["evidence"]:  # The long text's words tie.
            attention = {f"{word.text} {word.start}": word.weight for word in result.evidence}
            assert attention == pytest.approx(wanted["evidence"], abs=0.002)

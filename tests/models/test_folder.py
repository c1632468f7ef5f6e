import json

import numpy as np
import pytest

from tatparya import TatparyaError
from tatparya.atomic import replacing
from tatparya.models.folder import FORMAT, Card, Model

MODEL = Model("toy", Card("A toy"), {"size": 2}, {"weights": np.arange(4.0)})


def test_a_model_comes_back_and_can_replace_another(tmp_path):
    Model("old", Card("")).save(tmp_path / "model")
    MODEL.save(tmp_path / "model")
    loaded = Model.load(tmp_path / "model", "toy")
    assert (loaded.card, loaded.settings) == (MODEL.card, MODEL.settings)
    assert loaded.arrays["weights"].tolist() == [0, 1, 2, 3]
    assert [path.name for path in tmp_path.iterdir()] == ["model"]


def test_a_folder_of_other_files_is_never_replaced(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(TatparyaError, match="other files"):
        MODEL.save(tmp_path)
    assert (tmp_path / "notes.txt").read_text() == "mine"


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("weights.safetensors", "cut", "damaged"),
        ("model.json", "{", "damaged"),
        ("model.json", json.dumps({"format": FORMAT + 1}), "newer"),
    ],
)
def test_a_model_that_cannot_be_opened_says_why(tmp_path, name, content, cause):
    MODEL.save(tmp_path)
    (tmp_path / name).write_text(content)
    with pytest.raises(TatparyaError, match=cause):
        Model.load(tmp_path, "toy")


def test_a_failed_write_leaves_the_old_file(tmp_path):
    target = tmp_path / "out.txt"
    target.write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(target) as draft:
        draft.write_text("half")
        raise KeyboardInterrupt
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]

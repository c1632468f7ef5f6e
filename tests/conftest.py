import json
import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cases():
    def read(name):
        lines = (Path(__file__).parent / "cases" / f"{name}.jsonl").read_text("utf-8").splitlines()
        return [json.loads(line) for line in lines]

    return read


@pytest.fixture(scope="session")
def data():
    """The public data sets, for tests marked `full`."""
    from training.data import Data

    folder = Path(os.environ["TATPARYA_DATA"])
    assert folder.is_dir(), f"no data sets in {folder}"
    return Data(folder)


@pytest.fixture(autouse=True)
def own_cache(request, monkeypatch, tmp_path_factory):
    """Quick tests see nothing that the user has fetched, and fetch nothing."""
    if not request.node.get_closest_marker("full"):
        monkeypatch.setenv("TATPARYA_HOME", str(tmp_path_factory.mktemp("home")))
        monkeypatch.setenv("HF_HUB_OFFLINE", "1")
        monkeypatch.setenv("TATPARYA_WORDNETS", "")


@pytest.fixture
def cli(capsys):
    """Run the command line in this process; gives its exit status, output and messages."""
    from tatparya.cli import main

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, *capsys.readouterr()

    return run

import json
import os
import shutil
import tarfile
from contextlib import ExitStack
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


@pytest.fixture
def unpacked(tmp_path):
    """Unpack a model that an earlier release saved; gives its folder."""

    def unpack(archive):
        with tarfile.open(archive) as files:
            for member in files:
                (tmp_path / member.name).write_bytes(files.extractfile(member).read())
        return tmp_path

    return unpack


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


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as started:
        yield started


@pytest.fixture(scope="session")
def chromium(playwright):
    """Start the `chromium` on the PATH, with further variables; for tests marked `full`."""
    program = shutil.which("chromium")
    assert program, "there is no chromium on the PATH"
    with ExitStack() as started:

        def start(**variables):
            options = {"executable_path": program, "env": os.environ | variables}
            return started.enter_context(playwright.chromium.launch(**options))

        yield start


@pytest.fixture(scope="session")
def browser(chromium):
    return chromium()


@pytest.fixture
def page(browser):
    """A fresh Playwright page. An uncaught error in its scripts fails the test."""
    errors = []
    with browser.new_context() as context:
        opened = context.new_page()
        opened.on("pageerror", lambda error: errors.append(error))
        yield opened
    assert not errors

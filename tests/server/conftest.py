import time
from pathlib import Path

import pytest
from fastapi.testclient import TestClient

from benchmarks.serving import serving
from tatparya.server.app import create_app
from tatparya.server.settings import Settings


class Client(TestClient):
    """Calls an app in this process."""

    def __init__(self, **settings):
        super().__init__(create_app(Settings(**settings)), base_url="http://localhost")

    def start(self, content, **query):
        """Start a job, and give its address."""
        answer = self.post("/api/jobs", params={"name": "rows.csv"} | query, content=content)
        assert answer.status_code == 202, answer.text
        return f"/api/jobs/{answer.json()['id']}"

    def until(self, job, *states):
        """The job's progress, once it is in one of `states` or has ended."""
        while (found := self.get(job).json())["state"] in {"waiting", "running"} - set(states):
            time.sleep(0.02)
        return found


@pytest.fixture(scope="session")
def new_client():
    return Client


@pytest.fixture(scope="module")
def client():
    with Client() as opened:
        yield opened


@pytest.fixture(scope="session")
def comments():
    return Path(__file__).parents[1] / "cases" / "orders.csv"


@pytest.fixture(scope="session")
def long_file():
    return "".join(
        ["text\n", *(f"order {n} came late and cold\n" for n in range(300_000))]
    ).encode()


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    """A real server on loopback, which has fetched nothing."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("TATPARYA_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("TATPARYA_WORDNETS", "")
        with serving() as server:
            yield f"http://127.0.0.1:{server.port}"

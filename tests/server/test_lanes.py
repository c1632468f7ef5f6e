import asyncio
import multiprocessing
import os
import signal
import tempfile
import threading
import time
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from tatparya.errors import TatparyaError, require
from tatparya.server.child import tell
from tatparya.server.gather import Gatherer
from tatparya.server.lanes import while_wanted
from tatparya.server.worker import Worker


def gathered(requests, most_waiting=100):
    """The outcomes of (kind, texts) that come while an earlier call runs, and the batches run."""
    batches, free = [], threading.Event()

    def run(texts):
        free.wait()
        batches.append(texts)
        return [1 / len(text) for text in texts]

    async def all_at_once():
        lane = Gatherer(most_waiting)
        first = asyncio.create_task(lane.results("first", run, ["first"]))
        await asyncio.sleep(0)
        rest = [asyncio.create_task(lane.results(kind, run, texts)) for kind, texts in requests]
        await asyncio.sleep(0)
        free.set()
        return (await asyncio.gather(first, *rest, return_exceptions=True))[1:]

    return asyncio.run(all_at_once()), batches[1:]


def test_requests_of_a_kind_share_a_batch_and_each_gets_its_own():
    outcomes, batches = gathered([("a", ["x"]), ("b", ["xx"]), ("a", []), ("a", ["xxxx", "xx"])])
    assert outcomes == [[1], [0.5], [], [0.25, 0.5]]
    assert batches == [["x", "xxxx", "xx"], ["xx"]]


def test_a_flood_of_one_kind_lets_another_through():
    _, batches = gathered([*[("a", ["x" * 5000])] * 8, ("b", ["b"])])
    assert list(map(len, batches)) == [4, 1, 4]


def test_one_request_cannot_fail_another():
    (good, bad), _ = gathered([("a", ["x"]), ("a", [""])])
    assert good == [1] and isinstance(bad, ZeroDivisionError)


def test_too_many_waiting_requests_are_refused():
    (good, refused), _ = gathered([("a", ["x"])] * 2, most_waiting=2)
    assert good == [1] and isinstance(refused, HTTPException) and refused.status_code == 429


def test_a_worker_is_kept_stopped_and_replaced(caplog):
    async def hang_up():
        await asyncio.sleep(0.1)

    async def use():
        worker = Worker(0, "calls")
        first = await worker.run(os.getpid)
        left = await worker.run(partial(tempfile.mkdtemp))
        assert not Path(left).exists()
        secret = "my secret"
        with pytest.raises(RuntimeError):
            await worker.run(partial(int, secret))
        assert "ValueError" in caplog.text and secret not in caplog.text
        assert await worker.run(os.getpid) == first != os.getpid()
        with pytest.raises(ClientDisconnect):
            await while_wanted(SimpleNamespace(receive=hang_up), worker, partial(time.sleep, 600))
        with pytest.raises(TatparyaError, match="stopped"):
            await worker.run(partial(os._exit, 1))
        assert await worker.run(os.getpid) != first
        await worker.close()

    asyncio.run(use())


def test_a_worker_tells_its_progress_and_its_users_mistakes():
    async def use():
        worker, heard = Worker(0, "calls"), []
        await worker.run(partial(tell, "reading", 1, 2), lambda *status: heard.append(status))
        assert heard == [("reading", 1, 2)]
        with pytest.raises(TatparyaError, match="no such"):
            await worker.run(partial(require, "no such", "serve"))
        await worker.close()

    asyncio.run(use())


@pytest.mark.parametrize("delay", [None, 0, 0.05, 0.1])
def test_a_worker_may_be_killed_while_idle_or_while_a_large_message_passes(delay):
    async def use():
        worker = Worker(0, "calls")
        first = await worker.run(os.getpid)
        if delay is not None:
            endless = partial(exec, "import time; time.sleep(600)", {"load": bytes(100_000_000)})
            work = asyncio.create_task(worker.run(endless))
            await asyncio.sleep(delay)
        os.kill(first, signal.SIGTERM)
        if delay is not None:
            with pytest.raises(TatparyaError, match="stopped"):
                await work
        while first in pids():
            await asyncio.sleep(0.01)
        assert len(await worker.run(partial(bytes, 5_000_000))) == 5_000_000
        last = await worker.run(os.getpid)
        await worker.close()
        assert last != first and last not in pids()

    def pids():
        return [process.pid for process in multiprocessing.active_children()]

    asyncio.run(use())

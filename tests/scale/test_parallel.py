import threading
import time
from itertools import count, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tatparya import TatparyaError
from tatparya.files.table import Table
from tatparya.parallel import ordered
from tatparya.pipeline import job as jobs
from tatparya.pipeline.annotation import rows_of


@pytest.fixture(autouse=True)
def two_threads(monkeypatch):
    monkeypatch.setenv("TATPARYA_THREADS", "2")


@given(st.lists(st.integers(0, 3), max_size=8))
def test_results_keep_their_order(delays):
    assert list(ordered(lambda ms: time.sleep(ms / 5000) or ms, delays)) == delays


def test_two_items_run_at_once():
    both = threading.Barrier(2, timeout=30)
    assert sorted(ordered(lambda _: both.wait(), "ab")) == [0, 1]


def test_it_reads_only_a_little_ahead():
    source = count()
    assert list(islice(ordered(str, source), 3)) == ["0", "1", "2"]
    assert next(source) <= 6


def test_a_fault_comes_in_its_place():
    results = ordered(lambda n: 1 / n, [1, 2, 0, 4])
    assert [next(results), next(results)] == [1, 0.5]
    with pytest.raises(ZeroDivisionError):
        next(results)


def test_a_wrong_thread_count_is_named(monkeypatch):
    monkeypatch.setenv("TATPARYA_THREADS", "many")
    with pytest.raises(TatparyaError, match="TATPARYA_THREADS"):
        list(ordered(str, "ab"))


def test_a_stream_of_parts_gives_the_rows_of_the_whole(comments, monkeypatch):
    monkeypatch.setattr(jobs, "_LARGE", 2000)
    monkeypatch.setattr(jobs, "_SMALL", 500)
    texts = comments(70)["text"].fill_null("").to_list()
    parts = [texts[:30], [], texts[30:31], texts[31:]]
    tables = [Table.of("t", ["text"], [part], range(len(part))).select(None) for part in parts]
    tables[3].problems[2] = "unreadable: torn"
    job = jobs.Job("language,sentiment,keywords", ())
    streamed = list(rows_of(job, tables))
    assert [len(rows) for _, rows in streamed] == [30, 0, 1, 39]
    whole = job.findings(texts, problems={33: "unreadable: torn"}).rows
    assert [
        row for _, rows in streamed for row in rows[whole.columns].to_dicts()
    ] == whole.to_dicts()

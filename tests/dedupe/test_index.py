import json
import shutil
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

import tatparya as tp
from tatparya.pipeline.dedupe.store import FILE
from tatparya.tasks import duplicates

SAVED = Path(__file__).parent / "saved"
# Adds more than SQLite's cache holds, so that the file itself is changed, and waits uncommitted.
UPDATE = """
import sys
from pathlib import Path
from tatparya.pipeline.dedupe.store import Item, opened
with opened(Path(sys.argv[1])) as store:
    store.add(Item("word " * 200, "other", str(n)) for n in range(5000))
    print(flush=True)
    sys.stdin.readline()
"""


def links(found):
    return [(pair.a, pair.b, pair.kind) for pair in found.pairs]


def change(folder, statement):
    with closing(sqlite3.connect(folder / FILE, isolation_level=None)) as connection:
        connection.execute(statement)


@pytest.fixture
def index(tmp_path, stories):
    index = tp.DuplicateIndex(tmp_path / "ಸೂಚಿ index")
    index.add(stories[:2], source="first")
    return index


@pytest.fixture
def update(index):
    command = [sys.executable, "-c", UPDATE, index.folder]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline()
        yield process
        process.kill()


def test_an_index_grows_and_finds_what_a_search_would(index, stories):
    new = [stories[2], "nothing alike", stories[1].replace("engineers", "enginers")]
    assert links(index.check(new)) == [(2, 1, "edited")]
    assert [index.add(stories[2:], ["tank"]), index.add(stories[:2], source="first")] == [1, 0]
    assert index.check(new) == tp.duplicates(new, against=stories)
    assert (len(index), index[-1].label, index[1].name) == (3, "tank", "first: 1")
    assert index.check([]).pairs == []


def test_the_command_gives_the_same_result_for_the_same_material(dedupe, folder, stories, tmp_path):
    first = folder({"a.txt": stories[0], "b.txt": stories[0], "c.txt": stories[1]}, "first")
    second = folder({"x.txt": stories[1], "y.txt": stories[2]}, "second")
    runs = [dedupe(source, "--index", tmp_path / "index") for source in (first, second) * 2]
    assert [run["dropped"] for run in runs[:2]] == [["b.txt"], ["x.txt"]]
    assert runs[2:] == runs[:2]
    assert len(tp.DuplicateIndex(tmp_path / "index")) == 3
    (first / "c.txt").write_text(stories[1].replace("engineers", "enginers"))
    assert dedupe(first, "--index", tmp_path / "index")["dropped"] == ["b.txt"]


def test_a_kill_in_mid_update_leaves_the_index_as_it_was(index, update, stories):
    assert (index.folder / FILE).stat().st_size > 10**6
    update.kill()
    update.wait()
    assert (len(index), links(index.check(stories[1:]))) == (2, [(0, 1, "exact")])
    assert index.add(stories[2:]) == 1


def test_a_second_process_waits_its_turn(index, update, stories):
    with ThreadPoolExecutor() as pool:
        adding = pool.submit(index.add, stories[2:])
        with pytest.raises(TimeoutError):
            adding.result(0.2)
        update.communicate(b"\n")
        assert adding.result() == 1
    assert (len(index), index[5002].text) == (5003, stories[2])


def test_sketches_are_made_once_and_again_for_a_new_version(index, stories, monkeypatch):
    sketched, sketch = [], duplicates.sketch
    monkeypatch.setattr(duplicates, "sketch", lambda b: sketched.append(len(b)) or sketch(b))
    found = [index.check(stories[:1]) for _ in range(2)]
    monkeypatch.setattr(duplicates, "SKETCH_VERSION", duplicates.SKETCH_VERSION + 1)
    found += [index.check(stories[:1]) for _ in range(2)]
    change(index.folder, "UPDATE sketches SET parquet = x'00'")
    found += [index.check(stories[:1]) for _ in range(2)]
    assert sketched == [1, 2, 1] * 3
    assert list(map(links, found)) == [[(0, 0, "exact")]] * 6


def test_a_newer_or_damaged_index_is_refused(index):
    change(index.folder, "PRAGMA user_version = 99")
    with pytest.raises(tp.TatparyaError, match="newer tatparya"):
        len(index)
    (index.folder / FILE).write_bytes(b"something else" * 100)
    with pytest.raises(tp.TatparyaError, match="cannot be used"):
        index.add(["text"])


def test_an_earlier_version_s_index_finds_what_it_did(tmp_path):
    """Never remake saved/: add a folder for a new format."""
    expected = json.loads((SAVED / "expected.json").read_bytes())
    index = tp.DuplicateIndex(shutil.copytree(SAVED / "format-1", tmp_path / "index"))
    assert [list(item) for item in index] == expected["items"]
    assert list(map(list, links(index.check(expected["texts"])))) == expected["pairs"]
    text, source, label, _ = expected["items"][0]
    assert index.add([text], [label], source) == 0


def test_against_checks_an_index_and_leaves_it_unchanged(cli, index, tmp_path):
    (tmp_path / "new.csv").write_text(f'text\n"{index[0].text}"\nsomething new\n', "utf-8")
    stored = (index.folder / FILE).read_bytes()
    found = json.loads(cli("dedupe", tmp_path / "new.csv", "--against", index.folder, "--json")[1])
    assert [member["action"] for member in found["groups"][0]["members"]] == ["old", "drop"]
    assert (index.folder / FILE).read_bytes() == stored

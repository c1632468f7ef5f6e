"""Outputs get the rights that any other program's would get in the same folder."""

import os
import stat
from pathlib import Path

import pytest

from tatparya import atomic
from tatparya.atomic import replacing, write_folder

pytestmark = pytest.mark.skipif(os.name == "nt", reason="these are POSIX rights")
EXAMPLE = Path(__file__).parents[1] / "cases" / "orders.csv"


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.fixture(params=[0o022, 0o007])
def umask(request):
    before = os.umask(request.param)
    yield request.param
    os.umask(before)


def test_every_new_output_follows_the_umask(cli, tmp_path, umask):
    analyze = "analyze", EXAMPLE, "--tasks", "language", "-o"
    for output in ("a.xlsx", "a.csv", "a.parquet", "shards/"):
        assert cli(*analyze, f"{tmp_path}/{output}")[0] == 0
    assert cli(*analyze, tmp_path / "a.jsonl", "--report", tmp_path / "a.html")[0] == 0
    write_folder(tmp_path / "model", {"weights": b"1"})
    made = list(tmp_path.rglob("*"))
    assert len(made) == 11
    for path in made:
        assert mode(path) == (0o777 if path.is_dir() else 0o666) & ~umask, path


def test_a_private_file_stays_private_while_and_after_it_is_replaced(tmp_path):
    (target := tmp_path / "a").touch(0o600)
    with replacing(target) as draft:
        draft.write_text("new")
        assert mode(draft.parent) == 0o700
    assert (mode(target), target.read_text()) == (0o600, "new")


def test_on_windows_the_scratch_folder_is_not_owner_only(tmp_path, monkeypatch, umask):
    """There `mkdir` turns the mode 0o700 into an access list that every output would inherit."""
    monkeypatch.setattr(atomic, "_WINDOWS", True)
    with replacing(tmp_path / "a") as draft:
        draft.write_text("new")
        assert mode(draft.parent) == 0o777 & ~umask


def test_a_replaced_file_keeps_its_group(tmp_path):
    groups = {12345} if os.geteuid() == 0 else set(os.getgroups()) - {os.getegid()}
    if not groups:
        pytest.skip("this user has one group")
    (target := tmp_path / "a").touch(0o640)
    os.chown(target, -1, min(groups))
    with replacing(target) as draft:
        draft.write_text("new")
    assert target.stat().st_gid == min(groups)


def test_read_only_files_are_written_and_cleared_away(tmp_path):
    for _ in range(2):
        with replacing(tmp_path / "kept") as draft:
            (draft / "inner").mkdir(parents=True)
            (draft / "inner" / "a").touch(0o444)
            (draft / "inner").chmod(0o555)
    assert [path.name for path in tmp_path.iterdir()] == ["kept"]
    assert mode(tmp_path / "kept" / "inner" / "a") == 0o444


def test_a_folder_is_replaced_where_pathlib_knows_no_mounts(tmp_path, monkeypatch):
    """As on Windows under Python 3.11."""
    monkeypatch.setattr(Path, "is_mount", None)
    for content in (b"1", b"2"):
        write_folder(tmp_path / "model", {"weights": content})
    assert (tmp_path / "model" / "weights").read_bytes() == b"2"

import io
import json
import shutil
import tarfile
import threading
import zipfile
from dataclasses import replace
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from tatparya import TatparyaError
from tatparya.cli import models
from tatparya.models import labse
from tatparya.models.folder import SHIPPED, read_card
from tatparya.wordnet import catalogue, inventories
from tatparya.wordnet.catalogue import RESOURCES


@pytest.fixture
def listed(cli):
    def entries():
        lines = cli("models", "list", "--json")[1].splitlines()
        return {entry["name"]: entry for entry in map(json.loads, lines)}

    return entries


@pytest.fixture
def serve(tmp_path, monkeypatch):
    """Serves `tmp_path` on loopback; gives a function that points wordnet-hi at a file there."""
    server = HTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path))
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def point_at(name):
        url = f"http://127.0.0.1:{server.server_port}/{name}"
        monkeypatch.setitem(models._WORDNETS, "wordnet-hi", replace(RESOURCES["hi"], url=url))

    yield point_at
    server.shutdown()
    server.server_close()


def test_list_shows_every_card_and_marks_restricted_terms(cli, listed):
    entries = listed()
    for folder in SHIPPED.iterdir():
        assert entries[folder.name]["terms"] == read_card(folder).terms
    assert [entries[name]["status"] for name in ("labse", "wordnet-en")] == ["not fetched"] * 2
    text = cli("models", "list")[1]
    assert "wordnet-hi (not fetched, research only)" in text
    assert "wordnet-en (not fetched)" in text


def test_fetch_downloads_and_remove_undoes_it(cli, listed, iwn, tmp_path, serve):
    shutil.make_archive(tmp_path / "iwn", "gztar", iwn.parent, iwn.name)
    serve("iwn.tar.gz?dl=1")
    status, output, messages = cli("models", "fetch", "wordnet-hi")
    assert status == 0
    assert "not for commercial use" in messages
    assert "13 synsets, 5 bad rows skipped" in output
    assert listed()["wordnet-hi"]["status"] == "fetched"
    assert (inventories.inventory("hi").name, inventories.inventory("kn").name) == (
        "wordnet-hi",
        "starter-kn",
    )
    assert cli("models", "remove", "wordnet-hi")[0] == 0
    assert inventories.inventory("hi").name == "starter-hi"
    assert "has not been fetched" in cli("models", "remove", "wordnet-hi")[2]


@pytest.mark.parametrize(("name", "cause"), [("gone", "--from"), ("page", "could not unpack")])
def test_a_failed_download_keeps_the_earlier_copy(cli, iwn, tmp_path, serve, name, cause):
    cli("models", "fetch", "wordnet-hi", "--from", iwn)
    (tmp_path / "page").write_text("<html>Sign in</html>")
    serve(name)
    status, _, messages = cli("models", "fetch", "wordnet-hi")
    assert status == 1
    assert cause in messages.splitlines()[-1]
    assert len(inventories.inventory("hi")) == 13


def test_fetch_takes_a_zip_as_nltk_keeps_it(cli, princeton, tmp_path):
    archive = shutil.make_archive(tmp_path / "wordnet", "zip", princeton.parent, princeton.name)
    assert cli("models", "fetch", "wordnet-en", "--from", archive)[0] == 0
    assert inventories.inventory("en").senses("mice")


def test_the_zip_that_nltk_leaves_is_read_in_place(cli, listed, princeton, tmp_path, monkeypatch):
    shutil.copytree(princeton, tmp_path / "loose" / "wordnet")
    nltk = tmp_path / "nltk_data"
    archive = shutil.make_archive(nltk / "corpora" / "wordnet", "zip", tmp_path / "loose")
    expected = inventories.inventory("en", princeton).senses("mice")
    for choice in (archive, nltk, nltk / "corpora"):
        assert inventories.inventory("en", choice).senses("mice") == expected != []

    monkeypatch.delenv("TATPARYA_WORDNETS")
    monkeypatch.setenv("HOME", str(tmp_path))
    own_places = [place for place in catalogue._USUAL_PLACES if place.startswith("~")]
    monkeypatch.setattr(catalogue, "_USUAL_PLACES", own_places)
    assert listed()["wordnet-en"]["folder"] == archive
    assert inventories.inventory("en").senses("mice") == expected

    assert cli("models", "fetch", "wordnet-en", "--from", nltk)[0] == 0
    assert (RESOURCES["en"].folder / "data.noun").is_file()


def test_a_zip_that_nltk_left_unfinished_is_named(tmp_path):
    (tmp_path / "wordnet.zip").write_bytes(b"PK")
    with pytest.raises(TatparyaError, match=r"wordnet\.zip is damaged"):
        inventories.inventory("en", tmp_path)


def test_fetch_refuses_a_source_without_the_wordnet(cli, princeton, tmp_path):
    (tmp_path / "synsets").mkdir()
    (tmp_path / "synsets/all.hindi").write_text("not a row")
    causes = {princeton: "does not hold", tmp_path / "no": "not exist", tmp_path: "no readable"}
    for source, cause in causes.items():
        status, _, messages = cli("models", "fetch", "wordnet-hi", "--from", source)
        assert (status, cause in messages) == (1, True)
    assert not RESOURCES["hi"].folder.exists()


def test_an_archive_cannot_reach_outside_its_folder(cli, tmp_path):
    outside = tmp_path / "outside.txt"
    escape = "../" * 20 + str(outside)
    with tarfile.open(tmp_path / "path.tar", "w") as archive:
        archive.addfile(tarfile.TarInfo(escape), io.BytesIO())
    with tarfile.open(tmp_path / "link.tar", "w") as archive:
        link = tarfile.TarInfo("synsets/all.hindi")
        link.type, link.linkname = tarfile.SYMTYPE, str(outside)
        archive.addfile(link)
    with zipfile.ZipFile(tmp_path / "path.zip", "w") as archive:
        archive.writestr(escape, "")
    for name in ("path.tar", "link.tar", "path.zip"):
        assert cli("models", "fetch", "wordnet-hi", "--from", tmp_path / name)[0] == 1
    assert not outside.exists()


def test_remove_leaves_a_copy_found_elsewhere(cli, listed, iwn, monkeypatch):
    monkeypatch.setenv("TATPARYA_WORDNETS", str(iwn))
    inventories.compiled(RESOURCES["hi"], iwn)
    assert cli("models", "remove", "wordnet-hi")[0] == 0
    assert listed()["wordnet-hi"]["status"] == "found"


def test_labse_names_what_its_folder_lacks_and_is_removed(cli, tmp_path):
    status, _, messages = cli("models", "fetch", "labse", "--from", tmp_path)
    assert (status, "lacks config.json" in messages) == (1, True)
    labse.folder().mkdir()
    assert cli("models", "remove", "labse")[0] == 0
    assert not labse.folder().exists()


def test_an_unknown_name_lists_the_choices(cli):
    status, _, messages = cli("models", "fetch", "wordnet-fr")
    assert (status, "wordnet-kn" in messages) == (2, True)

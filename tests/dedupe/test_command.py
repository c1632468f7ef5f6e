import os

import polars as pl
import pytest

from tatparya.pipeline.dedupe.choice import OWN_EXTRAS

MORE = " Parents asked whether newspapers and magazines could also be bought this winter."
OTHER = " Nobody knows yet who will pay for electricity, cleaning or leaking tiles."


def contents(root):
    return {p.relative_to(root).as_posix(): p.read_bytes() for p in root.rglob("*") if p.is_file()}


def test_a_folder_is_copied_without_its_spare_files(dedupe, folder, stories, docx, pdf, tmp_path):
    spare = {
        "a (copy).txt": stories[0],
        "old/ಪುಟ.html": f"<p>{stories[0]}",
        "old/a.docx": docx(stories[0]),
        "a.pdf": pdf(stories[0].replace(". ", ".\n")),
    }
    kept = {"a.txt": stories[0], "b.md": stories[1], ".hidden/a.txt": stories[0]}
    kept |= {f"{name}{n}.{suffix}": content for n in "12" for name, suffix, content in [
        ("photo", "jpg", b"\xff\xd8"),
        ("scan", "pdf", pdf("Scanned with a phone", picture="abcd")),
        ("lost", "txt", "???? ??? ?????? ??"),
        ("empty", "txt", ""),
    ]}  # fmt: skip
    before = contents(source := folder(spare | kept))
    found = dedupe(source, "--keep", tmp_path / "out", "-o", tmp_path / "groups.csv")
    assert (found["dropped"], len(found["groups"]), len(found["unreadable"])) == (
        sorted(spare),
        1,
        6,
    )
    assert found["bytes"] == sum(len(before[name]) for name in spare)
    assert contents(source) == before
    assert contents(tmp_path / "out") == {name: before[name] for name in kept}
    groups = pl.read_csv(tmp_path / "groups.csv")
    assert groups["action"].to_list() == ["keep", *["drop"] * 4]
    assert set(groups["copy_of"]) == {None, "a.txt"}


def test_the_longer_version_stays_and_two_that_each_add_something_both_do(dedupe, folder, stories):
    files = {"a.txt": stories[0], "b.txt": stories[0] + MORE}
    found = dedupe(folder(files))
    assert found["dropped"] == ["a.txt"]
    passages = found["by_name"]["a.txt"]["passages"]
    assert all(p["text"][:20] == stories[0][p["start"] :][:20] for p in passages)
    assert dedupe(folder(files | {"c.txt": stories[0] + OTHER}))["dropped"] == ["a.txt"]


def test_a_copy_with_its_own_picture_stays(dedupe, folder, stories, docx):
    files = {
        f"{name}.docx": docx(stories[1], {"word/media/1.png": name[0]}) for name in ("b", "bb", "c")
    }
    found = dedupe(folder(files | {"a.txt": stories[1]}))
    assert found["dropped"] == ["a.txt", "bb.docx"]
    assert found["by_name"]["c.docx"]["note"] == OWN_EXTRAS


def test_a_read_only_file_is_copied(dedupe, folder, stories, tmp_path):
    source = folder({"a.txt": stories[0]})
    (source / "a.txt").chmod(0o444)
    dedupe(source, "--keep", tmp_path / "out")
    assert contents(tmp_path / "out") == contents(source)


def test_a_link_never_outlives_its_text(dedupe, folder, stories, tmp_path):
    source = folder({"deep/real.txt": stories[1]})
    (source / "a.txt").symlink_to("deep/real.txt")
    (source / "gone").symlink_to("nowhere")
    assert dedupe(source, "--keep", tmp_path / "out")["dropped"] == ["a.txt"]
    assert contents(tmp_path / "out") == {"deep/real.txt": stories[1].encode()}
    assert (tmp_path / "out" / "gone").is_symlink()


def test_a_table_keeps_its_other_columns_and_its_order(dedupe, stories, tmp_path):
    texts = [
        stories[1],
        stories[2],
        "",
        stories[1].upper(),
        "",
        stories[1].replace("engineers", "enginers"),
    ]
    frame = pl.DataFrame({"id": [f"00{n}" for n in range(6)], "comment": texts})
    frame.write_csv(source := tmp_path / "a.csv", separator=";")
    assert dedupe(source, "--keep", tmp_path / "b.jsonl")["dropped"] == ["row 5", "row 7"]
    assert pl.read_ndjson(tmp_path / "b.jsonl")["id"].to_list() == ["000", "001", "002", "004"]
    assert dedupe(source, "--kinds", "exact")["dropped"] == ["row 5"]


def test_lines_stay_lines(cli, stories, tmp_path):
    (source := tmp_path / "a.txt").write_text(
        "\n".join([*stories, stories[1]]).replace("Heavy", "\x1b[2J"), "utf-8"
    )
    status, output, messages = cli("dedupe", source, "--keep", tmp_path / "b.txt")
    assert (status, "\x1b" in output, "Spare copies: 1." in messages) == (0, False, True)
    assert len((tmp_path / "b.txt").read_text("utf-8").splitlines()) == 3


def test_new_material_is_checked_against_old(dedupe, folder, stories):
    old = folder({"a.txt": stories[0], "b.txt": stories[0], "new/x.txt": stories[0]})
    folder({"new/y.txt": stories[1], "new/z.txt": stories[1], "new/own.txt": stories[2]})
    found = dedupe(old / "new", "--against", old)
    assert found["dropped"] == ["x.txt", "z.txt"]
    assert found["by_name"]["x.txt"]["copy_of"] in (str(old / "a.txt"), str(old / "b.txt"))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--keep archive", "there already"),
        ("--keep .", "there already"),
        ("--keep archive/out", "inside the input"),
        ("--keep old/out --against old", "inside the input"),
        ("-o archive/groups.csv", "inside the input"),
        ("-o old/a.csv --against old/a.csv", "is the input"),
        ("--index archive/index", "inside the input"),
        ("--index old", "holds other files"),
        ("--keep out -o out/groups.csv", "overlap"),
        ("--kinds same", "no kind"),
        ("--method best", "no method"),
        ("--against missing", "no file or folder"),
    ],
)
def test_mistakes_are_refused_and_change_nothing(
    cli, folder, tmp_path, monkeypatch, options, cause
):
    folder({"a.txt": "one two", "b.txt": "one two"})
    folder({"a.csv": "text\none two"}, "old")
    monkeypatch.chdir(tmp_path)
    before = contents(tmp_path)
    status, output, message = cli("dedupe", "archive", *options.split())
    assert (status, output, message.count("\n"), cause in message) == (1, "", 1, True), message
    assert contents(tmp_path) == before


def test_a_name_that_is_not_utf_8_is_copied_as_it_is(dedupe, folder, stories, tmp_path):
    odd = os.fsdecode(b"caf\xe9.txt")
    source = folder({odd: stories[0], "b.txt": stories[1], f"more {odd}": stories[0]})
    dedupe(source, "--keep", tmp_path / "out", "--index", tmp_path / "index")
    assert contents(tmp_path / "out").keys() == {odd, "b.txt"}

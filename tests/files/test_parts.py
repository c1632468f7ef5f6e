"""Reading in parts, and writing frame after frame, give what the whole gives."""

import io
import json
import sys
from pathlib import Path

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tatparya import TatparyaError
from tatparya.files import source
from tatparya.files.read import read, read_parts
from tatparya.files.table import joined
from tatparya.files.write import write, writing

WORDS = ["good film", "ಚಿತ್ರ ಸೂಪರ್", "", "7", " ", "x^", "\ufeff", "😀"]
QUOTED = ['"a, b"', '"two\nlines"', '"say ""no"""', '""', '"cr\r\nlf"', '"\n\n"']
BROKEN = ['"open', 'in"side', '"a"b', "\udcff", "a,b", "\n", "\r"]
CSV_CELLS = st.sampled_from(4 * (WORDS + QUOTED) + BROKEN)
VALUES = [*WORDS, 'q"\\/\n', "\ud83d", 1, -0.0, 2**63, 2.5, 1e300, 0.1 + 0.2, True, None, [1], {}]


@st.composite
def delimited_files(draw):
    rows = draw(st.lists(st.lists(CSV_CELLS, min_size=2, max_size=2), max_size=25))
    top = draw(st.sampled_from(["id,text", "Survey\n\nid,text", "sep=,\nid,text,", "text", "1,a"]))
    end = draw(st.sampled_from(["\n", "\r\n", "\r"]))
    return end.join([top, *map(",".join, rows)]) + draw(st.sampled_from(["", end, 3 * end]))


@st.composite
def json_files(draw):
    usual, lines = draw(st.sampled_from(VALUES)), []
    odd = st.sampled_from([{}] * 8 + [{key: v} for key in ("n", "", "late") for v in VALUES[::2]])
    for text in draw(st.lists(st.sampled_from(VALUES[:10]), min_size=2, max_size=25)):
        record = {"text": text, "n": usual} | (draw(odd) if draw(st.booleans()) else {})
        lines.append(json.dumps(record, ensure_ascii=text != WORDS[1] or usual == "\ud83d"))
    lines.insert(draw(st.integers(0, len(lines))), draw(st.sampled_from(["", "{bad", "null", "7"])))
    return "\n".join(lines)


def contents(table):
    columns = {c.name: (c.dtype, repr(c.to_list())) for c in table.frame.get_columns()}
    rest = table.column, table.problems, table.notes, list(table.row_numbers), table.has_header
    return list(columns.items()), rest


def outcome(reading):
    try:
        return contents(reading())
    except TatparyaError:
        return "refused"


def in_parts(path, block=16, **options):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(source, "BLOCK", block)
        patch.setattr(source, "_SAMPLE", 1)
        parts = list(read_parts(path, **options))
    assert len({(str(p.frame.schema), p.column, str(p.notes), p.total_rows) for p in parts}) == 1
    assert parts[-1].first_row + parts[-1].frame.height == parts[0].total_rows
    return parts


@settings(max_examples=80)
@given(
    st.tuples(st.sampled_from(["a.csv", "a.csv", "a.txt"]), delimited_files())
    | st.tuples(st.just("a.jsonl"), json_files()),
    st.sampled_from([8, 60, 200]),
)
def test_parts_give_what_is_read_whole(tmp_path_factory, file, block):
    path = tmp_path_factory.getbasetemp() / file[0]
    path.write_bytes(file[1].encode(errors="surrogateescape"))
    expected = outcome(lambda: read(path))
    if expected != "refused":
        assert contents(joined(in_parts(path, block))) == expected


def test_a_late_row_shapes_the_first_part(tmp_path):
    (tmp_path / "a.csv").write_text("id,text,\n" + "1,good film,\n" * 300 + "2,bad,,very bad\n")
    first, *_, last = in_parts(tmp_path / "a.csv", 500)
    assert first.frame.row(0) == ("1", "good film", None)
    assert last.frame.row(-1) == ("2", "bad", "very bad")
    assert (first.problems, list(last.problems)) == ({}, [last.frame.height - 1])

    (tmp_path / "a.jsonl").write_text('{"text": "a", "n": 1}\n' * 50 + '{"n": "x", "new": 2}\n')
    first, *_, last = in_parts(tmp_path / "a.jsonl", 200)
    assert (first.frame.row(0), last.frame.row(-1)) == (("a", 1, None), (None, "x", 2))


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_a_late_letter_is_decoded(tmp_path, encoding):
    texts = ["plain words"] * 100 + ["it’s £5"]
    (tmp_path / "a.txt").write_text("\n".join(texts), encoding)
    named = encoding if encoding == "cp1252" else None
    assert joined(in_parts(tmp_path / "a.txt", 99, encoding=named)).texts == texts


def test_standard_input_and_parquet_come_in_parts(tmp_path, monkeypatch):
    frame = pl.DataFrame({"n": range(300), "text": [f"good film {n}" for n in range(300)]})
    frame.write_parquet(tmp_path / "[a]*.parquet", row_group_size=70)
    parts = in_parts(tmp_path / "[a]*.parquet", 400)
    assert len(parts) > 2
    assert joined(parts).frame.equals(frame)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(frame.write_ndjson().encode())))
    parts = in_parts(Path("-"), 2000)
    assert len(parts) > 2
    assert joined(parts).frame.equals(frame)


def test_a_table_without_rows_is_one_part(tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n")
    assert [part.frame.shape for part in read_parts(tmp_path / "a.csv")] == [(0, 2)]


def test_a_file_that_grows_between_the_passes_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(source, "BLOCK", 2**14)
    path = tmp_path / "a.csv"
    path.write_text("id,text\n" + "1,good film\n" * 20_000)
    parts = read_parts(path)
    next(parts)
    with path.open("a") as file:
        file.write("2,late\n")
    with pytest.raises(TatparyaError, match="changed while"):
        list(parts)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx", ".jsonl", ".parquet"])
@pytest.mark.parametrize(
    "cells",
    [[1, 2, None, 2.5], [1, 2, 3, "x"], [[], None, ["a"], []], [2**60 + 1, 1, 2, 0.5], [None] * 4],
    ids=str,
)
def test_frame_after_frame_is_written_as_the_whole(tmp_path, suffix, cells):
    frame = pl.DataFrame({"text": [*"abcd"], "mixed": pl.Series(cells, dtype=pl.Object)})
    write(frame, tmp_path / f"whole{suffix}")
    with writing(tmp_path / f"parts{suffix}") as put:
        for start, height in ((0, 0), (0, 2), (2, 1), (3, 1)):
            put(frame.slice(start, height))
    assert contents(read(tmp_path / f"parts{suffix}")) == contents(
        read(tmp_path / f"whole{suffix}")
    )


def test_an_error_between_frames_leaves_nothing(tmp_path):
    with pytest.raises(KeyboardInterrupt), writing(tmp_path / "out.parquet") as put:
        put(pl.DataFrame({"text": ["a"]}))
        raise KeyboardInterrupt
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_file_name_need_not_be_utf8(tmp_path):
    write(pl.DataFrame({"text": ["good"]}), tmp_path / "caf\udce9.parquet")
    table = read(tmp_path / "caf\udce9.parquet")
    assert (table.name, table.texts) == ("caf\ufffd.parquet", ["good"])


def test_a_folder_comes_in_parts(tmp_path):
    for name in ("a.png", "b.txt", "c.txt", "d.png", "e.txt", "f.png"):
        (tmp_path / name).write_text(f"the words of the file {name}")
    parts = in_parts(tmp_path)
    assert [part.frame.height for part in parts] == [2, 2, 2]
    assert contents(joined(parts)) == contents(read(tmp_path))
    assert list(joined(parts).problems) == [0, 3, 5]

import csv
import io
import json
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tatparya import TatparyaError
from tatparya.files import xlsx
from tatparya.files.read import read
from tatparya.files.write import annotated, check_output, write, write_json_lines

SUFFIXES = [".csv", ".tsv", ".xlsx", ".jsonl", ".parquet"]
PIECES = [*',;\t"\n\r 0ಅक😀<&', "NA", "null", "_x000D_", "<r>", "</r>", "http://a.in", "\u2028"]
CELLS = st.lists(st.sampled_from(PIECES), max_size=6).map("".join)
TYPED = pl.DataFrame(
    {
        "text": ["good film", None],
        "id": [2**62 + 1, 7],
        "small": pl.Series([0.1, float("nan")], dtype=pl.Float32),
        "price": [Decimal("1.50"), None],
        "day": [date(2024, 2, 1), date(1850, 1, 1)],
        "moment": [datetime(2024, 2, 1, 9, 30), None],
        "zoned": [datetime(2024, 2, 1, tzinfo=UTC), None],
        "clock": [time(9, 30), None],
        "wait": [timedelta(hours=30), None],
        "flag": [True, False],
        "tags": [["ಅ", "b"], []],
        "raw": [b"\xff", None],
        "^odd.*$": pl.Series(["a", "b"], dtype=pl.Categorical),
        "*": [None, None],
    }
)


def sheet_rows(path, sheet=0):
    return list(openpyxl.load_workbook(path).worksheets[sheet].values)


@pytest.mark.parametrize("suffix", SUFFIXES)
@given(st.lists(CELLS, min_size=1, max_size=5))
def test_text_survives_a_round_trip(tmp_path_factory, suffix, texts):
    path = tmp_path_factory.getbasetemp() / f"trip{suffix}"
    ids = [f"{at:03}" for at in range(len(texts))]
    write(pl.DataFrame({"id": ids, "text": texts}), path)
    table = read(path, column="text")
    assert (table.strings("id"), table.texts) == (ids, texts)


def test_every_type_is_written_to_every_format(tmp_path):
    for suffix in SUFFIXES:
        write(TYPED, tmp_path / f"out{suffix}")
    assert read(tmp_path / "out.parquet").frame.equals(TYPED)
    assert sheet_rows(tmp_path / "out.xlsx")[1] == (
        "good film", str(2**62 + 1), 0.1, 1.5, datetime(2024, 2, 1), datetime(2024, 2, 1, 9, 30),
        "2024-02-01 00:00:00+00:00", time(9, 30), timedelta(hours=30), True, '["ಅ", "b"]', "ff",
        "a", None,
    )  # fmt: skip
    assert sheet_rows(tmp_path / "out.xlsx")[2][4] == "1850-01-01"
    assert read(tmp_path / "out.csv").frame.row(0)[:6] == (
        "good film", str(2**62 + 1), "0.1", "1.50", "2024-02-01", "2024-02-01 09:30:00",
    )  # fmt: skip
    assert read(tmp_path / "out.jsonl").frame["small"].to_list() == [0.1, None]


def test_json_values_come_out_as_they_went_in(tmp_path):
    records = [
        {"text": "a", "n": 1, "id": 10**30, "mixed": "1", "user": {"a": 1}, "l": [1], "e": {}},
        {"text": "b", "n": 2.5, "id": 1, "mixed": 1, "user": {"b": [True]}, "l": [], "e": {}},
    ]
    content = "".join(json.dumps(record, separators=(",", ":")) + "\n" for record in records)
    (tmp_path / "in.jsonl").write_text(content)
    frame, stream = read(tmp_path / "in.jsonl").frame, io.StringIO()
    write_json_lines(frame, stream)
    assert stream.getvalue() == content
    write(frame, tmp_path / "out.parquet")
    back = pl.read_parquet(tmp_path / "out.parquet")
    assert back.select("n", "user", "l").row(1) == (2.5, '{"b": [true]}', [])
    write(frame, tmp_path / "out.xlsx")
    assert [row[3] for row in sheet_rows(tmp_path / "out.xlsx")] == ["mixed", "1", 1]


def test_formulas_and_links_stay_text(tmp_path):
    risky, safe = ["=1+1", "+cmd", "-good", "@asha hi", "\t=A1"], ["-5", "-", "a=b", "http://a.in"]
    frame = pl.DataFrame({"=text": risky + safe})
    write(frame, tmp_path / "out.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "out.xlsx").active
    assert [cell.value for cell in sheet["A"]] == ["=text", *risky, *safe]
    assert {(cell.data_type, cell.hyperlink) for cell in sheet["A"]} == {("s", None)}
    assert (sheet.freeze_panes, sheet.auto_filter.ref) == ("A2", "A1:A10")
    write(frame, tmp_path / "out.csv")
    cells = [row[0] for row in csv.reader(io.StringIO((tmp_path / "out.csv").read_text("utf-8")))]
    assert cells == ["\ufeff'=text", *(f"'{cell}" for cell in risky), *safe]


@pytest.mark.parametrize("word", ["ಕನ್ನಡ ", "😀 "])
def test_a_long_text_runs_on_into_further_columns(tmp_path, word):
    frame = pl.DataFrame({"text": [word * 15_000, "short"], "n": [1, 2]})
    write(frame, tmp_path / "out.xlsx")
    header, first, _ = sheet_rows(tmp_path / "out.xlsx")
    assert header[:3] == ("text", "n", "text (part 2)")
    assert all(len(str(cell).encode("utf-16-le")) <= 2 * xlsx.CELL_LENGTH for cell in first)
    assert read(tmp_path / "out.xlsx").frame.equals(frame)


def test_rows_run_on_into_further_sheets(tmp_path, monkeypatch):
    monkeypatch.setattr(xlsx, "SHEET_ROWS", 2)
    write(pl.DataFrame({"n": [1, 2, 3]}), tmp_path / "out.xlsx")
    assert sheet_rows(tmp_path / "out.xlsx", 1) == [("n",), (3,)]


def test_a_clash_of_names_loses_neither_column(tmp_path):
    (tmp_path / "in.csv").write_text("text,status\ngood film,open\n")
    added = pl.DataFrame({"sentiment": ["positive"], "status": ["ok"]})
    assert annotated(read(tmp_path / "in.csv"), added).to_dicts() == [
        {"text": "good film", "status": "open", "sentiment": "positive", "tatparya_status": "ok"}
    ]


@pytest.mark.parametrize(
    ("output", "source", "message"),
    [
        ("out.doc", "in/a.csv", "end its name with"),
        ("in/../in/a.csv", "in/a.csv", "is the input"),
        ("link.csv", "in/a.csv", "is the input"),
        ("in/new/out.csv", "in", "inside the input folder"),
        ("in/a.csv/out.csv", "other.csv", "is a file, not a folder"),
        ("in", "other.csv", "is a folder"),
    ],
)
def test_a_bad_output_is_refused(tmp_path, output, source, message):
    (tmp_path / "in").mkdir()
    (tmp_path / "in/a.csv").write_text("text\n")
    (tmp_path / "link.csv").symlink_to(tmp_path / "in/a.csv")
    check_output(tmp_path / "new/out.XLSX", tmp_path / source)
    with pytest.raises(TatparyaError, match=message):
        check_output(tmp_path / output, tmp_path / source)


def test_a_full_disk_leaves_the_old_file(tmp_path, monkeypatch):
    def fail(self, file, **options):
        file.write(b"half")
        raise OSError(28, "No space left on device")

    (tmp_path / "out.csv").write_text("old")
    monkeypatch.setattr(pl.DataFrame, "write_csv", fail)
    with pytest.raises(TatparyaError, match="No space left"):
        write(TYPED, tmp_path / "out.csv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]

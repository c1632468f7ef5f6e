"""Small files that would swell in memory are refused."""

import io
import json
import zipfile

import openpyxl
import pytest

from tatparya import TatparyaError
from tatparya.files import delimited, pieces, source
from tatparya.files.read import read
from tatparya.files.workbook import MOST_UNPACKED

SHEET = "xl/worksheets/sheet1.xml"


@pytest.fixture
def workbook(tmp_path):
    def make(rows, shared="text", stated_size=None):
        empty, path = io.BytesIO(), tmp_path / "a.xlsx"
        openpyxl.Workbook().save(empty)
        with zipfile.ZipFile(empty) as archive:
            members = {name: archive.read(name) for name in archive.namelist()}
        members[SHEET] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
        members["xl/sharedStrings.xml"] = f"<sst><si><t>a</t></si><si><t>{shared}</t></si></sst>"
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
            if stated_size:
                archive.getinfo(SHEET).file_size = stated_size
        return path

    return make


def row(number, column, content="><v>1</v></c"):
    return f'<row r="{number}"><c r="{column}{number}"{content}></row>'


def test_a_workbook_is_judged_by_its_stated_size_which_must_be_true(workbook):
    with pytest.raises(TatparyaError, match="unpacks to over"):
        read(workbook(row(1, "A"), stated_size=MOST_UNPACKED))
    with pytest.raises(TatparyaError, match="cannot be read as a workbook"):
        read(workbook(row(1, "A") + " " * 10_000, stated_size=100))


def test_a_shared_text_counts_each_time_it_is_used(workbook):
    cell = '<row><c t="s"><v>{}</v></c></row>'
    assert len(read(workbook(cell.format(0) * 3000, "a " * 500_000)).texts) >= 2999
    with pytest.raises(TatparyaError, match="unpacks to over"):
        read(workbook(cell.format(1) * 3000, "a " * 500_000))


def test_a_stray_far_cell_is_refused_unless_it_is_empty(workbook):
    assert read(workbook(row(1, "A") + row(5000, "XFD", ' s="0"/'))).texts == ["1"]
    with pytest.raises(TatparyaError, match="spans 5,000 rows of 16,384 columns"):
        read(workbook(row(1, "A") + row(5000, "XFD")))


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("wide.csv", "id,text\n1,good film\n" * 200 + "," * 20_000 + "x\n"),
        ("ragged.csv", "id,text\n" + "1,a b\n" * 500 + "," * 500 + "x\n"),
        ("keys.jsonl", "\n".join(json.dumps({"text": "a", n: 1}) for n in range(500))),
    ],
    ids=lambda value: value[:6],
)
def test_a_table_of_mostly_padding_is_refused(tmp_path, monkeypatch, name, content):
    monkeypatch.setattr(pieces, "MOST_CELLS", 100_000)
    (tmp_path / name).write_text(content)
    with pytest.raises(TatparyaError, match="the limits are"):
        read(tmp_path / name)


def test_a_quote_is_not_held_open_past_the_limit(monkeypatch):
    monkeypatch.setattr(delimited, "LONGEST_QUOTED", 100)
    given = iter([b'1,"open\n', *[b"2,plain\n"] * 1000])
    records = next(records for records in delimited.split("a", given, ",") if records)
    assert records[:2] == [["1", '"open'], ["2", "plain"]]
    assert len(list(given)) > 900


def test_bytes_that_are_not_text_are_refused_at_their_start():
    zeros = io.BytesIO(bytes(10_000_000))
    with pytest.raises(TatparyaError, match="is not text"):
        source.blocks(zeros, "a")
    assert zeros.tell() < 100_000

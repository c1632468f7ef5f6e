import io
import json
import random
import sys
import zipfile
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

import openpyxl
import polars as pl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tatparya import TatparyaError
from tatparya.files.aspects import read_examples
from tatparya.files.read import read
from tatparya.files.source import decode
from tatparya.files.write import write_json_lines

TEXTS = ["ಚಿತ್ರ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ", "फ़िल्म अच्छी नहीं थी", "movie super alla guru"]
ROWS = [["007", TEXTS[0]], ["12345678901234567890", TEXTS[1]], ["NA", TEXTS[2]]]


def lines(header="id,text", separator=",", end="\n"):
    return "".join(separator.join(row) + end for row in [header.split(","), *ROWS])


@pytest.fixture
def load(tmp_path):
    def run(content, name="in.csv", **options):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read(path, **options)

    return run


def book(**sheets):
    made, packed = openpyxl.Workbook(), io.BytesIO()
    made.remove(made.active)
    for title, rows in sheets.items():
        sheet = made.create_sheet(title)
        for row in rows:
            sheet.append(row)
    made.save(packed)
    return packed.getvalue()


def ods(rows):
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    body = "".join(
        f"<table:table-row>{''.join(map(cell.format, r))}</table:table-row>" for r in rows
    )
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f'<table:table table:name="a">{body}</table:table>')
    return packed.getvalue()


RECORDS = [{"id": key, "text": text} for key, text in ROWS]
FORMS = {
    "plain.csv": lines(),
    "ಹೊಸ file.CSV": lines(),
    "semicolons.csv": lines(separator=";"),
    "declared.csv": "sep=|\n" + lines(separator="|"),
    "tabs.csv": lines(separator="\t"),
    "tabs.tsv": lines(separator="\t"),
    "tabs.xls": lines(separator="\t"),
    "bom.csv": lines().encode("utf-8-sig"),
    "unicode.txt": lines(separator="\t", end="\r\n").encode("utf-16"),
    "no-mark.csv": lines().encode("utf-16-le"),
    "declared-and-saved.csv": ("sep=;;\r\n" + lines(separator=";")).encode("utf-8-sig"),
    "mac.csv": lines(end="\r"),
    "blank-lines.csv": lines(end="\r\r\n"),
    "trailing.csv": lines(end=",\n"),
    "spaces-only.csv": lines(end="\n  \n"),
    "spaced.csv": "id, text\n" + "".join(f'{key}, "{text}"\n' for key, text in ROWS),
    "roomy.jsonl": "\n".join("{ " + json.dumps(record)[1:] for record in RECORDS),
    "title.csv": "Comments\nExported on 2 May\n\n" + lines(),
    "padded-title.csv": "Survey of May,\n,\n" + lines(),
    "unknown-names.csv": "Survey of May\n" + lines("key,what they said"),
    "repeated.csv": lines("said,said"),
    "unnamed.csv": lines(",said"),
    "headless.csv": lines().partition("\n")[2],
    "lines.jsonl": "\n".join(map(json.dumps, RECORDS)),
    "array.json": json.dumps(RECORDS, indent=2),
    "wrapped.json": json.dumps({"count": 3, "data": RECORDS}),
    "plain.xlsx": book(a=[["id", "text"], *ROWS]),
    "offset.xlsx": book(a=[[], ["Survey"], [], *([None, *r] for r in [["id", "said"], *ROWS])]),
    "sheets.xlsx": book(about=[["Made by the survey team"]], none=[], data=[["id", "text"], *ROWS]),
    "open.ods": ods([["id", "text"], *ROWS]),
}


@pytest.mark.parametrize("name", FORMS)
def test_every_form_gives_the_same_cells(load, name):
    table = load(FORMS[name], name)
    assert table.frame.rows() == list(map(tuple, ROWS))
    assert (table.texts, table.problems) == (TEXTS, {})


@pytest.mark.parametrize("name", ["plain.csv", "tabs.tsv", "lines.jsonl", "plain.xlsx"])
def test_standard_input_is_known_by_its_content(monkeypatch, name):
    content = FORMS[name].encode() if isinstance(FORMS[name], str) else FORMS[name]
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(content)))
    assert read(Path("-")).frame.rows() == list(map(tuple, ROWS))


@pytest.mark.parametrize(
    "texts",
    [
        ["good, but late", "bad, very bad", "ok, fine"],
        ["nice", "", 'he said "no", twice', "a;b|c", '"Great" film', '"never closed', "end"],
        ["good movie,nice songs", "waste", "super"],
    ],
)
@pytest.mark.parametrize(("name", "header"), [("a.csv", "Comment\n"), ("a.txt", "")])
def test_one_column_keeps_its_commas_and_quotes(load, texts, name, header):
    assert load(header + "\n".join(texts) + "\n", name).texts == texts


def test_breaks_in_cells_and_empty_rows_keep_their_row_numbers(load):
    table = load('Title\nid,text\n1,"two\r\nlines"\n\n,\n3\n4,last\n')
    assert table.texts == ["two\r\nlines", "", "", "last"]
    assert list(table.row_numbers) == [3, 5, 6, 7]
    assert "row 2" in table.notes[0]


def test_a_row_with_too_many_cells_is_marked_and_keeps_them(load):
    table = load("id,text\n1,good film\n2,bad, very bad\n3,fine\n")
    assert list(table.problems) == [1]
    assert table.frame.row(1) == ("2", "bad", " very bad")


def test_an_open_quote_swallows_no_rows(load):
    table = load('id,text\n1,"open\n2,plain\n3,"a, b"\n')
    assert table.texts == ['"open', "plain", "a, b"]


def test_damage_marks_only_its_row(load):
    table = load(lines().encode().replace(b"guru", b"gu\xffru"))
    assert table.problems == {2: "unreadable: damaged characters"}
    assert table.texts[:2] == TEXTS[:2]
    table = load('{"text": "a"}\n{"text": \n\n{"text": "c", "n": 1}\n', "in.jsonl")
    assert (table.texts, list(table.problems)) == (["a", "", "c"], [1])
    assert table.row_numbers == [1, 2, 4]


@pytest.mark.parametrize(
    ("text", "encoding"), [("₹5", "utf-8"), ("it’s £5", "utf-32"), ("ಅ", "utf-16"), ("", "utf-8")]
)
def test_short_texts_decode(text, encoding):
    assert decode(text.encode(encoding), "input") == text


def test_workbook_cells_keep_their_types(load):
    mixed = [5, 2.5, "007", True, date(2024, 2, 1), "#N/A", None, datetime(2024, 2, 1, 9, 30)]
    rows = [[cell, 42 if at else "good film"] for at, cell in enumerate(mixed)]
    table = load(book(a=[[], ["mixed", "text"], *rows]), "in.xlsx")
    assert list(map(repr, table.frame["mixed"].to_list())) == list(map(repr, mixed))
    assert table.texts[:2] == ["good film", "42"]
    assert table.row_numbers[0] == 3


@pytest.mark.parametrize(
    ("content", "column"),
    [
        ("comment_id,author,review_text\nc1,Asha Rao,good\nc2,Ravi K,bad", "review_text"),
        ("Survey of May\n\nRemarks\ngood, but late\nbad\n", "Remarks"),
        ("title,text\nthe making of the film,super\n", "text"),
        ("When,How was the food?\n2024-01-02 10:00,very good\n", "How was the food?"),
        ("ಹೆಸರು,ಅಭಿಪ್ರಾಯ\nಆಶಾ,ಸೂಪರ್\n", "ಅಭಿಪ್ರಾಯ"),
        ("id,text\n", "text"),
    ],
)
def test_the_plain_column_is_chosen(load, content, column):
    assert load(content).column == column


def test_options_forgive_case_and_spaces(load):
    content = book(One=[["id", " My Text"], [1, "a"]], Two=[["id", " My Text"], [1, "b"]])
    assert load(content, "in.xlsx", sheet="two", column="my_text").texts == ["b"]
    assert load(content, "in.xlsx", sheet="1", column="2").texts == ["a"]
    assert load(lines().encode("utf-16-le"), encoding="utf-16-le").texts == TEXTS


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", "pros,cons\ngood food here,slow staff there", {}, "--column.*'pros', 'cons'"),
        ("a.csv", "review,details\npositive,the food came hot", {}, "--column"),
        ("a.csv", "text,text\ngood food,slow staff", {}, "--column.*'text', 'text_2'"),
        ("a.csv", lines(), {"column": "body"}, "no column 'body'.*'id', 'text'"),
        ("a.csv", lines(), {"encoding": "klingon"}, "no encoding"),
        ("a.csv", lines(), {"sheet": "a"}, "not a workbook"),
        ("a.csv", "очень хорошо".encode("cp1251"), {}, "--encoding"),
        ("a.csv", "\n\n", {}, "is empty"),
        ("a.json", '[{"text": "a"},\n{"text": "b"}\n', {}, "not valid JSON"),
        ("a.pdf", "%PDF", {}, "cannot read .pdf"),
        ("a.parquet", "PAR1", {}, "cannot be read as Parquet"),
        ("a.xlsx", FORMS["plain.xlsx"][:900], {}, "cannot be read as a workbook"),
        ("a.xls", "<html><table>", {}, "web page"),
        ("a.xlsx", book(x=[["text"], ["a"]], y=[["text"], ["b"]]), {}, "--sheet.*'x', 'y'"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_cause(load, name, content, options, message):
    with pytest.raises(TatparyaError, match=message):
        load(content, name, **options)


def test_a_folder_has_a_row_for_each_file(tmp_path):
    (tmp_path / "sport").mkdir()
    (tmp_path / "sport" / "ಒಂದು.TXT").write_text(TEXTS[0], "utf-16")
    (tmp_path / "a.md").write_text(TEXTS[1], "utf-8")
    (tmp_path / "b.txt").write_bytes(bytes(100))
    (tmp_path / "c.pdf").write_text("%PDF")
    (tmp_path / "d.txt").symlink_to(tmp_path / "gone")
    (tmp_path / ".hidden").write_text("x")
    table = read(tmp_path)
    assert table.strings("file") == ["a.md", "b.txt", "c.pdf", "d.txt", "sport/ಒಂದು.TXT"]
    assert table.texts == [TEXTS[1], "", "", "", TEXTS[0]]
    assert (table.is_folder, list(table.problems)) == (True, [1, 2, 3])


PARTS = [*',;\t"\n\r []{}:', "text", "1", "ಅ", "\udcff", "null", '"\\ud83d"', "sep="]


@given(st.lists(st.sampled_from(PARTS)), st.sampled_from(["a.csv", "a.txt", "a.jsonl", "a"]))
def test_any_text_gives_a_table_or_one_line(tmp_path_factory, parts, name):
    path = tmp_path_factory.getbasetemp() / name
    path.write_bytes("".join(parts).encode(errors="surrogateescape"))
    with suppress(TatparyaError):
        table = read(path)
        assert len(table.texts) == len(table.row_numbers) == table.frame.height


def parquet():
    packed = io.BytesIO()
    pl.DataFrame(RECORDS).write_parquet(packed)
    return packed.getvalue()


ASPECTS = {
    "aspects.xml": '<a><sentence><text>good food</text><Opinion target="food" polarity="positive"'
    ' from="5"/></sentence></a>',
    "aspects.jsonl": 3
    * '{"text": "good food", "aspects": [{"term": "food", "label": "positive"}]}\n',
}
SHARDS = [
    *(bytes([c]) for c in b'",\n\r\0\xff{[]<*\\'),
    b"\\ud83d",
    b"NaN",
    b"9" * 30,
    b"null",
    b"",
]


def mutated(data, chance):
    if data.startswith(b"PK") and chance.random() < 0.7:
        packed = io.BytesIO()
        with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(packed, "w") as new:
            for name in old.namelist():
                change = "sheet" in name or "content" in name
                new.writestr(name, mutated(old.read(name), chance) if change else old.read(name))
        return packed.getvalue()
    for _ in range(chance.randint(1, 3)):
        at = chance.randrange(len(data) + 1)
        shard = chance.choice([chance.choice(SHARDS), chance.randbytes(1), data[at // 2 : at]])
        data = data[:at] + shard + data[at + chance.choice([0, 1, 20]) :]
    return data


def test_a_mutated_file_gives_a_table_or_a_refusal(tmp_path):
    samples = [*(FORMS | ASPECTS | {"a.parquet": parquet()}).items()]
    chance, refused = random.Random(0), 0
    for name, content in 8 * samples:
        path = tmp_path / name
        path.write_bytes(mutated(content.encode() if isinstance(content, str) else content, chance))
        try:
            if name in ASPECTS:
                assert read_examples(path)
                continue
            table, printed = read(path), io.StringIO()
        except TatparyaError:
            refused += 1
            continue
        write_json_lines(table.frame, printed)
        rows = [json.loads(line) for line in printed.getvalue().split("\n")[:-1]]
        assert len(rows) == len(table.texts) == len(table.row_numbers)
    assert 0 < refused < 4 * len(samples)


def test_what_windows_leaves_in_a_folder_is_no_row(tmp_path):
    for name in ("a.txt", "~$a.docx", "Thumbs.db", "desktop.ini"):
        (tmp_path / name).write_text("some words")
    assert read(tmp_path).strings("file") == ["a.txt"]


def test_a_column_that_no_sheet_has_is_named(tmp_path):
    book = openpyxl.Workbook()
    for sheet, heading in ((book.active, "Customer Comments"), (book.create_sheet(), "Branch")):
        sheet.append(["id", heading])
        sheet.append([1, TEXTS[2]])
    book.save(tmp_path / "book.xlsx")
    with pytest.raises(TatparyaError, match=r"column 'remarks'.*Customer Comments"):
        read(tmp_path / "book.xlsx", column="remarks")

from datetime import date, datetime
from pathlib import Path

import openpyxl
import polars as pl

from tatparya.files import xlsx
from tatparya.files.read import read

EXAMPLE = Path(__file__).parents[2] / "examples" / "comments.csv"


def records(sheet):
    header, *rows = sheet.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_the_sheets_agree_with_the_rows(outputs, tmp_path):
    outputs(EXAMPLE).write_table(path := tmp_path / "out.xlsx")
    book = openpyxl.load_workbook(path)
    shown = [sheet for sheet in book if sheet.sheet_state == "visible"]
    assert [sheet.title for sheet in shown] == [
        "results",
        "issues",
        "themes",
        "aspects",
        "copies",
        "review",
    ]
    assert all(s.freeze_panes == "A2" and s.auto_filter.ref == s.dimensions for s in shown)
    assert (
        book["results"].column_dimensions["E"].width > book["results"].column_dimensions["A"].width
    )
    rows, issues, themes, aspects, copies, review = map(records, shown)
    columns = {"complaint": "issues", "praise": "praise", "request": "requests"}
    for issue in issues:
        cells = [(row[columns[issue["kind"]]] or "").split("; ") for row in rows]
        assert issue["rows"] == sum(issue["issue"] in cell for cell in cells)
    for aspect in aspects:
        cells = [(row["aspect_names"] or "").split("; ") for row in rows]
        assert aspect["negative"] == sum(f"{aspect['aspect']}: negative" in cell for cell in cells)
    assert issues[0]["issue"] == "Late delivery"
    for theme in themes:
        own = [row["sentiment"] for row in rows if row["topic"] == theme["theme"]]
        assert (theme["rows"], theme["negative"]) == (len(own), own.count("negative"))
    assert sum(theme["rows"] for theme in themes) == sum(bool(row["topic"]) for row in rows)
    blamed = [rows[int(number) - 2] for number in aspects[0]["first negative rows"].split(",")]
    assert len(blamed) == aspects[0]["negative"] and all("negative" in r["aspects"] for r in blamed)
    for group in copies:
        repeats = [at for at, r in enumerate(rows, 2) if r["duplicate_of"] == group["first row"]]
        assert (group["copies"] or "") == ", ".join(map(str, repeats))
    assert copies and review and all(rows[r["row"] - 2]["comment"] == r["text"] for r in review)
    assert book["copies"].row_dimensions[2].height > 30  # its long text wraps
    [choice] = book["review"].data_validations.dataValidation
    assert (choice.formula1, str(choice.sqref)[:2]) == ('"negative,neutral,positive"', "D2")


def test_our_workbook_is_an_input_whatever_its_column_is_called(cli, tmp_path):
    texts = ["=1+1 the food was very bad", "@asha the staff were rude to us"] * 2
    pl.DataFrame({"Q7": texts}).write_csv(tmp_path / "in.csv")
    assert cli("analyze", tmp_path / "in.csv", "-o", tmp_path / "out.xlsx")[0] == 0
    table = read(tmp_path / "out.xlsx")
    assert (table.column, table.texts, table.notes) == ("Q7", texts, [])
    book = openpyxl.load_workbook(tmp_path / "out.xlsx")
    assert not [c for sheet in book for row in sheet for c in row if c.data_type == "f"]


def test_a_long_text_may_first_come_in_a_later_frame(tmp_path):
    texts = ["short", "\x01_x0041__x0042_\r\n", "ಕ😀" * 30_000, f"<r>\x02{'&' * 9000}</r>"]
    with xlsx.writing_xlsx(tmp_path / "out.xlsx") as add:
        for text in texts:
            add(pl.DataFrame({"text": [text], "n": [1]}))
    assert read(tmp_path / "out.xlsx").frame.rows() == [(text, 1) for text in texts]


def test_each_cell_of_a_mixed_column_keeps_its_type(tmp_path):
    cells = [1, 2.5, "3", True, None, date(2026, 11, 2), datetime(2026, 11, 2, 9, 30), 10**20]
    with xlsx.writing_xlsx(tmp_path / "out.xlsx") as add:
        add(pl.DataFrame([pl.Series("a", cells, pl.Object), pl.Series("n", range(len(cells)))]))
    found = [row["a"] for row in records(openpyxl.load_workbook(tmp_path / "out.xlsx").active)]
    assert found == [*cells[:5], datetime(2026, 11, 2), cells[6], str(10**20)]

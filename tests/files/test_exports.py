"""Files laid out as the programs that people use export them, read with no option."""

import csv
import io
import json
import random
import zipfile
from pathlib import Path

import openpyxl
import pytest

from tatparya import TatparyaError
from tatparya.files.read import read

CASES = Path(__file__).parents[1] / "cases/files"
ANSWERS = [
    "The hostel food is cold and tasteless",
    "ಹಾಸ್ಟೆಲ್ ಕೊಠಡಿ ತುಂಬಾ ಸ್ವಚ್ಛವಾಗಿದೆ",
    "wifi raat ko bilkul nahi chalta",
    "The warden was kind and helpful",
]
WORDS = " ".join(ANSWERS).split()


@pytest.fixture
def analyzed(cli, tmp_path):
    """The rows of the workbook, and the report, that `analyze` writes for a case."""

    def run(name):
        outputs = "-o", tmp_path / "out.xlsx", "--report", tmp_path / "r.html"
        status, _, messages = cli("analyze", CASES / name, *outputs)
        assert status == 0, messages
        header, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").worksheets[0].values
        columns = {title: [row[at] for row in rows] for at, title in enumerate(header)}
        return columns, (tmp_path / "r.html").read_text("utf-8")

    return run


@pytest.fixture
def load(tmp_path):
    def run(content, name="in.csv", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read(tmp_path / name, **options)

    return run


def test_the_report_names_the_column_of_reviews(analyzed):
    columns, page = analyzed("app-store.csv")
    assert "from the column <b>content</b>" in page
    assert columns["sentiment"][0] == "positive"


def test_cells_with_semicolons_are_split_at_commas():
    table = read(CASES / "authors-with-semicolons.csv")
    assert table.frame.columns == ["Authors", "Title", "Year", "Keywords", "Abstract"]
    assert (table.column, table.problems, table.notes) == ("Abstract", {}, [])


@pytest.mark.parametrize(
    ("name", "column"),
    [
        ("two-header-rows.csv", "Any other feedback?"),
        ("three-header-rows.csv", "Q2"),
        ("merged.xlsx", "comment"),
        ("chat-iphone.txt", "text"),
    ],
)
def test_four_answers_are_four_rows(analyzed, name, column):
    columns, page = analyzed(name)
    assert (columns[column], columns["status"]) == (ANSWERS, ["ok"] * 4)
    assert f"from the column <b>{column}</b>" in page


def test_a_merged_cell_fills_its_rows():
    assert read(CASES / "merged.xlsx").strings("branch") == ["Hebbal"] * 2 + ["Mysuru"] * 2


def test_a_table_without_text_says_so():
    with pytest.raises(TatparyaError, match=r"no column of no-text\.csv holds text.*'branch'"):
        read(CASES / "no-text.csv")


def test_one_bad_byte_costs_one_row(analyzed):
    columns, _ = analyzed("one-bad-byte.csv")
    assert columns["comment"][:30] == ["It isn’t good 😡"] * 30
    assert columns["status"] == ["ok"] * 30 + ["unreadable: damaged characters"]


def test_an_unknown_encoding_is_named_whichever_column_shows_it(load):
    content = "name,text\nJosé,good film\n".encode("cp1252")
    assert "--encoding" in load(content).notes[0]
    table = load(content, encoding="cp1252")
    assert (table.strings("name"), table.notes) == (["José"], [])


def test_a_chat_has_a_row_for_each_typed_message(analyzed):
    columns, _ = analyzed("chat-android.txt")
    assert columns["text"] == [ANSWERS[0] + "\nand the plates are dirty", *ANSWERS[1:3]]
    assert columns["sender"] == ["Member One", "+91 90000 00000", "Member Two"]
    assert columns["time"] == ["13/11/26, 9:10 pm", "14/11/26, 9:11 pm", "15/11/26, 7:02 am"]


def cell(kind, chance):
    """`n` is a figure, `l` a label, `c` a stock sentence, `-` blank, and a number so many words."""
    if kind.isdecimal():
        return " ".join(chance.choices(WORDS, k=chance.randint(1, 2 * int(kind))))
    return {
        "n": str(chance.randrange(9999)),
        "l": chance.choice(["Review", "Article", "Very good"]),
        "c": chance.choice(ANSWERS) * 4,
        "k": "; ".join(chance.choices(["review", "article", "human"], k=chance.randint(1, 30))),
        "-": "",
    }[kind]


def export(layout, separator=",", height=40):
    """`layout` has each column's name and kind, as in `id=n|text=9`."""
    names, kinds = zip(*(column.split("=") for column in layout.split("|")), strict=True)
    chance, text = random.Random(0), io.StringIO()
    rows = [[cell(kind, chance) for kind in kinds] for _ in range(height)]
    csv.writer(text, delimiter=separator).writerows([names, *rows])
    return text.getvalue()


LAYOUTS = {
    "Review Text": "Package Name=l|Device=2|Star Rating=n|Review Title=-|Review Text=3"
    "|Developer Reply Text=40|Review Link=1",
    "content": "reviewId=1|userName=2|content=2|score=n|at=n|replyContent=40|repliedAt=n",
    "review": "=n|date=n|review=9|rating=n|title=3|userName=1|developerResponse=50",
    "Review": "Date=n|AppName=c|Author=2|Title=3|Review=6|Translated review=7|Developer Reply=40",
    "body": "id=1|rating=n|title=3|body=12|reviewerNickname=1|territory=l|Response=60",
    "textOriginal": "videoTitle=c|authorDisplayName=2|textDisplay=8|textOriginal=8|likeCount=n",
    "What should we improve?": "Timestamp=n|Name=2|How was it?=c|What should we improve?=9",
    "Description": "Ticket ID=n|Subject=5|Description=30|Status=l|Agent=2|Resolution=40",
    "Subject": "Id=n|Requester=3|Assignee=3|Group=c|Subject=6|Tags=9|Satisfaction Score=l",
    "Abstract": "Authors=k|Title=12|Abstract=60|Index Keywords=k|Funding Texts=50|References=200"
    "|Document Type=l",
    "abstract": "=n|key=1|title=12|authors=k|abstract=60|notes=20|keywords=k|type=l",
    "Grievance details": "No=n|Name of applicant=3|Address=14|Grievance details=9|Remarks=30",
    "ದೂರಿನ ವಿವರ": "ಸಂಖ್ಯೆ=n|ಹೆಸರು=2|ದೂರಿನ ವಿವರ=9|ಕೈಗೊಂಡ ಕ್ರಮ=40",
    "समस्या": "क्रमांक=n|आवेदक=2|समस्या=9|विभाग का उत्तर=40|की गई कार्यवाही=30",
    "description": "number=n|short_description=5|description=20|close_notes=30|work_notes=40",
    "subject_content_text": "no=n|subject_content_text=20|remarks_text=30",
    "tweet": "id=n|user_description=20|tweet=12",
    "Anything else?": "Time=n|What is your full address?=12|What did you like?=k|Anything else?=9",
    "Tell us how it went": "Name=1|Tell us how it went=12",
    "Why": "id=n|Feedback=l|Why=8",
    "Comments, if any": "Sl=n|Course=c|Comments, if any=3",
}


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("column", LAYOUTS)
def test_people_s_own_words_are_chosen(load, column, separator):
    table = load(export(LAYOUTS[column], separator))
    assert (table.column, table.frame.shape) == (column, (40, LAYOUTS[column].count("=")))
    assert (table.problems, table.notes) == ({}, [])


@pytest.mark.parametrize(
    ("layout", "message"),
    [
        ("Time=n|What did you dislike?=9|Comments=9", "which column"),
        ("id=n|Description=40|Review=9", "which column"),
        ("id=n|Query=9|Response=40", "which column"),
        ("id=n|Name=3|Status=c|Reply=30", "no column"),
    ],
)
def test_doubt_is_a_question_that_lists_the_columns(load, layout, message):
    with pytest.raises(TatparyaError, match=message) as refusal:
        load(export(layout))
    assert all(repr(column.split("=")[0]) in str(refusal.value) for column in layout.split("|"))


def test_a_common_label_in_the_first_row_makes_no_header(load):
    table = load("".join(f"{at},{text},complaint\n" for at, text in enumerate(ANSWERS)))
    assert table.texts == ANSWERS


def test_rows_may_end_with_a_separator_that_the_header_lacks(load):
    rows = "".join(f"J\tRao, A\t{text}\t2019\t\n" for text in ANSWERS)
    table = load(f"PT\tAU\tAB\tPY\n{rows}", "savedrecs.txt")
    assert (table.column, table.texts, table.problems) == ("AB", ANSWERS, {})


def test_the_only_sheet_with_prose_is_read(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Total", 4])
    answers = book.create_sheet("Form Responses 1")
    for row in [("No", "What could be better?"), *enumerate(ANSWERS)]:
        answers.append(row)
    book.save(tmp_path / "form.xlsx")
    assert read(tmp_path / "form.xlsx").texts == ANSWERS


def test_a_lone_column_is_not_split_at_a_word_that_could_be_a_header(load):
    texts = ["good film", "human; review; child", "late; cold", "fine"]
    assert load("\n".join(["text", *texts])).texts == texts


def test_texts_nested_in_an_api_s_answer_get_a_column(load):
    records = [{"id": "1", "attributes": {"title": "so so", "body": text}} for text in ANSWERS]
    table = load(json.dumps({"data": records, "links": {}}), "in.json")
    assert (table.column, table.texts) == ("attributes.body", ANSWERS)
    assert table.frame["attributes"][0] == records[0]["attributes"]


@pytest.mark.parametrize(
    "header",
    [
        "StartDate,ResponseId,Q1,Q2,Q3\nStart Date,Response ID,Rate the food,Rate us,Say why",
        "Respondent ID,Date,Rate these,,Why?\n,,Food,Room,Open-Ended Response",
        "Respondent ID,Date,Rate,,\n,,Response,Other,Say why",
        "No,Date,Food,Room,Comment\nक्रम,तारीख,खाना,कमरा,टिप्पणी",
    ],
)
def test_a_second_header_row_is_no_answer(load, header):
    table = load(header + "".join(f"\n1,2026-05-14,3,4,{text}" for text in ANSWERS))
    assert (table.texts, table.notes) == (ANSWERS, ["rows 1 to 2 are the header"])


def test_a_first_answer_without_figures_is_no_header(load):
    table = load("id,stars,comment\n,,comment\n2,4,good film\n3,5,nice songs")
    assert table.texts == ["comment", "good film", "nice songs"]


def test_ticked_boxes_that_hold_their_column_s_name_are_no_header(load):
    table = load("Food,Room,Comment" + "".join(f"\nFood,Room,{text}" for text in ANSWERS))
    assert table.texts == ANSWERS


def workbook(rows, merged=()):
    made, packed = openpyxl.Workbook(), io.BytesIO()
    made.active.title = "notes"
    sheet = made.create_sheet("data")
    for row in rows:
        sheet.append(row)
    for cells in merged:
        sheet.merge_cells(cells)
    made.save(packed)
    return packed.getvalue()


def test_merged_titles_and_headers_stay_one(load):
    rows = [[None, "Survey"], [], [None, "Branch", "Feedback"], [None, None, "Stars", "Comment"]]
    rows += [[None, "Hebbal", 3, ANSWERS[0]], [None, None, 4, ANSWERS[1]]]
    table = load(workbook(rows, ["B1:D2", "B3:B4", "C3:D3", "B5:B6"]), "in.xlsx")
    assert table.frame.columns == ["Branch", "Stars", "Comment"]
    assert table.frame.rows() == [("Hebbal", 3, ANSWERS[0]), ("Hebbal", 4, ANSWERS[1])]


def test_errors_and_formulas_without_a_value_get_a_status(load):
    rows = [["n", "text"], ["=1+1", "good film"], [2, "#NAME?"], [3, '="a"&"b"'], [None, "=A2"]]
    table = load(workbook(rows), "in.xlsx")
    assert table.texts == ["good film", "#NAME?", '="a"&"b"', "=A2"]
    assert [*sorted(table.problems)] == [1, 2, 3]
    assert "error" in table.problems[1]
    assert table.problems[2] == table.problems[3] == "unreadable: a formula with no saved value"
    assert list(load("id,text\n1,#NAME?\n2,#WOW!\n").problems) == [0]


@pytest.mark.parametrize("name", ["locked.xlsx", "locked.xls"])
def test_a_workbook_with_a_password_says_so(name):
    with pytest.raises(TatparyaError, match="has a password"):
        read(Path(__file__).with_name(name))


@pytest.mark.parametrize(
    "start",
    [
        "13/11/2026, 21:10 - ",
        "11/13/26, 9:10\u202fPM - ",
        "13/11/2026 9:10 p.\xa0m. - ",
        "2026-11-13, 9:10 p.m. – ",
        "13.11.26, 21.10 - ",
        "13/11/26, रात 9:10 - ",
        "13/11/26, 9:10 ಅಪರಾಹ್ನ - ",
        "१३/११/२६, ९:१० pm - ",
        "13/11/26, 9:10:05 PM: ",
        "\u200e[13/11/26, 9:10:05\u202fPM] ",
        "[13.11.2026 21:10:05] ",
        "[9:10 pm, 13/11/2026] ",
        "[13/11, 9:10 pm] ",
    ],
)
def test_every_form_of_chat_gives_the_typed_messages(load, start):
    entries = [
        "Messages and calls are end-to-end encrypted.",
        'Asha changed the group name to "Block A: mess"',
        "Block A: \u200eAsha added Ravi",
        "~\u202fAsha: note: no water\n\nsince 9:10",
        "Ravi: <Media omitted>",
        "Ravi: <मीडिया के बिना>",
        "Ravi: \u200eimage omitted",
        "Ravi: \u200e<attached: 0001-PHOTO.jpg>",
        "Ravi: bill.pdf • \u200e2 pages \u200edocument omitted",
        "Ravi: IMG-20261113-WA0001.jpg (file attached)\nthe broken tap",
        "Ravi: the leak \u200eimage omitted",
        "Ravi: This message was deleted",
        "Ravi: null",
        "\u202a+91\xa090000\xa000000\u202c: fixed now <This message was edited>",
        "Ravi: <3 see example.com (the site)",
    ]
    table = load("\r\n".join(start + entry for entry in entries), "a.txt")
    assert list(zip(table.strings("sender"), table.texts, strict=True)) == [
        ("Asha", "note: no water\n\nsince 9:10"),
        ("Ravi", "the broken tap"),
        ("Ravi", "the leak"),
        ("+91 90000 00000", "fixed now"),
        ("Ravi", "<3 see example.com (the site)"),
    ]
    assert table.notes == ["left out as system lines, media or deleted messages: 10"]


def test_a_line_that_follows_a_system_line_is_not_lost(load):
    chat = "13/11/26, 9:00 am - Asha joined\nno water\n13/11/26, 9:10 am - Ravi: same here"
    assert load(chat, "WhatsApp Chat.txt").texts == ["no water", "same here"]


def test_dated_notes_are_no_chat(load):
    lines = ["13/11/26 9:10 - no water", "13/11/26 9:40 - tap: fixed", "13/11/26 9:50 - all well"]
    assert load("\n".join(lines), "a.txt").texts == lines


def test_a_chat_is_read_from_its_zip_file(load):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr("0001-PHOTO.jpg", b"\xff\xd8")
        archive.write(CASES / "chat-iphone.txt", "_chat.txt")
    assert load(packed.getvalue(), "chat.zip").texts == ANSWERS
    with pytest.raises(TatparyaError, match="holds no WhatsApp chat"):
        load(workbook([]), "other.zip")

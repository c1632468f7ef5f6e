"""What `dedupe --keep` must never leave out."""

import json
from pathlib import Path

import openpyxl
import polars as pl
import pytest

from tatparya.pipeline.dedupe import choice

CASES = (Path(__file__).parents[1] / "cases" / "not-copies.jsonl").read_text("utf-8").splitlines()
COMPLAINT = "The drain behind the vegetable market has been overflowing since the rain on Monday"
SAID = "ನಮ್ಮ ಊರಿನ ಸರ್ಕಾರಿ ಆಸ್ಪತ್ರೆಯಲ್ಲಿ ರೋಗಿಗಳಿಗೆ ಕೊಡುವ ಊಟ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ"
IN_ENGLISH = "The food given to patients in our town's government hospital is very good"


@pytest.fixture
def table(tmp_path):
    def make(name="a.csv", **columns):
        pl.DataFrame(columns).write_csv(tmp_path / name)
        return tmp_path / name

    return make


@pytest.mark.parametrize("line", CASES, ids=range(len(CASES)))
def test_texts_that_each_say_something_of_their_own_survive(dedupe, table, tmp_path, line):
    a, b = (json.loads(line)[side] for side in "ab")
    for texts in ([a, b], [b, a]):
        dedupe(table(text=texts), "--keep", tmp_path / "kept.csv")
        assert pl.read_csv(tmp_path / "kept.csv")["text"].to_list() == texts


def test_a_similar_text_is_listed_with_the_words_that_differ(dedupe, cli, table, stories):
    source = table(text=[stories[0], stories[0].replace("shelves", "cupboards")])
    found = dedupe(source)
    assert (found["spare"], found["similar"]) == (0, 1)
    member = found["by_name"]["row 3"]
    assert (member["copy_of"], member["similar_to"]) == (None, "row 2")
    assert (member["own_words"], member["other_words"]) == ("cupboards", "shelves")
    assert 'it has "cupboards" where the other has "shelves"' in cli("dedupe", source)[1]


def test_translations_and_stock_phrases_go_only_when_named(dedupe, table):
    source = table(
        text=[SAID, IN_ENGLISH, "Streetlight is not working", "streetlight is not working"]
    )
    found = dedupe(source)
    assert (found["dropped"], found["by_name"]["row 5"]["note"]) == ([], choice.STOCK_PHRASE)
    assert dedupe(source, "--kinds", "exact,translated")["dropped"] == ["row 3"]
    assert dedupe(source, "--kinds", "exact,stock")["dropped"] == ["row 5"]


def test_a_named_translation_stays_if_part_of_it_matches_nothing(stories):
    whole = choice.Passage(0, len(stories[0]), 0, 80)
    assert choice._unmatched(stories[0], [whole]) is None
    assert choice._unmatched(stories[0], [whole._replace(a_end=200)]) == choice.UNMATCHED


def test_within_compares_only_rows_that_share_a_value(dedupe, table, tmp_path):
    wards = ["North", "South", " north", "", "", "South"]
    texts = [*[COMPLAINT] * 5, COMPLAINT.replace("vegetable", "vegetble")]
    source = table(ward=wards, text=texts)
    assert len(dedupe(source)["dropped"]) == 5
    found = dedupe(source, "--within", "Ward", "--index", tmp_path / "index")
    assert {name: found["by_name"][name]["copy_of"] for name in found["dropped"]} == {
        "row 4": "row 2",
        "row 7": "row 3",
    }
    later = table("b.csv", ward=["East", "South"], text=[COMPLAINT] * 2)
    for old in (source, tmp_path / "index"):
        found = dedupe(later, "--within", "ward", "--against", old)
        assert found["dropped"] == ["row 3"]
        assert found["by_name"]["row 3"]["copy_of"].endswith("a.csv: row 3")


@pytest.mark.parametrize("option", ["-o", "--keep"])
def test_a_corrected_workbook_is_not_overwritten(cli, table, tmp_path, option):
    source, book = table(text=["The food was very good", COMPLAINT]), tmp_path / "out.xlsx"
    assert cli("analyze", source, "-o", book)[0] == 0
    opened = openpyxl.load_workbook(book)
    header = [cell.value for cell in opened.active[1]]
    opened.active.cell(2, header.index("sentiment") + 1, "negative")
    opened.save(book)
    saved = book.read_bytes()
    status, _, message = cli("dedupe", source, option, book)
    assert (status, "corrections" in message, book.read_bytes()) == (1, True, saved)

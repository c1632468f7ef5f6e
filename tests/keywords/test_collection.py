import json

import pytest

import tatparya as tp
from tatparya.tasks.keywords import columns, top_phrases
from tatparya.text.tokens import Batch

TEXTS = [
    "The battery life is short",
    "",
    "a poor battery life",
    "The screen",
    "my screens",
    "a box",
]


def test_a_collection_ranks_phrases_by_their_rows():
    assert tp.top_keywords(TEXTS, 2) == [("battery life", [0, 2]), ("screen", [3, 4])]


def test_objects_and_the_column_give_the_same():
    for results in (tp.keywords(TEXTS), columns(Batch(TEXTS), False)["keywords"]):
        assert top_phrases(results) == tp.top_keywords(TEXTS)
        assert top_phrases(results, rows=[1, 5]) == [("box", [5])]
        assert top_phrases(results, rows=[1]) == top_phrases(results, rows=[]) == []


def test_no_phrase_holds_another():
    mostly_longer = ["the battery"] + ["the battery life"] * 3
    assert tp.top_keywords(mostly_longer) == [("battery life", [1, 2, 3])]
    mostly_alone = ["the battery"] * 8 + ["the battery life"] * 2
    assert tp.top_keywords(mostly_alone) == [("battery", [*range(10)])]


def test_kannada_cases_count_as_one_phrase():
    texts = ["ಅವರು ಬೆಂಗಳೂರಿನಲ್ಲಿ ಇದ್ದಾರೆ", "ನಾವು ಬೆಂಗಳೂರಿಗೆ ಬಂದೆವು", "ಇದು ಬೆಂಗಳೂರು"]
    assert tp.top_keywords(texts, 1) == [("ಬೆಂಗಳೂರು", [0, 1, 2])]


def test_empty_collections_and_mistakes():
    assert tp.top_keywords([]) == tp.top_keywords([None, "!"]) == []
    for arguments in (["one text"], [TEXTS, 0]):
        with pytest.raises(tp.TatparyaError):
            tp.top_keywords(*arguments)


def test_the_command_names_rows_and_files(cli, tmp_path):
    table = tmp_path / "a.csv"
    table.write_text("id,text\n" + "".join(f"{n},{text}\n" for n, text in enumerate(TEXTS)))
    assert cli("top-keywords", table, "--top", 2)[:2] == (0, "2\tbattery life\n2\tscreen\n")
    first = json.loads(cli("top-keywords", table, "--top", 1, "--json")[1])
    assert first == {"text": "battery life", "count": 2, "rows": [2, 4]}
    (folder := tmp_path / "notes").mkdir()
    for name in "ab":
        (folder / f"{name}.txt").write_text("The battery life is short.")
    assert json.loads(cli("top-keywords", folder, "--json")[1])["rows"] == ["a.txt", "b.txt"]

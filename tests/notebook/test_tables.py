import copy
import json
import pickle
import subprocess
import sys
from itertools import count, islice

import numpy as np
import pandas as pd
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tatparya as tp

TEXTS = ["The food was great but the delivery was late", None, "ಹತ್ತಿ ಬಟ್ಟೆ ಚೆನ್ನಾಗಿಲ್ಲ", "???"]
LABELS = ["d", "b", "b", "a"]
COLUMN = pd.Series(TEXTS, index=pd.Index(LABELS, name="order"))
TASKS = "normalize tokenize sentences language transliterate tag sentiment sarcasm aspects keywords"
TASKS += " senses"
pytestmark = pytest.mark.filterwarnings("ignore:English words need")


@pytest.mark.parametrize("name", TASKS.split())
def test_a_column_gives_a_list_and_a_table_of_the_same_rows(name):
    task = getattr(tp, name)
    results = task(COLUMN)
    assert isinstance(results, list) and results == task(TEXTS) == task(iter(TEXTS))
    assert repr(results) == repr(list(results))
    table = results.to_pandas()
    assert table.index.equals(COLUMN.index) and table.index.name == "order"
    frame = task(pl.Series(TEXTS)).to_polars()
    assert frame.equals(results.to_polars()) and frame.columns == list(table.columns)
    assert frame.height == 4 and task([]).to_polars().schema == frame.schema
    assert task(COLUMN[:0]).to_pandas().shape == (0, frame.width)


def test_the_table_holds_what_the_results_hold():
    results = tp.sentiment(COLUMN)
    table = results.to_pandas()
    assert table.sentiment.iloc[2] == results[2].label == "negative"
    assert table.sentiment_score.iloc[2] == table.negative.iloc[2] == results[2].scores["negative"]
    assert table.iloc[1].isna()[["sentiment", "positive"]].all() and table.status.iloc[1] == "empty"
    sense = tp.disambiguate(COLUMN[2:3], [(0, 5)]).to_pandas().loc["b"]
    assert (sense.text, sense.synset) == ("ಹತ್ತಿ", "ಹತ್ತಿ.1")


def test_exploding_gives_a_row_for_each_part_under_its_texts_label():
    results = tp.aspects(COLUMN)
    expected = [(label, a.term) for label, own in zip(LABELS, results, strict=True) for a in own]
    assert len(expected) > 1 and list(results.to_pandas(explode=True).term.items()) == expected
    assert results.to_polars(explode=True)["row"].to_list()[:2] == [0, 0]
    assert tp.aspects(TEXTS[0]).to_pandas().term.tolist() == ["food", "delivery"]
    assert tp.tag(["good", "food"]).to_polars()["pos"].to_list() == ["ADJ", "NOUN"]
    with pytest.raises(tp.TatparyaError, match="nothing to explode"):
        tp.language(TEXTS).to_polars(explode=True)


@settings(max_examples=20)
@given(st.lists(st.none() | st.text("aಕ ,.\n😀", max_size=8), max_size=25))
def test_each_row_holds_its_own_parts(texts):
    results = tp.tokenize(texts)
    cells = results.to_polars()["tokenize"].to_list()
    assert cells == [[token._asdict() for token in own] for own in results]


@pytest.mark.parametrize("change", [list.reverse, list.pop, lambda own: own.append(own[0])])
def test_a_changed_list_is_not_put_under_the_wrong_labels(change):
    results = tp.sentiment(COLUMN)
    change(results)
    with pytest.raises(tp.TatparyaError, match="was changed"):
        results.to_pandas()


def test_results_go_wherever_a_list_goes_and_take_no_text_along():
    found = tp.language(["a secret of mine", "ಊಟ"])
    assert json.dumps(found) == '["en", "kn"]' and pl.Series(found).to_list() == ["en", "kn"]
    assert pd.DataFrame({"x": [1, 2]}).assign(y=found).y.tolist() == np.array(found).tolist()
    for value in (found, tp.duplicates(["a secret of mine"] * 2)):
        stored = pickle.dumps(value)
        assert b"secret" not in stored and pickle.loads(stored) == value == copy.deepcopy(value)


def test_analyze_gives_the_commands_columns_however_far_it_was_read():
    column = pd.Series([TEXTS[2], TEXTS[0], TEXTS[0]], index=[30, 10, 20])
    results = tp.analyze(column, "sentiment,duplicates")
    first, table = next(results), results.to_pandas()
    assert list(table.columns) == [
        "sentiment",
        "sentiment_score",
        "duplicate_of",
        "similar_to",
        "status",
    ]
    assert table.sentiment[30] == first.sentiment.label
    assert table.duplicate_of.dropna().to_dict() == {20: 10}
    assert results.to_polars()["duplicate_of"].to_list() == [None, None, 1]
    assert len(list(results)) == 2


def test_analyze_stays_a_lazy_iterator_and_drawing_it_loses_nothing():
    results = tp.analyze((f"row {number} is good" for number in count()), "language")
    assert iter(results) is results and next(results).text == "row 0 is good"
    assert "row 20 is good" in results._repr_html_() == results._repr_html_()
    assert [r.text for r in islice(results, 30)] == [f"row {n} is good" for n in range(1, 31)]
    results.close()


def test_a_stream_gives_the_rows_that_are_left():
    assert tp.analyze(iter(TEXTS), "language").to_polars().height == 4
    results = tp.analyze(iter(TEXTS), "language")
    results._repr_html_()
    next(results)
    assert results.to_polars()["language"].to_list() == ["und", "kn", "und"]


def test_duplicates_name_the_first_copy_by_its_label():
    column = pd.Series([TEXTS[0], TEXTS[2], TEXTS[0]], index=list("xyz"))
    assert tp.duplicates(column).to_pandas().duplicate_of.dropna().to_dict() == {"z": "x"}
    old = pd.Series(["something else entirely", TEXTS[2]], index=[7, 8])
    assert tp.duplicates(column, old).to_pandas().similar_to.dropna().to_dict() == {"y": 8}
    assert tp.duplicates(iter(column)).to_polars()["duplicate_of"].to_list() == [None, None, 0]


def test_pandas_is_needed_only_for_to_pandas(monkeypatch):
    script = """import sys, tatparya as tp
tp.language(["good"]).to_polars()
print({"pandas", "markupsafe"} & set(sys.modules))"""
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"set()"
    monkeypatch.setitem(sys.modules, "pandas", None)
    with pytest.raises(tp.TatparyaError, match="pip install pandas"):
        tp.language(["good"]).to_pandas()

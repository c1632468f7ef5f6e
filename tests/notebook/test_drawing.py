from html.parser import HTMLParser

import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tatparya as tp

HOSTILE = '😀 <script>alert(1)</script> ಹತ್ತಿ ಬಟ್ಟೆ ಚೆನ್ನಾಗಿಲ್ಲ <img src=x onerror="alert(1)"> {0} &amp;'
OUR_TAGS = {"div", "table", "thead", "tbody", "tr", "th", "td", "b", "small", "mark"}
pytestmark = pytest.mark.filterwarnings("ignore:English words need")


class Page(HTMLParser):
    """What a result shows. Reading fails on any markup but our own."""

    def __init__(self, result):
        super().__init__()
        self.text, self.marks, self.rows, self._last = "", [], 0, None
        self.feed(result._repr_html_().encode().decode())

    def handle_starttag(self, tag, attributes):
        assert tag in OUR_TAGS and {name for name, _ in attributes} <= {"style", "class"}
        self.rows += tag == "tr"
        self._last = tag

    def handle_data(self, data):
        self.text += data
        self.marks += [data] * (self._last == "mark")
        self._last = None


@pytest.mark.parametrize(
    "name", ["language", "transliterate", "tag", "sentiment", "sarcasm", "aspects", "keywords"]
)
def test_texts_and_labels_stay_text(name):
    column = pd.Series([HOSTILE, None], index=["<u>label</u>", "b"])
    page = Page(getattr(tp, name)(column))
    assert HOSTILE in page.text and "<u>label</u>" in page.text and "nan" not in page.text


def test_single_results_show_their_answer():
    assert "negative" in (page := Page(tp.sentiment("ಊಟ ಚೆನ್ನಾಗಿಲ್ಲ"))).text
    assert page.marks == ["ಚೆನ್ನಾಗಿಲ್ಲ"]
    assert "literal" in Page(tp.sarcasm("The shop opens at nine")).text
    assert "empty" in Page(tp.sentiment("")).text
    assert Page(tp.aspects("😀😀 the food was <b>great</b>")).marks == ["food"]
    assert "cotton" in Page(tp.senses(HOSTILE)).text
    assert "not in the inventory" in Page(tp.disambiguate("ಪಪಪ", (0, 3))).text
    assert "Nothing was found" in Page(tp.keywords("")).text


def test_analyses_and_copies_show_their_texts():
    tasks = "language,sentiment,sarcasm,keywords,tag,senses,duplicates"
    results = tp.analyze([HOSTILE] * 2, tasks, topics=["<i>cloth</i>", "<i>food</i>"])
    assert Page(results).text.count(HOSTILE) == 2 and HOSTILE in Page(next(results)).text
    copies = Page(tp.duplicates([HOSTILE, "other", HOSTILE]))
    assert copies.text.count(HOSTILE) == 2 and "exact" in copies.text
    assert "against 0" in Page(tp.duplicates([HOSTILE], [HOSTILE])).text
    assert "No copies" in Page(tp.duplicates(["a"])).text


def test_much_is_cut_short_and_says_so():
    results = tp.tokenize(["good " * 500] * 30)
    page = Page(results)
    assert page.rows == 21 and "first 20 of 30" in page.text and len(page.text) < 20_000
    assert "first 60 of 500" in Page(tp.tokenize("good " * 500)).text


def test_a_reordered_list_is_not_drawn_beside_the_wrong_texts():
    results = tp.sentiment(["good", "bad"])
    results.reverse()
    assert results._repr_html_() is None


@settings(max_examples=30)
@given(st.lists(st.sampled_from([*"<>&\"'{}a😀ಕ ", "<b>", "&lt;"]), min_size=1).map("".join))
def test_marking_keeps_every_character(text):
    assert Page(tp.tokenize(text)).text.startswith(text[:400])

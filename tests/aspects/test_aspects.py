import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tatparya as tp
from tatparya.pipeline.annotation import columns
from tatparya.pipeline.job import Job
from tatparya.tasks.aspects import Aspect

MIXED = {
    "ಊಟ ಚೆನ್ನಾಗಿತ್ತು ಆದರೆ ಸೇವೆ ತುಂಬಾ ನಿಧಾನ": ("ಊಟ", "ಸೇವೆ"),
    "खाना बहुत अच्छा था लेकिन सर्विस धीमी थी": ("खाना", "सर्विस"),
    "The food was lovely but the service was slow.": ("food", "service"),
    "khana mast tha lekin service bahut slow thi": ("khana", "service"),
    "oota chennagittu aadre service tumba slow": ("oota", "service"),
    "ūṭa cennāgittu ādare sēve tuṁbā nidhāna": ("ūṭa", "sēve"),
    "The doctor was kind, but the billing was a nightmare": ("doctor", "billing"),
}
WORDS = [
    "food",
    "ಊಟ",
    "ಚೆನ್ನಾಗಿಲ್ಲ",
    "सेवा",
    "great",
    "battery life",
    "but",
    ",",
    ".",
    "\n",
    "😍",
    "\u200c",
]
TEXTS = st.lists(st.sampled_from(WORDS) | st.text(max_size=3), max_size=12).map(" ".join)


def verdicts(aspects):
    return [(aspect.term, aspect.polarity) for aspect in aspects]


@pytest.mark.parametrize("text", MIXED)
def test_each_term_gets_its_own_polarity(text):
    praised, blamed = MIXED[text]
    assert verdicts(tp.aspects(text)) == [(praised, "positive"), (blamed, "negative")]


def test_negation_turns_the_polarity():
    texts = ["The screen is not good", "ಕ್ಯಾಮೆರಾ ಚೆನ್ನಾಗಿಲ್ಲ", "कैमरा अच्छा नहीं है", "camera super alla"]
    assert [[a.polarity for a in found] for found in tp.aspects(texts)] == [["negative"]] * 4


@settings(max_examples=12)
@given(st.lists(TEXTS, min_size=2, max_size=3))
def test_terms_are_ordered_slices_whatever_the_batch(texts):
    for text, found in zip(texts, tp.aspects(texts), strict=True):
        assert [a[:4] for a in found] == [a[:4] for a in tp.aspects(text)]
        ends = [0, *(aspect.end for aspect in found)]
        for aspect, before in zip(found, ends, strict=False):
            assert before <= aspect.start < aspect.end
            assert text[aspect.start : aspect.end] == aspect.term == aspect.term.strip()
        assert [a[:4] for a in tp.aspects(text, found)] == [a[:4] for a in found]


def test_given_spans_are_kept_in_their_order():
    text = "The food was lovely but the service was slow."
    found = tp.aspects(text, spans=[(28, 35), (4, 7)])
    assert verdicts(found) == [("service", "negative"), ("foo", "positive")]
    assert tp.aspects([text, text], spans=[[], [(28, 35)]]) == [[], found[:1]]


@pytest.mark.parametrize("spans", [[(0, 99)], [(3, 3)], [(-1, 2)], [(4, 5)], (0, 4), ["ab"], 3])
def test_bad_spans_are_refused(spans):
    with pytest.raises(tp.TatparyaError, match="span"):
        tp.aspects("good food", spans)


def test_unreadable_texts_have_no_aspects():
    punjabi = "ਖਾਣਾ ਬਹੁਤ ਵਧੀਆ ਸੀ pizza"
    assert tp.aspects(["", None, "???? ??? ????", punjabi]) == [[]] * 4
    assert verdicts(tp.aspects(punjabi, [(0, 4)])) == [("ਖਾਣਾ", None)]


def test_a_long_text_is_read_to_its_end():
    text = "The food was lovely. " * 200 + "The service was slow."
    found = tp.aspects(text)
    assert len(found) == 201 and verdicts(found)[-1] == ("service", "negative")


def test_cells_and_the_command(cli):
    text = "The food was lovely but the service was slow."
    line = "food: positive; service: negative"
    job = Job("aspects", ())
    assert columns(job, job.findings([text, "hello"]).rows)["aspects"].to_list() == [line, None]
    assert cli("aspects", text) == (0, f"{line}\n", "")
    first = json.loads(cli("aspects", text, "--json")[1])[0]
    assert (first["term"], first["start"], first["end"]) == ("food", 4, 8)


def groups(*terms):
    return tp.group_aspects([[Aspect(term, 0, 1, "positive")] for term in terms])


@pytest.mark.parametrize(
    ("name", "terms"),
    [
        ("food", ["Food", "ಊಟದಲ್ಲಿ", "खाने", "khaana", "ootakke", "meals"]),
        ("price", ["ಬೆಲೆಗಳು", "कीमतें", "prices", "keemat", "belege"]),
        ("road", ["ರಸ್ತೆಗಳಲ್ಲಿ", "सड़कों", "roads", "rastegalu"]),
        ("pillow", ["pillow", "pillows"]),
        ("window", ["window", "ಕಿಟಕಿ", "खिड़की"]),
    ],
)
def test_one_aspect_in_all_its_forms(name, terms):
    [group] = groups(*terms)
    assert (group.name, group.rows["positive"]) == (name, list(range(len(terms))))


def test_different_aspects_stay_apart():
    terms = ["tea", "ಕಾಫಿ", "lunch", "dinner", "door", "ಕಿಟಕಿ", "price", "rice", "service", "server"]
    assert len(groups(*terms)) == len(terms)


def test_a_row_counts_once_for_each_polarity():
    row = [Aspect("food", 0, 4, p) for p in ("positive", "positive", "negative")]
    [group] = tp.group_aspects([[], row])
    assert group.rows == {"positive": [1], "negative": [1], "neutral": []}
    assert tp.group_aspects([[], []]) == []


@pytest.mark.full
@pytest.mark.parametrize(
    ("name", "floors"),
    [
        ("semeval14-restaurants", (79, 73)),
        ("mams", (78, 69)),
        ("semeval14-kn", (71, 43)),
    ],
)
def test_quality(data, name, floors):
    from tatparya.tasks.aspects.examples import measure
    from training.aspect_sets import held_out

    polarity, terms = measure(held_out(data, name, "test"))
    assert polarity >= floors[0] and terms >= floors[1]


@pytest.mark.full
def test_accurate_with_the_real_encoder():
    for found, (praised, blamed) in zip(
        tp.aspects(list(MIXED), accurate=True), MIXED.values(), strict=True
    ):
        assert verdicts(found) == [(praised, "positive"), (blamed, "negative")]


@pytest.mark.parametrize("texts", [[], ["", " "], ["", *MIXED, "ok", "😀", *MIXED, ""]])
def test_the_column_holds_what_the_function_gives(texts):
    from tatparya.tasks import aspects
    from tatparya.text.tokens import Batch

    column = aspects.columns(Batch(texts), False)["aspects"]
    found = [[tuple(aspect.values()) for aspect in row] for row in column.to_list()]
    assert found == [[aspect[:4] for aspect in row] for row in tp.aspects(texts)]
    assert [field.name for field in column.dtype.inner.fields] == list(aspects.Aspect._fields[:4])


@pytest.mark.full
def test_accurate_results_do_not_depend_on_how_much_is_encoded_at_once(monkeypatch):
    texts = [*MIXED, "", "khana accha tha", ". ".join(list(MIXED)[:1] * 30)]
    whole = tp.aspects(texts, accurate=True)
    monkeypatch.setattr("tatparya.models.teacher._WORDS_AT_ONCE", 20)
    parts = tp.aspects(texts, accurate=True)
    assert any(whole) and [[a[:4] for a in row] for row in parts] == [
        [a[:4] for a in row] for row in whole
    ]

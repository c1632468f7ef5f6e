import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.report.masking import PRIVATE, masked_phrase
from tatparya.report.quotes import quote
from tatparya.tasks.duplicates.copies import CopyRule

NAMED = {
    "My name is Lakshmi Narayan and I live in Tumakuru": ("Lakshmi Narayan", "Tumakuru"),
    "श्री मोहन लाल वर्मा की पेंशन अलवर में रुकी हुई है": ("मोहन लाल वर्मा", "अलवर"),
    "ಶ್ರೀ ರಮೇಶ್ ಗೌಡ ಅವರು ಮಂಡ್ಯದಲ್ಲಿ ಅರ್ಜಿ ಕೊಟ್ಟರು": ("ರಮೇಶ್ ಗೌಡ", "ಮಂಡ್ಯದಲ್ಲಿ"),
    "driver suresh yadav ne lucknow me beech raste utar diya": ("suresh yadav", "lucknow"),
}
WORDS = ["Asha", "Rao", "Mr.", "in", "Delhi", "दिल्ली", "ಮೈಸೂರು", "<b>", "&amp;", ",", "\n"]


def shown(text):
    return "".join(part.text for part in quote("", text).parts)


@pytest.mark.parametrize("text", NAMED)
def test_a_person_and_a_place_are_found_and_only_the_person_is_masked(text):
    person, place = NAMED[text]
    assert [(n.text, n.kind) for n in tp.names(text)] == [(person, "person"), (place, "place")]
    assert shown(text) == text.replace(person, "[name]")
    assert [masked_phrase(phrase, [text]) for phrase in (person, place)] == [PRIVATE, place]


def test_a_name_is_masked_at_each_place_and_an_address_stays_one_mask():
    text = "My name is Lakshmi Narayan. write to lakshmi.n@example.com, regards lakshmi"
    assert shown(text) == "My name is [name]. write to [e-mail], regards [name]"


def test_text_that_cannot_be_read_has_no_names():
    assert tp.names(["", None, "ਰਮੇਸ਼ ਜਲੰਧਰ ਵਿੱਚ ਰਹਿੰਦਾ Ramesh"]) == [[]] * 3


def test_one_letter_in_a_name_makes_another_letter_but_a_slip_elsewhere_does_not():
    letter = "महोदय, मैं श्रीमती सुनीता देवी हूँ और मेरी पेंशन तीन महीनों से नहीं आई, कृपया जांच कराएं"
    others = [letter.replace("सुनीता", "सुनिता"), letter.replace("महीनों", "महिनों")]
    assert [bool(CopyRule([0, 1], [other, letter]).link(0, 1)) for other in others] == [False, True]


@given(st.lists(st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join), max_size=3))
def test_names_are_ordered_slices_whatever_the_batch(texts):
    for text, found in zip(texts, tp.names(texts), strict=True):
        assert found == tp.names(text)
        bounds = [at for name in found for at in (name.start, name.end)]
        assert bounds == sorted(bounds)
        assert all(text[n.start : n.end].startswith(n.text[0]) for n in found)


def test_command(cli):
    text = next(iter(NAMED))
    assert cli("names", text)[1] == "Lakshmi Narayan: person; Tumakuru: place\n"
    assert json.loads(cli("names", text, "--json")[1])[0] == tp.names(text)[0].to_dict()


@pytest.mark.full
def test_quality(data):
    from benchmarks import names

    rows = data.rows("entities/hiner-hi", "test")
    assert names.f1(names.gold(rows), names.found(rows)) >= 75

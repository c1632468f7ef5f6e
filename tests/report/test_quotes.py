import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from tatparya.report.masking import masked, masked_name, masked_phrase
from tatparya.report.quotes import LENGTH, differences, quote
from tatparya.report.shares import Share

NUMBERS = [
    "9845012345", "98450 12345", "+91-98450-12345", "+91 (80) 2345 6789", "080-23456789",
    "2345-6789", "98450 - 12345", "984 501 2345", "9 8 4 5 0 1 2 3 4 5", "98.45.01.23.45",
    "98450\xa012345", "98450–12345", "९८४५० १२३४५", "೯೮೪೫೦೧೨೩೪೫", "1800 425 1234",
    "nine eight four five zero double one three four five",
]  # fmt: skip
ADDRESSES = [
    "ravi.k+shop@example.co.in", "ravi@okaxis", "ravi @ gmail.com", "ravi at gmail dot com",
    "ravi[at]example[dot]com", "RAVI＠EXAMPLE.COM", "रवि@डाक.भारत",
]  # fmt: skip
MASKS = (
    dict.fromkeys(NUMBERS, "[number]")
    | dict.fromkeys(ADDRESSES, "[e-mail]")
    | dict.fromkeys(["@ravi_k", "@ ravi", "@ರವಿ", "@ravi.k"], "@…")
    | dict.fromkeys(["instagram.com/ravi", "https://wa.me/919845012345"], "[link]")
)


def shown(found):
    return "".join(part.text for part in found.parts)


def test_private_details_as_people_write_them():
    for detail, mask in MASKS.items():
        assert masked(f"Contact: {detail} today") == f"Contact: {mask} today"


@pytest.mark.parametrize(
    "text", ["Rs 1,25,000 on 12/11/2026 10:30", "2026-11-12, 2019-2020", "2 @ 50", "met at home"]
)
def test_prices_and_dates_stay(text):
    assert masked(text) == text


def test_a_name_keeps_its_codes_but_not_a_phone():
    assert masked_name("SKU 8901030865278") == "SKU 8901030865278"
    assert masked_name("call_9845012345.txt") == "call_[number].txt"


def test_a_phrase_that_is_part_of_a_detail_is_hidden():
    assert masked_phrase("ravi", ["write to Ravi at gmail dot com"]) == "[private]"
    assert masked_phrase("dosa", ["@dosa is good", "the dosa is good"]) == "dosa"


@given(st.sampled_from([*MASKS]), st.integers(0, 200), st.integers(0, 200), st.floats(0, 1))
def test_no_cut_or_mark_shows_part_of_a_detail(detail, before, after, where):
    text = "ß, " * before + detail + " ß," * after
    at = int(where * (len(text) - 1))
    left = shown(quote("", text, [(at, at + 1)])).replace(MASKS[detail], "")
    assert set(left) <= set("ß, …")


@given(st.integers(0, 7), st.integers(0, 300))
def test_a_cut_never_splits_a_conjunct(lead, syllable):
    text = "x" * lead + "ಸ್ತ್ರೀ" * 400
    at = lead + 6 * syllable
    found = shown(quote("", text, [(at, at + 6)]))
    assert len(found) < LENGTH + 20 and set(found.replace("ಸ್ತ್ರೀ", "")) <= set("x …")


def test_differences_are_found_deep_in_a_text_but_not_in_a_translation():
    opening = " ".join(f"word{n}" for n in range(2000))
    a, b = f"{opening} the bus came late", f"{opening} the train came late"
    marked = [
        text[x:y] for text, spans in zip((a, b), differences(a, b), strict=True) for x, y in spans
    ]
    assert marked == ["bus", "train"]
    a, b = f"{opening} (new) {opening}", f"{opening} {opening}"
    left, right = (quote("", *each).parts for each in zip((a, b), differences(a, b), strict=True))
    assert [part.text for part in left + right if part.marked] == ["(new)"]
    assert "word1999 word0" in right[1].text
    assert differences("the bus came late", "ಬಸ್ ತಡವಾಗಿ ಬಂತು") == ([], [])


@given(st.integers(0, 500), st.integers(1, 500))
def test_the_interval_is_wilsons(part, more):
    expected = binomtest(part, part + more).proportion_ci(method="wilson")
    assert Share(part, part + more).interval == pytest.approx(tuple(expected), abs=1e-9)

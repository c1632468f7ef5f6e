import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binomtest

from tatparya.report.quotes import LENGTH, differences, quote
from tatparya.report.tallies import Share


def shown(found):
    return "".join(part.text for part in found.parts)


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

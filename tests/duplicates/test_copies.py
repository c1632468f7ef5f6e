"""The rule that tells a spare copy from a text that is only similar."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tatparya as tp
from tatparya.tasks.duplicates.copies import CopyRule

EN = "The parcel reached our office in Mysuru after 12 days and the box was badly damaged"
HI = "हमारे मोहल्ले में पिछले तीन दिन से पानी की सप्लाई बंद है और रमेश जी परेशान हैं"
ROMAN = "hamare mohalle me pichle teen din se paani ki supply band hai aur ramesh ji pareshan hain"
KN = "ನಮ್ಮ ಊರಿನ ಸರ್ಕಾರಿ ಆಸ್ಪತ್ರೆಯಲ್ಲಿ ರೋಗಿಗಳಿಗೆ ಕೊಡುವ ಊಟ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ"
KN_ROMAN = "namma oorina sarkari aaspatreyalli rogigalige koduva oota tumba chennagide"
CITED = (
    "Fast joins over sorted streams. Asha Rao, John K. Miller. Journal of Data Engineering. 1999"
)
LETTER = (
    "Respected officer, my name is Kamal and I live near the old temple in Hosahalli. My pension "
    "has not reached my account since January, although I have visited the taluk office several "
    "times and submitted every paper that the clerk asked for. My family depends on this money "
    "for food and medicine. Kindly order an enquiry and release the arrears without further delay."
)


def is_copy(copy, kept):
    return bool(CopyRule([0, 1], [copy, kept]).link(0, 1))


@pytest.mark.parametrize(
    ("kept", "copy"),
    [
        (EN, f"  “{EN.upper()}”!!\n"),
        (EN, EN.replace(" and", ",\nand").replace("12 days", "12days")),
        (EN, f"RT @asha: {EN}"),
        (EN, f"Fwd: FW: {EN}"),
        (EN, f"*Forwarded many times*\n> {EN}"),
        (f"@shop {EN} 😡 #late https://t.co/x", EN),
        (EN, EN.replace("damaged", "damagd").replace("parcel", "pracel")),
        (EN, EN.replace("office", "ofice").replace("badly", "baaaadly")),
        (f"{EN}, it cost ₹1,20,000 and isn’t mine", f"{EN}, it cost ₹ १२०००० and isnt mine"),
        (HI, HI.replace("बंद", "बन्द").replace("मोहल्ले में", "मोहल्लेमें")),
        (KN, KN.replace("ರೋಗಿ", "ರೊಗಿ")),
        (EN, f"Begin forwarded message:\n{EN}\n*Forwarded as received*"),
        (EN, EN.replace("damaged", "damsged")),
        (f"{EN} at 10 Mbps", f"{EN} at 10 mbps".lower()),
        (f"{HI} यह गाँव कृपया अनुमति", f"{ROMAN} ye gaon kripya anumati"),
        (HI, ROMAN),
        (KN, KN_ROMAN),
        (f"{LETTER} {EN}. Please send another one soon.", EN),
        (CITED, "Fast Joins over Sorted Streams. J. Miller, A. Rao. J Data Eng. 1999"),
    ],
    ids=range(19),
)
def test_what_a_copy_may_differ_in(kept, copy):
    assert is_copy(copy, kept)
    found = tp.duplicates([kept, "something else", copy])
    assert found.copy_of == {2: 0}
    assert [(pair.a, pair.b, pair.is_copy) for pair in found.pairs] == [(0, 2, True)]


@pytest.mark.parametrize(
    ("frame", "one", "other"),
    [
        (EN + " {}", "https://t.co/aBc", "https://t.co/abc"),
        (EN + " {}", "👍", "👎"),
        (EN + " {}", ":)", ":("),
        (EN + ", ref {} here", "ABKKKP", "ABKKP"),
        (EN + " by {} percent", "1.5", "15"),
        (EN + " by {} percent", "1,5", "15"),
        (EN + " by {} percent", ".5", "5"),
        (EN + " by {} percent", "-5", "5"),
        (EN + " by {} percent", "1 2", "12"),
        (EN + " by {} percent", "> 5", "5"),
        (EN + " by {} metres", "10²", "102"),
        (EN + ", we need {} blood", "O-", "O"),
        (EN + ", we need {} blood", "O -ve", "O +ve"),
        (EN + " with the {} book", "C#", "C"),
        (EN + " with the {} form", "complaint", "compliant"),
        (EN + " with the {} salt", "nitrate", "nitrite"),
        (EN + ", says {} today", "ramesh", "rajesh"),
        (EN + ", says {} today", "Baker", "Bakr"),
        (EN + ", says {} today", "kamala", "kamla"),
        (EN + ", says {} today", "S. Uma", "Suma"),
        (EN + ", says {} today", "Ram Anand", "Raman And"),
        (EN + " and he is {}", "not able", "notable"),
        (EN + " at {} here", "5 MW", "5 mW"),
        (EN + ", code {} here", "aXbQ7", "AxBq7"),
        (EN + ", balance {} here", "-₹500", "₹500"),
        (EN + " in wards {} here", "1-5", "1, 5"),
        (EN + " with grade {} here", "A*", "A"),
        (EN + ", pay {} today", "ram.k@okaxis", "ramk@okaxis"),
        (HI + " {}", "पिता", "पीता"),
        (HI + " {}", "कार्ड", "कॉर्ड"),
        (KN + " {}", "ಬಂದಿದೆ", "ಬಂದಿದೇ"),
        (KN + " {}", "ಬೆಳೆಗಳಿಗೆ", "ಬೇಳೆಗಳಿಗೆ"),
        (HI + " {}", "दिन", "दीन"),
        (HI + " {}", "कमल", "कमला"),
        ("{} " + EN, "", "It is not true that"),
        (EN + ". {}", "", "Retracted."),
        (EN + ". {}", "", "This message is false, say the police."),
        (CITED.replace("Asha", "{}"), "K.", "S."),
        (CITED.replace("streams", "streams {}"), "A", "B"),
        (CITED.replace("Journal of", "{}"), "Journal of", "Workshop on"),
    ],
    ids=range(40),
)
def test_neither_text_accounts_for_the_other(frame, one, other):
    a, b = frame.format(one), frame.format(other)
    assert not is_copy(a, b) and not is_copy(b, a)
    assert tp.duplicates([a, b]).copy_of == {}


@pytest.mark.parametrize(
    ("native", "roman"), [("बेटी", "beta"), ("कमल", "kamala"), ("रामपुर", "raipur"), ("मई", "march")]
)
def test_another_word_in_another_script_is_no_copy(native, roman):
    assert is_copy(f"{HI} रमेश", f"{ROMAN} ramesh")
    assert not is_copy(f"{HI} {native}", f"{ROMAN} {roman}")


def test_a_similar_pair_names_the_words_that_differ():
    found = tp.duplicates([LETTER, LETTER.replace("medicine", "medicines"), LETTER.upper()])
    assert (found.groups, found.copy_of) == ([[0, 1, 2]], {2: 0})
    assert [(pair.b, pair.is_copy, pair.differences) for pair in found.pairs] == [
        (1, False, (("medicine",), ("medicines",))),
        (2, True, ((), ())),
    ]
    table = found.to_polars().select("duplicate_of", "similar_to")
    assert table.rows() == [(None, None), (None, 0), (0, None)]


@pytest.mark.parametrize(
    ("text", "times", "copies"),
    [
        ("Streetlight is not working", 14, 0),
        ("5 star", 2, 0),
        ("The street light is not working here", 2, 0),
        ("Garbage is not collected in our lane for many days", 14, 0),
        ("The lamp on pole 231 is not working", 14, 13),
        (EN, 14, 13),
    ],
)
def test_a_stock_phrase_is_no_copy(text, times, copies):
    found = tp.duplicates([text] * times)
    assert (len(found.groups[0]), len(found.copy_of), found.stock) == (times, copies, [not copies])


def test_the_words_that_differ_are_those_at_the_place_of_the_change():
    [pair] = tp.duplicates([f"{EN} at gate A by a porter", f"{EN} at gate by a porter"]).pairs
    assert pair.differences == (("A",), ())


def test_copies_are_found_in_a_crowd_of_form_letters():
    goods = "rice wheat sugar soap paper cloth fuel fodder seed milk salt tea rent books shoes"
    goods = goods.split()
    letters = [LETTER.replace("food", a).replace("medicine", b) for a in goods for b in goods[:5]]
    copies = [letters[40].replace(",", " -"), letters[41].replace("submitted", "submited")]
    assert tp.duplicates(letters + copies).copy_of == {75: 40, 76: 41}


@pytest.mark.parametrize("original", [0, 1])
def test_of_old_letters_that_score_alike_the_original_is_found(original):
    old = [LETTER.replace("Kamal", name) for name in ("Geeta", "Gita")]
    assert tp.duplicates([f"Fwd: {old[original]}"], against=old).copy_of == {0: 1 + original}


OTHERS = "kamala raipur june tension pensions father mother rice price गाँव खाना कमला ನೀರು ಶಾಲೆ ghar"


@settings(max_examples=150)
@given(
    st.sampled_from([LETTER, EN, HI, KN, ROMAN]),
    st.integers(0, 99),
    st.sampled_from(OTHERS.split()),
)
def test_a_change_of_any_one_word_makes_no_copy(text, place, new):
    words = text.split()
    words[place % len(words)] = new
    assert tp.duplicates([text, " ".join(words), text]).copy_of == {2: 0}

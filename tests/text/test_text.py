import unicodedata
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tatparya as tp
from tatparya.lang import FORMS, word_list
from tatparya.text.normalize import fold_words
from tatparya.text.stems import stems
from tatparya.text.tokens import Batch

INDIC = st.characters(min_codepoint=0x900, max_codepoint=0x97F) | st.characters(
    min_codepoint=0xC80, max_codepoint=0xCFF
)
AWKWARD = st.text(
    INDIC | st.sampled_from("aB0o .:|!?\"'\n\u200d\u200c\ufeff\u00a0👍🏽@#"), max_size=30
)


def pieces(spans):
    return [span.text for span in spans]


def test_shared_cases(cases):
    checks = {
        "tokens": lambda text, want: pieces(tp.tokenize(text)) == want,
        "sentences": lambda text, want: pieces(tp.sentences(text)) == want,
        "same_as": lambda text, other: tp.normalize(text) == tp.normalize(other),
        "differs_from": lambda text, other: tp.normalize(text) != tp.normalize(other),
    }
    results = {
        case["id"]: check(case["text"], case[field])
        for case in cases("text")
        for field, check in checks.items()
        if field in case
    }
    assert len(results) == 50
    assert [name for name, passed in results.items() if not passed] == []


@pytest.mark.parametrize(
    "tokens",
    [
        "don't mail a.b+c@mail.example.in ! see www.example.org/x?y=1 , example.com/a bit.ly/x1 .",
        "२,५०० रुपये 12-03-2024 को 9:05 पर 2008ರಿಂದ ₹ 99.50",
        "दु:ख है , स्थान : दिल्ली ...",
        "@ravi_k ❤️ 🏳️‍🌈 :) ?!",
    ],
)
def test_tokens(tokens):
    assert pieces(tp.tokenize(tokens)) == tokens.split()


@pytest.mark.parametrize(
    "parts",
    [
        ["Dr. A. P. J. Kalam met U.S. officials at 5 p.m.", "They paid Rs. 50.", "So did I."],
        ["के. के. शर्मा आए॥", "बस नहीं आई.", "फिर उ.प्र. में हमने चाय पी.", "ये ले.", "ठीक है |", "चलो"],
        ["ಬೆಲೆ ರೂ. 500.", "ಕ್ರಿ.ಶ. 1336ರಲ್ಲಿ ಬಿ.ಎಸ್. ರಾವ್ ಬಂದರು!!", "ಸರಿ"],
        ["Loved it! 😍😍", "1. Buy milk, eggs etc. and go.", '"Why?" he asked.', "wait... what"],
    ],
)
def test_sentences(parts):
    assert pieces(tp.sentences(" ".join(parts))) == parts


def test_a_line_break_ends_a_sentence_unless_the_line_is_wrapped():
    wrapped = "The committee met on Monday and agreed to build the\nMysuru road\n\nGood\r\nphone"
    assert [s.text[-6:] for s in tp.sentences(wrapped)] == ["u road", "Good", "phone"]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("काेई", "कोई"),
        ("एेसा", "ऐसा"),
        ("डाॅक्टर", "डॉक्टर"),
        ("भ्ााषा गण्ोश", "भाषा गणेश"),
        ("ಒೌಷಧ", "ಔಷಧ"),
        ("ಒ0ದು", "ಒಂದು"),
        ("अत: पुन: प्रात:काल", "अतः पुनः प्रातःकाल"),
        ("ದು:ಖ", "ದುಃಖ"),
        ("जि़ंदगी", "ज़िंदगी"),
        ("नाम:राम ರೂ0.5 👨‍👩‍👧", "नाम:राम ರೂ0.5 👨‍👩‍👧"),
    ],
)
def test_normalising(typed, meant):
    assert tp.normalize(typed) == meant


@pytest.mark.parametrize(
    "forms",
    [
        "ಮನೆ ಮನೆಗೆ ಮನೆಯಲ್ಲಿ ಮನೆಗಳನ್ನು ಮನೆಯ ಮನೆಯಿಂದ ಮನೆಯೂ",
        "ಊಟ ಊಟದ ಊಟವನ್ನು ಊಟಕ್ಕೆ ಊಟದಲ್ಲಿ ಊಟವೂ",
        "ರೈಲು ರೈಲಿನಲ್ಲಿ ರೈಲಿಗೆ ರೈಲುಗಳು",
        "ಶಿಕ್ಷಕ ಶಿಕ್ಷಕರು ಶಿಕ್ಷಕರಿಗೆ ಶಿಕ್ಷಕರನ್ನು",
        "ಮಾಡು ಮಾಡಿದರು ಮಾಡುತ್ತಾರೆ ಮಾಡಬೇಕು ಮಾಡುವ",
        "लड़का लड़के लड़कों",
        "delay delayed delays",
    ],
)
def test_inflections_share_a_stem(forms):
    assert len(set(stems(forms.split()))) == 1


def test_unlike_words_keep_unlike_stems():
    words = ["ನಗರ", "ನಗು", "ಮನೆ", "ಮರ", "ಹಾಲು", "ಹಾಡು", "ನೀರು", "ಈ"]
    assert len(set(stems(words))) == len(words)


@pytest.mark.parametrize("form", FORMS)
def test_stop_words_are_stored_as_keys(form):
    words = sorted(word_list("stop", form))
    assert fold_words(words) == words


@given(AWKWARD | st.text(max_size=30))
@settings(max_examples=300)
def test_spans_index_the_text_and_sentences_hold_every_token(text):
    tokens, sentences = tp.tokenize(text), tp.sentences(text)
    for spans in (tokens, sentences):
        assert all(span.text and text[span.start : span.end] == span.text for span in spans)
        assert all(a.end <= b.start for a, b in pairwise(spans))
    assert all(any(s.start <= t.start and t.end <= s.end for s in sentences) for t in tokens)
    assert sum(c.isalpha() for t in tokens for c in t.text) == sum(c.isalpha() for c in text)


@given(AWKWARD | st.text(max_size=30))
@settings(max_examples=500)
def test_normalising_is_stable_and_blind_to_unicode_form(text):
    once = tp.normalize(text)
    assert tp.normalize(once) == once
    assert tp.normalize(unicodedata.normalize("NFD", text)) == once


@given(st.text(INDIC, min_size=1, max_size=4))
@settings(max_examples=500)
def test_the_shortcut_for_plain_words_agrees_with_normalising(word):
    assert fold_words([word])[0] == tp.normalize(word)


@given(st.lists(AWKWARD, max_size=5))
def test_a_batch_equals_its_texts_one_by_one(texts):
    assert list(Batch(texts).row_keys()) == [next(Batch([t]).row_keys()) for t in texts]


def test_missing_and_broken_values_are_read():
    assert tp.tokenize([None, float("nan"), 12]) == [[], [], [("12", 0, 2)]]
    assert tp.tokenize("a \ud800 b")[2] == ("b", 4, 5)
    with pytest.raises(tp.TatparyaError, match="bytes"):
        tp.tokenize(b"text")


@pytest.mark.parametrize("name", ["Dr. Rao", "Mr. K. Rao", "the Rs. 500 waiter"])
def test_a_full_stop_inside_a_sentence_ends_no_clause(name):
    text = f"I did not find {name} helpful"
    assert pieces(tp.sentences(text)) == [text]
    assert tp.sentiment(text).label == tp.sentiment(text.replace(".", "")).label


def test_no_ends_a_sentence_unless_a_number_follows():
    parts = ["he said no.", "bus no. 5 came"]
    assert pieces(tp.sentences(" ".join(parts))) == parts

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp


def test_text_cases(cases):
    rows = [case for case in cases("text") if "language" in case]
    assert tp.language([row["text"] for row in rows]) == [row["language"] for row in rows]


def test_comments(cases):
    rows = cases("comments")
    found = tp.language([row["text"] for row in rows])
    assert sum(
        form == row["language"] for form, row in zip(found, rows, strict=True)
    ) >= 0.95 * len(rows)


@pytest.mark.parametrize(
    ("text", "form"),
    [
        ("Samsung Galaxy ಚೆನ್ನಾಗಿದೆ", "kn"),
        ("super song", "en"),
        ("battery backup बहुत अच्छा है", "hi"),
        ("आज आमच्या गावात खूप पाऊस पडला आहे", "mr"),
        ("आज हाम्रो गाउँमा धेरै पानी परेको छ", "und"),
        ("আজি আমাৰ গাঁৱত বহুত বৰষুণ দিছে", "und"),
        ("Het pakket is nog steeds niet aangekomen", "und"),
        ("useful", "en"),
        ("thank u", "en"),
        ("Thanks to Subramanian and Lakshmi at the Madurai branch", "en"),
        ("कलम", "hi"),
        ("Это очень хороший телефон", "und"),
        ("这个手机很好", "und"),
        ("Je ne comprends pas pourquoi le colis est en retard", "und"),
        ("@someone https://example.com", "und"),
        ("", "und"),
    ],
)
def test_scripts_and_other_languages(text, form):
    assert tp.language(text) == form


@given(
    st.lists(
        st.sampled_from(["", "good", "ठीक है", "ಸರಿ", "kya hua", "?"]) | st.text(max_size=12),
        max_size=6,
    )
)
def test_a_text_does_not_depend_on_its_neighbours(texts):
    assert tp.language(texts) == [tp.language(text) for text in texts]


@pytest.mark.full
def test_unseen_sentences(data):
    from training.language_sets import held_out

    lower = {"real comments": 0.55, "Dakshina": 0.88, "Assamese": 0.85, "training lacks": 0.9}
    for name, (form, texts) in held_out(data, "test").items():
        least = 0.95 if "Latn" in form else 0.97
        if form != "kn-Latn":
            least = next((share for part, share in lower.items() if part in name), least)
        assert tp.language(texts).count(form) >= least * len(texts), name

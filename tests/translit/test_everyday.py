import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

import tatparya as tp
from training.translit.align import align

COMMENTS = [
    ("mujhe ye movie bahut acchi lagi", "hi", "मुझे ये movie बहुत अच्छी लगी"),
    ("sarkar ne yojana shuru ki", "hi", "सरकार ने योजना शुरू की"),
    ("nanna hesaru Ravi", "kn", "ನನ್ನ ಹೆಸರು ರವಿ"),
    ("delivery thumbaaaa chennagittu, 10/10 #mast", "kn", "delivery ತುಂಬಾ ಚೆನ್ನಾಗಿತ್ತು, 10/10 #mast"),
    ("yahan dekho: www.ghar.com a@ghar.in 😀", "hi", "यहाँ देखो: www.ghar.com a@ghar.in 😀"),
    ("The parcel came late", "kn", "The parcel came late"),
    ("vishwavidyalayagalalli", "kn", "ವಿಶ್ವವಿದ್ಯಾಲಯಗಳಲ್ಲಿ"),
]


@pytest.mark.parametrize(("text", "to", "expected"), COMMENTS)
def test_only_romanised_words_are_converted(text, to, expected):
    assert tp.transliterate(text, to=to) == expected


def test_an_english_word_is_converted_when_alone_or_asked_for():
    assert tp.transliterate("doctor", "hi") == "डॉक्टर"
    assert tp.transliterate("the doctor", "hi", source="roman").endswith(" डॉक्टर")


def test_many_texts_give_what_each_gives():
    texts = [text for text, _, _ in COMMENTS] + ["", None, "ḍisk illa", "k" * 500 + "a"]
    assert tp.transliterate(texts, "kn") == [tp.transliterate(text, "kn") for text in texts]
    assert tp.transliterate("ka" * 21, "kn") == "ka" * 21


@settings(max_examples=20)
@given(st.lists(st.text("abcdefghijklmnopqrstuvwxyz", min_size=1, max_size=20), min_size=10))
def test_any_letters_give_well_formed_syllables(words):
    for to, script in [("hi", "Deva"), ("kn", "Knda")]:
        for found in tp.transliterate(words, to):
            assert regex.fullmatch(rf"(?:(?=\p{{{script}}})\p{{Lo}}\p{{M}}{{0,3}})+", found)
            assert tp.normalize(found) == found


@given(st.text(), st.sampled_from(["kn", "hi", "roman", "iso"]))
def test_lines_are_kept_in_any_text(text, to):
    assert tp.transliterate(f"{text}\nend 12", to).count("\n") == text.count("\n") + 1


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"to": "pa"}, "'pa'"), ({"source": "x"}, "'x'"), ({"to": "iso", "source": "iso"}, "target")],
)
def test_mistakes_are_named(options, cause):
    with pytest.raises(tp.TatparyaError, match=cause):
        tp.transliterate("kamal", **options)


def test_command(cli):
    assert cli("transliterate", "कमल", "--to", "roman") == (0, "kamal\n", "")
    assert cli("transliterate", "mane", "--json")[1] == '"ಮನೆ"\n'
    assert cli("transliterate", "mane", "--to", "pa")[0] == 1


def test_alignment_finds_each_letter_its_sounds():
    pairs = [("kama", "KAMA"), ("maka", "MAKA"), ("ma", "MA"), ("xa", "KSA"), ("maxa", "MAKSA")]
    assert align([*pairs, ("a", "KAMAKA")])[-2:] == [["M", "A", "KS", "A"], None]


@pytest.mark.full
@pytest.mark.parametrize(("language", "least"), [("kn", 72), ("hi", 55)])
def test_top_one(data, language, least):
    rows = data.rows(f"translit/dakshina-{language}", "test")
    found = tp.transliterate([row["roman"] for row in rows], language)
    right = sum(tp.normalize(row["native"]) == word for row, word in zip(rows, found, strict=True))
    assert 100 * right / len(rows) >= least

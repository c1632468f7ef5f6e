import unicodedata

import pytest
import regex
from hypothesis import example, given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.lang import LANGUAGES

SCRIPTS = {"hi": range(0x900, 0x980), "kn": range(0xC80, 0xD00)}


def words(language):
    """Words of well-formed syllables."""

    script = LANGUAGES[language].script

    def letters(table):
        return st.sampled_from(list(table.values()))

    virama, marks = {"hi": ("्", "ंँः"), "kn": ("್", "ಂಃ")}[language]
    cluster = st.lists(letters(script.consonants), min_size=1, max_size=3).map(virama.join)
    voiced = st.tuples(cluster, st.just("") | letters(script.vowel_signs)).map("".join) | letters(
        script.vowels
    )
    syllable = st.tuples(voiced, st.sampled_from(["", "", "", *marks])).map("".join)
    end = st.just("") | letters(script.consonants).map(lambda letter: letter + virama)
    body = st.lists(syllable, min_size=1, max_size=4).map("".join)
    return st.tuples(body, end).map("".join).map(tp.normalize)


@pytest.mark.parametrize(
    ("text", "to", "expected"),
    [
        ("कमल", "roman", "kamal"),
        ("लड़की समझना चाहिए।", "roman", "ladki samajhna chahiye."),
        ("मित्र ज़रूर न", "roman", "mitra zaroor na"),
        ("ಕಮಲ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ ೧೨", "roman", "kamala tumba chennaagide 12"),
        ("हिन्दी हिंदी डॉक्टर ज़रूर लड़का", "iso", "hindī hiṁdī ḍôkṭara zarūra laṛakā"),
        ("ಕನ್ನಡ ಬೆಂಗಳೂರು ಕೃಷ್ಣ", "iso", "kannaḍa beṁgaḷūru kr̥ṣṇa"),
        ("कइ वाक्हीन", "iso", "ka:i vāk:hīna"),
        ("Yāvudē anusthāpanā ḍisk oḷagoṇḍilla", "kn", "ಯಾವುದೇ ಅನುಸ್ಥಾಪನಾ ಡಿಸ್ಕ್ ಒಳಗೊಂಡಿಲ್ಲ"),
        ("merā nāma: rāma", "hi", "मेरा नाम: राम"),
        ("डॉक्टर ज़रूर।", "kn", "ಡಾಕ್ಟರ ಜ಼ರೂರ."),
        ("ಕನ್ನಡ ಮನೆ", "hi", "कन्नड मनॆ"),
        (
            "see https://hi.example.org/कमल  कमल\n@कमल",
            "roman",
            "see https://hi.example.org/कमल  kamal\n@कमल",
        ),
    ],
)
def test_conversions(text, to, expected):
    assert tp.transliterate(text, to=to) == expected


@given(st.lists(words("hi"), min_size=1, max_size=8))
@example(["कइ", "कउ", "क्ह", "ड़्ह", "सोऽहम्", "स़", "जगत्ईश", "कइइकइ"])
def test_hindi_survives_iso(hindi):
    text = " ".join(hindi)
    assert tp.transliterate(tp.transliterate(text, "iso"), "hi", source="iso") == text


@given(st.lists(words("kn"), min_size=1, max_size=8))
@example(["ಕಣ್ಡ", "ಕಂಡ", "ಅನ್ತ", "ಬಸ್ಅನ್ನು"])
def test_kannada_survives_iso_and_devanagari(kannada):
    text = " ".join(kannada)
    assert tp.transliterate(tp.transliterate(text, "iso"), "kn", source="iso") == text
    assert tp.transliterate(tp.transliterate(text, "hi"), "kn") == text


@pytest.mark.parametrize(
    ("language", "to"),
    [("hi", "kn"), ("hi", "roman"), ("hi", "iso"), ("kn", "hi"), ("kn", "roman"), ("kn", "iso")],
)
def test_every_character_is_converted_to_assigned_ones(language, to):
    assigned = [c for c in map(chr, SCRIPTS[language]) if regex.match(r"\P{Cn}", c)]
    consonant = chr(SCRIPTS[language][0x15])
    found = "".join(tp.transliterate(assigned + [consonant + c for c in assigned], to))
    assert not [c for c in found if ord(c) in SCRIPTS[language] or unicodedata.category(c) == "Cn"]
    assert found.isascii() or to != "roman"


def test_a_last_anusvara_is_m_only_after_the_inherent_vowel(cases):
    words = {c["text"]: c["expect"] for c in cases("faults") if c["call"] == "transliterate"}
    words |= {"एवं": "evam", "में": "mein", "नहीं": "nahin", "हैं": "hain", "सेवाओं": "sevaon"}
    assert tp.transliterate(list(words), "roman") == list(words.values())
    assert tp.transliterate("मकान नं. 4", "roman").endswith("nan. 4")

"""Tamil, Telugu, Malayalam, Marathi, Bengali and Gujarati, through each task."""

import pytest

import tatparya as tp
from tatparya.lang import LANGUAGES, negators
from tatparya.models import labse
from tatparya.models.folder import Card, Model
from tatparya.report import typefaces
from tatparya.text.normalize import fold_words
from tatparya.text.stems import stems

# "The delivery came very late", and its romanised twin.
LATE = {
    "ta": ("டெலிவரி ரொம்ப தாமதமாக வந்தது", "delivery romba thamathamaga vanthathu"),
    "te": ("డెలివరీ చాలా ఆలస్యంగా వచ్చింది", "delivery chala alasyanga vachindi"),
    "ml": ("ഡെലിവറി വളരെ വൈകിയാണ് വന്നത്", "delivery valare vaikiyanu vannath"),
    "mr": ("डिलिव्हरी खूप उशिरा आली", "delivery khup ushira aali"),
    "bn": ("ডেলিভারি অনেক দেরিতে এসেছে", "delivery onek derite esheche"),
    "gu": ("ડિલિવરી બહુ મોડું કરે છે", "delivery bahu modu kare chhe"),
}
# A noun, and the same with a case ending.
NOUNS = {
    "ta": ("மருத்துவமனை", "மருத்துவமனையில்"),
    "te": ("పాఠశాల", "పాఠశాలలో"),
    "ml": ("സ്കൂൾ", "സ്കൂളിൽ"),
    "mr": ("रुग्णालय", "रुग्णालयात"),
    "bn": ("হাসপাতাল", "হাসপাতালের"),
    "gu": ("હોસ્પિટલ", "હોસ્પિટલમાં"),
}


@pytest.mark.parametrize("code", LATE)
def test_a_complaint_is_read_in_either_script(code):
    found = list(tp.analyze(LATE[code], "language,sentiment,issues"))
    assert [each.language for each in found] == [code, f"{code}-Latn"]
    assert [(each.sentiment.label, each.issues) for each in found] == [
        ("negative", ["Late delivery"])
    ] * 2


@pytest.mark.parametrize("code", LATE)
def test_a_text_passes_through_iso_and_is_its_twins_copy(code):
    native, roman = LATE[code]
    iso = tp.transliterate(native, "iso")
    assert tp.transliterate(iso, code, source="iso") == native
    assert tp.transliterate(roman, code).split()[:2] == ["delivery", native.split()[1]]
    assert f"Tatparya {LANGUAGES[code].script.name}" in typefaces.embedded(native).split("*/")[1]


@pytest.mark.parametrize("code", NOUNS)
def test_a_case_ending_leaves_the_stem(code):
    assert len(set(stems(NOUNS[code], LANGUAGES[code]))) == 1


def test_marathi_is_not_read_by_hindis_rules():
    assert [k.base for k in tp.keywords("आम्ही काल रुग्णालयात गेलो होतो")] == ["रुग्णालय"]
    assert tp.transliterate("मला याचे ज्ञान नाही", "roman").split()[2].startswith("dny")
    assert "नये" in negators("mr") - negators()


def test_both_encodings_of_a_chillu_are_one_word():
    old, new = "അവന്\u200d", "അവൻ"
    assert tp.normalize(old) == new != tp.normalize("അവന്")
    assert fold_words([old]) == [new]


@pytest.mark.parametrize("text", [LATE["ta"][0], LATE["mr"][0], LATE["te"][1]])
def test_tags_and_senses_say_that_they_lack_the_language(text, monkeypatch):
    monkeypatch.setenv("TATPARYA_WORDNETS", "")
    name = LANGUAGES[tp.language(text)[:2]].name
    with pytest.warns(UserWarning, match=f"no tagger for {name}"):
        assert {token.pos for token in tp.tag(text)[1:]} == {"X"}
    with pytest.warns(UserWarning, match=f"{name} words need"):
        assert not tp.senses(text)


def test_senses_use_the_users_wordnet(tmp_path):
    (tmp_path / "synsets").mkdir()
    lines = ['1\tஆறு,நதி\tநீர் ஓடும் வழி:"ஆறு கடலில் கலக்கிறது"\tnoun', '2\tஆறு\tஓர் எண்:"ஆறு பேர்"\tnoun']
    (tmp_path / "synsets" / "all.tamil").write_text("\n".join(lines), "utf-8")
    [sense] = tp.senses("இந்த ஆறு வழியாக நீர் கடலுக்கு ஓடுகிறது", wordnet=tmp_path)
    assert (sense.inventory, sense.synset.id) == ("wordnet-ta", 1)


def test_an_encoder_without_these_scripts_is_compiled_again():
    Model("encoder", Card("")).save(labse.folder())
    assert not labse.is_compiled()


def test_written_comments():
    from benchmarks.further_languages import written_cases

    (native, native_sentiment), (roman, roman_sentiment) = map(written_cases, (False, True))
    assert native >= 99 and roman >= 93 and native_sentiment >= 88 and roman_sentiment >= 80


@pytest.mark.full
@pytest.mark.parametrize("code", LATE)
def test_translations_are_found(data, code):
    from benchmarks.further_languages import translations_found

    assert translations_found(data, code) >= 90

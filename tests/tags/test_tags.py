import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tatparya as tp

METHODS = [None, "tnt", "tnt-grouped"]
TEXTS = [
    "लड़कियों ने किताबें पढ़ीं।",
    "ಮಕ್ಕಳು ಶಾಲೆಗೆ ಹೋಗುತ್ತಿದ್ದಾರೆ.",
    "The children were reading books. They liked them",
    "mujhe ye movie bahut acchi lagi",
    "movie tumba chennagide",
    "",
]


def column(field, *arguments, **options):
    return " ".join(getattr(token, field) for token in tp.tag(*arguments, **options))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("text", "pos", "xpos", "lemmas"),
    [
        (TEXTS[0], "NOUN ADP NOUN VERB PUNCT", "NN PSP NN VM SYM", "लड़की ने किताब पढ़ ।"),
        (TEXTS[1], "NOUN NOUN VERB PUNCT", "N_NN N_NN V_VM_VF RD_PUNC", "ಮಗು ಶಾಲೆ ಹೋಗು ."),
        (
            "The dogs were barking.",
            "DET NOUN AUX VERB PUNCT",
            "DT NNS VBD VBG .",
            "the dog be bark .",
        ),
    ],
)
def test_tags_and_lemmas(method, text, pos, xpos, lemmas):
    found = [column(field, text, method=method) for field in ("pos", "xpos", "lemma")]
    assert found == [pos, xpos, lemmas]


def test_context_decides():
    tokens = tp.tag("I will book a room and read a book")
    assert [token.pos for token in tokens if token.text == "book"] == ["VERB", "NOUN"]


def test_mixed_text_is_tagged_in_each_words_language():
    assert column("language", TEXTS[3]) == "hi-Latn hi-Latn en hi-Latn hi-Latn hi-Latn"
    assert column("lemma", TEXTS[3]) == "मैं यह movie बहुत अच्छा लग"
    assert tp.tag(TEXTS[3])[2][3:5] == ("NOUN", "UNK")
    assert column("language", TEXTS[4]) == "en kn-Latn kn-Latn"
    assert column("language", "ಈ phone बहुत 5") == "kn en hi und"


def test_iso_is_tagged_as_its_kannada():
    assert column("xpos", "Yāvudē anusthāpanā ḍisk oḷagoṇḍilla") == column(
        "xpos", "ಯಾವುದೇ ಅನುಸ್ಥಾಪನಾ ಡಿಸ್ಕ್ ಒಳಗೊಂಡಿಲ್ಲ"
    )


def test_a_given_language_rules_out_the_others():
    assert set(column("language", TEXTS[3], "en").split()) == {"en"}
    assert set(column("language", TEXTS[3], "kn").split()) == {"en", "kn-Latn"}


def test_what_no_tagger_knows_is_not_guessed():
    assert column("pos", "😍 https://example.org @ravi தமிழ்") == "SYM PROPN PROPN X"
    assert tp.tag("ಹಂತ II ಮುಗಿದಿದೆ")[1][3:] == ("NUM", "QT_QTC", "II", "und", 0)
    french = tp.tag("Nous avons mangé dans un petit restaurant près de la gare")
    assert {(token.pos, token.language) for token in french} == {("X", "und")}


@pytest.mark.parametrize("method", METHODS[:2])
def test_a_batch_gives_what_each_text_gives(method):
    assert tp.tag(TEXTS * 40, method=method) == [tp.tag(t, method=method) for t in TEXTS] * 40


@settings(max_examples=25)
@given(st.lists(st.text() | st.sampled_from(TEXTS)).map(" ".join), st.sampled_from(METHODS[:2]))
def test_every_token_is_tagged_where_it_stands(text, method):
    tokens = tp.tag(text, method=method)
    assert [token[:3] for token in tokens] == tp.tokenize(text)
    assert all(token.pos and token.lemma for token in tokens)
    assert len({token.sentence for token in tokens}) == len(tp.sentences(text))


def test_words_are_not_cut_again():
    tokens = tp.tag(["I", "do", "n't", "know", "Mr.", "Rao"])
    assert [token.pos for token in tokens] == ["PRON", "AUX", "PART", "VERB", "PROPN", "PROPN"]
    assert (tokens[2].start, tokens[2].end, tokens[2].lemma) == (5, 8, "not")
    assert tp.tag([[], [token.text for token in tokens]]) == [[], tokens]
    assert [len(row) for row in tp.tag(iter(["one", "two"]))] == [1, 1]


@pytest.mark.parametrize(
    ("arguments", "options", "cause"),
    [
        (["a", "ta"], {}, "'ta'"),
        (["a"], {"method": "crf"}, "tnt"),
        (["a"], {"model": "nowhere"}, "not a model folder"),
        ([[["a", None]]], {}, "string"),
        ([[["a"], "b c"]], {}, "some of each"),
    ],
)
def test_mistakes_are_named(arguments, options, cause):
    with pytest.raises(tp.TatparyaError, match=cause):
        tp.tag(*arguments, **options)


def test_command(cli):
    assert cli("tag", "the dogs")[1] == "the\tDET\tDT\tthe\ten\ndogs\tNOUN\tNNS\tdog\ten\n\n"
    assert json.loads(cli("tag", "the dogs", "--json")[1])[1]["lemma"] == "dog"
    assert cli("tag", TEXTS[2], "--conllu")[1] == tp.to_conllu(tp.tag(TEXTS[2]))
    assert cli("tag", "a", "--json", "--conllu")[0] == 1


@pytest.mark.full
@pytest.mark.parametrize(
    ("language", "name", "field", "tnt", "default"),
    [
        ("kn", "kannada-bis", "xpos", 89.5, 92.6),
        ("hi", "hindi-hdtb", "xpos", 94.4, 96.6),
        ("en", "english-ewt", "pos", 92.5, 95.2),
    ],
)
def test_accuracy(data, language, name, field, tnt, default):
    rows = data.rows(f"tags/{name}", "test")
    gold = [tag for row in rows for tag in row["tags"]]
    for method, least in [("tnt", tnt), (None, default)]:
        tagged = tp.tag([row["tokens"] for row in rows], language, method=method)
        found = [getattr(token, field) for tokens in tagged for token in tokens]
        assert 100 * sum(map(str.__eq__, gold, found)) / len(gold) >= least


@pytest.mark.parametrize(
    "link", ["mit.edu", "bit.ly/kya3", "www.nic.in", "ravi@iisc.ac.in", "@ravi"]
)
def test_an_address_is_a_name_of_no_language_and_keeps_its_script(link):
    text = f"yeh wala dekho {link} bahut accha hai"
    [token] = [token for token in tp.tag(text) if token.text == link]
    assert (token.pos, token.language, token.lemma) == ("PROPN", "und", link)
    assert link in tp.transliterate(text, "hi", source="roman")


def test_a_text_is_tagged_alike_alone_and_among_others():
    other = "Nous avons une très belle maison dans les montagnes."
    texts = ["", "\n", f"\nI like it.\n\n{other} It is mine\n", "😀", other, "ऊपर देखो। ಹೌದು ಸರಿ"]
    found = tp.tag(texts)
    assert found == [tp.tag(text) for text in texts]
    words = [token for token in found[2] if token.text != "."]
    assert {(t.sentence, t.language) for t in words} == {(0, "en"), (1, "und"), (2, "en")}

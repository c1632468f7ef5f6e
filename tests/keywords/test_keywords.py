import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.tasks.keywords import top_phrases
from tatparya.text.lists import word_list
from training.keywords import f1_at_ten, stemmed

PIECES = [
    "battery", "batteries", "life", "poor", "the", "of", "बिजली", "विभाग", "की", "ಮೆಟ್ರೋ", "ನಿಲ್ದಾಣ",
    "ನಿಲ್ದಾಣಕ್ಕೆ", "gaana", "hai", "@asha", "https://a.in/x", "😀", "19", *" \n.,।-(\u200d", " ", " ",
]  # fmt: skip
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).flatmap(
    lambda pieces: st.sampled_from([" ".join(pieces), "".join(pieces)])
)


def phrases(text, **options):
    return [keyword.text for keyword in tp.keywords(text, **options)]


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("I was told that the battery life would be better.", "battery life"),
        ("They bought a state-of-the-art camera.", "state-of-the-art camera"),
        ("बिजली विभाग ने कल से कोई जवाब नहीं दिया है।", "बिजली विभाग"),
        ("ನಮ್ಮ ಮೆಟ್ರೋ ನಿಲ್ದಾಣ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ.", "ಮೆಟ್ರೋ ನಿಲ್ದಾಣ"),
        ("bhai iska customer care bahut bekar hai", "customer care"),
        ("guru ee background music thumba chennagide", "background music"),
    ],
)
def test_the_subject_comes_first_in_every_form(text, phrase):
    assert phrases(text)[0] == phrase


@pytest.mark.parametrize("mark", [". ", ", ", "\n", " - ", "। ", "; ", " (", " 😀 ", " @asha "])
def test_a_phrase_crosses_no_mark(mark):
    found = phrases(f"the delivery time{mark}battery life")
    assert sorted(found) == ["battery life", "delivery time"]


@pytest.mark.parametrize(
    ("text", "forms"),
    [
        ("Solar panels are cheap. I have a solar panel.", ["Solar panels", "solar panel"]),
        ("सरकारी स्कूलों में भीड़ है। यह सरकारी स्कूल है।", ["सरकारी स्कूलों", "सरकारी स्कूल"]),
        ("ಸರ್ಕಾರಿ ಶಾಲೆಗಳಿಗೆ ಹೋಗಿ. ಇದು ಸರ್ಕಾರಿ ಶಾಲೆ.", ["ಸರ್ಕಾರಿ ಶಾಲೆಗಳಿಗೆ", "ಸರ್ಕಾರಿ ಶಾಲೆ"]),
    ],
)
def test_inflections_are_one_keyword_in_the_plainest_form(text, forms):
    best = tp.keywords(text)[0]
    assert (best.text, [text[start:end] for start, end in best.spans]) == (forms[1], forms)


@pytest.mark.parametrize("text", ["", None, " \n", "😀 !!", "it is so", "@asha www.a.com 42"])
def test_a_text_without_a_subject_has_none(text):
    assert tp.keywords(text) == []


def test_a_long_text_is_read_to_its_end():
    text = "It was a day. " * 3000 + "We saw the Hampi temple. " * 20
    assert "Hampi temple" in phrases(text, top=2)


@given(TEXTS)
def test_keywords_are_whole_distinct_words_of_the_text(text):
    found, tokens = tp.keywords(text), tp.tokenize(text)
    assert [k.score for k in found] == sorted((k.score for k in found), reverse=True)
    for keyword in found:
        assert keyword.text in [text[start:end] for start, end in keyword.spans]
        assert {start for start, _ in keyword.spans} <= {token.start for token in tokens}
        assert {end for _, end in keyword.spans} <= {token.end for token in tokens}
        assert not set(keyword.text) & set("\n.,।(@/😀")
        assert not set(keyword.text.split()) & word_list("stop", "en", "hi", "kn")
        assert sum(set(keyword.stems) <= set(other.stems) for other in found) == 1


@given(st.lists(TEXTS, max_size=4))
def test_other_rows_change_nothing(texts):
    together = [[(k.text, k.spans) for k in row] for row in tp.keywords(texts)]
    assert together == [[(k.text, k.spans) for k in tp.keywords(text)] for text in texts]


def test_a_collection_ranks_phrases_by_their_rows():
    results = tp.keywords(
        [
            "The battery life is short",
            "",
            "a poor battery life",
            "The screen",
            "my screens",
            "a box",
        ]
    )
    assert top_phrases(results, 2) == [("battery life", [0, 2]), ("screen", [3, 4])]
    assert top_phrases(results, rows=[1, 5]) == [("box", [5])]


def test_the_command_and_its_options(cli):
    status, output, _ = cli("keywords", "The battery life and the screen", "--top", 1, "--json")
    assert (status, [(k["text"], k["spans"]) for k in json.loads(output)]) == (
        0,
        [("battery life", [[4, 16]])],
    )
    assert "at least 1" in cli("keywords", "a box", "--top", 0)[2]


@pytest.mark.full
def test_quality_on_inspec(data):
    documents = data.rows("keywords/inspec", "dev")
    found = [phrases(document["text"]) for document in documents]
    assert f1_at_ten(stemmed([document["keywords"] for document in documents]), found) > 39

import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import tatparya as tp
from tatparya.lang import word_list
from tatparya.tasks.keywords import columns
from tatparya.tasks.keywords.phrases import candidates
from tatparya.tasks.keywords.selection import best, ranked
from tatparya.tasks.keywords.word_facts import word_facts
from tatparya.text.tokens import Batch
from training.keywords.scoring import f1_at, gold_of, texts_of

PIECES = [
    "battery", "batteries", "life", "poor", "the", "of", "बिजली", "विभाग", "की", "ಮೆಟ್ರೋ", "ನಿಲ್ದಾಣ",
    "ನಿಲ್ದಾಣಕ್ಕೆ", "gaana", "hai", "@asha", "https://a.in/x", "😀", "19", *" \n.,।-(\u200d", " ", " ",
]  # fmt: skip
TEXTS = st.lists(st.sampled_from(PIECES), max_size=25).flatmap(
    lambda pieces: st.sampled_from([" ".join(pieces), "".join(pieces)])
)
NOUNS = st.lists(st.sampled_from(["oil", "tanker", "crew", "court", "ship", ",", "of"]), min_size=1)


def phrases(text, **options):
    return [keyword.text for keyword in tp.keywords(text, **options)]


@pytest.mark.parametrize(
    ("text", "phrase"),
    [
        ("I was told that the battery life would be better.", "battery life"),
        ("They bought a state-of-the-art camera.", "state-of-the-art camera"),
        ("We met Robert F. Wagner there.", "Robert F. Wagner"),
        ("They count for the U.S. census now.", "U.S. census"),
        ("बिजली विभाग ने कल से कोई जवाब नहीं दिया है।", "बिजली विभाग"),
        ("ನಮ್ಮ ಮೆಟ್ರೋ ನಿಲ್ದಾಣ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ.", "ಮೆಟ್ರೋ ನಿಲ್ದಾಣ"),
        ("bhai iska customer care bahut bekar hai", "customer care"),
        ("guru ee background music thumba chennagide", "background music"),
        ("pure cotton", "pure cotton"),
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
    first = tp.keywords(text)[0]
    assert (first.text, [text[start:end] for start, end in first.spans]) == (forms[1], forms)


def test_a_kannada_case_ending_closes_a_phrase_and_is_not_in_its_base():
    found = tp.keywords("ಕೇಂದ್ರ ಸರ್ಕಾರದಿಂದ ಪಿಂಚಣಿ ಯೋಜನೆಗಳನ್ನು ತಂದರು.")
    assert sorted((k.text, k.base) for k in found) == [
        ("ಕೇಂದ್ರ ಸರ್ಕಾರದಿಂದ", "ಕೇಂದ್ರ ಸರ್ಕಾರ"),
        ("ಪಿಂಚಣಿ ಯೋಜನೆಗಳನ್ನು", "ಪಿಂಚಣಿ ಯೋಜನೆ"),
    ]


@pytest.mark.parametrize("word", ["ಮಲ್ಲಿಗೆ", "ಗೋವಿಂದ", "ವಿವಾದ", "ಬೆಂಗಳೂರು", "ಕೊಡುಗೆ", "ಮಂಗಳ"])
def test_a_noun_that_only_seems_to_have_an_ending_is_kept_whole(word):
    assert word_facts().base(word) == word


@pytest.mark.parametrize(
    "text",
    [
        "",
        None,
        " \n",
        "😀 !!",
        "it is so",
        "@asha www.a.com 42",
        "on Monday, for 3 days",
        "ಯಾರಾದರೂ ಸೋಮವಾರ ಸಾವಿರಕ್ಕಿಂತ",
        "aap kab karenge",
        "neevu yavaga madtira",
    ],
)
def test_a_text_without_a_subject_has_none(text):
    assert tp.keywords(text) == []


def test_a_long_text_is_read_to_its_end():
    text = "It was a day. " * 3000 + "We saw the Hampi temple. " * 20
    assert "Hampi temple" in phrases(text, top=2)


@given(TEXTS)
def test_keywords_are_whole_distinct_words_of_the_text(text):
    found, tokens = tp.keywords(text), tp.tokenize(text)
    assert [k.score for k in found] == sorted((k.score for k in found), reverse=True)
    words = [set(tp.normalize(k.base).replace("batteries", "battery").split()) for k in found]
    for keyword, own in zip(found, words, strict=True):
        assert keyword.text in [text[start:end] for start, end in keyword.spans]
        assert {start for start, _ in keyword.spans} <= {token.start for token in tokens}
        assert {end for _, end in keyword.spans} <= {token.end for token in tokens}
        assert not set(keyword.text) & set("\n.,।(@/😀")
        assert not own & word_list("stop", "en", "hi", "kn")
        assert sum(own <= other for other in words) == 1


@given(NOUNS, st.integers(1, 6), st.integers(0, 99))
def test_rounds_choose_what_a_plain_walk_down_the_ranking_does(nouns, top, seed):
    batch = Batch([" ".join([*nouns, "court"])])
    found = candidates(batch)
    scores, taken = np.random.default_rng(seed).random(len(found)), []

    def words(phrase):
        return sorted(found.units.stems[found.words[0, phrase] : found.words[-1, phrase] + 1])

    def places(phrase):
        own = range(*found.bounds[phrase : phrase + 2])
        return {at for place in own for at in range(found.first[place], found.last[place] + 1)}

    def holds(a, b):
        return all(words(a).count(word) >= words(b).count(word) for word in words(b))

    for phrase in ranked(found, scores):
        once = found.times[phrase] == 1
        if not any(
            holds(phrase, other)
            or holds(other, phrase)
            or (once and places(phrase) & places(other))
            for other in taken
        ):
            taken.append(phrase)
    assert best(batch, found, scores, top).tolist() == taken[:top]


@given(st.lists(TEXTS, max_size=4))
def test_other_rows_change_nothing_and_the_column_agrees(texts):
    together = tp.keywords(texts)
    alone = [[(k.text, k.spans) for k in tp.keywords(text)] for text in texts]
    assert [[(k.text, k.spans) for k in row] for row in together] == alone
    column = columns(Batch(texts), False)["keywords"]
    assert column.to_list() == [[k.base for k in row] for row in together]


def test_forgetting_words_changes_no_result():
    expected = phrases("The battery life and the screen")
    word_facts()._remembered.clear()
    assert phrases("x" * 5000) == [] and max(map(len, word_facts()._remembered._recent)) < 50
    assert phrases("The battery life and the screen") == expected


def test_words_read_a_few_at_a_time_get_the_same_facts(monkeypatch):
    keys = Batch(["Dr. A. Rao's 3 C++ books", "ಪಿಂಚಣಿ ಯೋಜನೆಗಳನ್ನು aap kab karenge"]).key_list
    expected = word_facts().facts(keys).tolist()
    word_facts()._remembered.clear()
    monkeypatch.setattr("tatparya.tasks.keywords.word_facts._WORDS_AT_ONCE", 2)
    assert word_facts().facts(keys).tolist() == expected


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
    texts, gold = [document["text"] for document in documents], gold_of(documents)
    assert f1_at(gold, texts_of(tp.keywords(texts))) > 40
    assert f1_at(gold[:40], texts_of(tp.keywords(texts[:40], accurate=True))) > 38


@pytest.mark.full
def test_accurate_keywords_read_every_form_and_ignore_other_rows():
    texts = ["", "बिजली विभाग ने जवाब नहीं दिया।", "ನಮ್ಮ ಮೆಟ್ರೋ ನಿಲ್ದಾಣ ಚೆನ್ನಾಗಿದೆ.", "?", "The battery life"]
    found = texts_of(tp.keywords(texts, accurate=True))
    assert [row[:1] for row in found] == [[], ["बिजली विभाग"], ["ಮೆಟ್ರೋ ನಿಲ್ದಾಣ"], [], ["battery life"]]
    assert found == [phrases(text, accurate=True) for text in texts]


def test_terms_with_digits_or_signs_are_kept_whole(cases):
    terms = {c["text"]: c["expect"][0] for c in cases("faults") if c["call"] == "keywords"}
    for term in (
        "COVID‑19",
        "C#",
        "R&D",
        "AT&T",
        "5G",
        ".NET",
        "H1N1",
        "A/C",
        "SARS-CoV-2",
        "GPT-4o",
    ):
        terms[f"We talked about {term} on Monday."] = term
    terms["ಕೋವಿಡ್-19 ಬಗ್ಗೆ ಮಾಹಿತಿ ಇಲ್ಲ"] = "ಕೋವಿಡ್-19"
    for text, term in terms.items():
        assert term in [keyword.text for keyword in tp.keywords(text)], text


def test_amounts_dates_and_run_on_words_are_no_terms():
    text = "Paid Rs2.50 and Rs-500 for rice+curd on May-2024 by card.net was slow, see x.in/G20"
    assert not [k.text for k in tp.keywords(text) if not k.text.replace(" ", "").isalpha()]

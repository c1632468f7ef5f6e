"""The quick ways give what the plain ways give."""

import gc
import re
import unicodedata

import numpy as np
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

import tatparya as tp
from tatparya.tasks import spread
from tatparya.text import patterns, token_pattern
from tatparya.text.characters import Classes, Joined
from tatparya.text.normalize import fold_words, normalize, normalize_all
from tatparya.text.tokens import LINE_BREAKS, Batch

PARTS = [
    *"aB0oO .:|!?\"'\n\r\t\u200d\u200c\u200b\ufeff\xa0\x1c\x85\x00\ufe0f\u20e3\u2028\u3000",
    *"👍🏽❤🇮🇳@#/-_,…’।॥Σ¨‼()<%₹²ⅱकनडइअ़्ाेंಕಒ್ಾೊಂ೦५   ",
    *["www.", "HTTP://", "a.com", "co.in", "x@y.in", "दु:ख", "अत:", "12", "aaa", "ii", "illa"],
    *["<b>", "<br>", "&amp;", "&#2325;"],
]
CHARACTERS = st.characters(max_codepoint=0x2FFF, exclude_categories=["Cn"], exclude_characters="ʕ")
INDIC = st.sampled_from([chr(code) for code in (*range(0x900, 0x980), *range(0xC81, 0xCDC))])
TEXT = st.lists(st.sampled_from(PARTS) | INDIC | CHARACTERS, max_size=25).map("".join)


@pytest.fixture(scope="module")
def texts():
    random = np.random.default_rng(0)
    sizes = random.integers(0, 14, 6000)
    return ["".join(PARTS[at] for at in random.integers(0, len(PARTS), size)) for size in sizes]


def test_a_batch_has_the_tokens_of_each_text_and_the_plain_cases_change_none(texts):
    batch, plain = Batch(texts), re.compile(token_pattern._TOKEN)
    for row, text in enumerate(texts):
        spans = batch.spans(row)
        assert [span.text for span in spans] == plain.findall(batch.shown[row])
        assert [span for span in spans if span.text[0] not in LINE_BREAKS] == tp.tokenize(text)


def test_both_engines_match_the_tasks_patterns_alike(texts, monkeypatch):
    contains, used = patterns.contains, {r"^\x{fffd}$|[$]\$", r"[\pL\p{Sm}--|~]", r"^\s.?$"}

    def recording(strings, pattern, as_column):
        used.add(pattern)
        return contains(strings, pattern, as_column)

    monkeypatch.setattr(patterns, "contains", recording)
    sample = ["Oh great, 2 hours late again!", "ಊಟ ಚೆನ್ನಾಗಿಲ್ಲ", "खाना अच्छा नहीं था"] * 2
    list(tp.analyze(sample, "sarcasm,aspects,keywords,duplicates"))
    assert len(used) > 5
    batch = Batch([*texts[:1500], *sample, "$$"])
    for pattern in used:
        monkeypatch.setattr(patterns, "FEW", 0)
        by_polars = batch.matches(pattern)
        monkeypatch.setattr(patterns, "FEW", 10**9)
        assert np.array_equal(batch.matches(pattern), by_polars), pattern


@given(st.lists(TEXT, max_size=6))
@settings(max_examples=200)
def test_repairing_stretches_equals_repairing_whole_texts(texts):
    assert normalize_all(texts) == [normalize(text) for text in texts]


def test_many_awkward_texts_are_repaired_and_folded_as_by_the_plain_rules(texts):
    def key(token):
        text = unicodedata.normalize("NFKC", normalize(token.lower())).lower().replace("’", "'")
        text = regex.sub(r"(?s)(?<=.)[\ufe0e\ufe0f\p{EMod}]", "", text)
        return regex.sub(r"([a-z])\1{2,}", r"\1\1", text) or "\ufffd"

    assert normalize_all(texts) == [normalize(text) for text in texts]
    tokens = ["", *Batch(texts).tokens.spellings, ""]
    assert fold_words(tokens) == [key(token) for token in tokens]


def test_words_are_told_by_their_characters(texts):
    batch = Batch(texts[:2000])
    word = regex.compile(r"(?=.*\pL)[\pL\pN][\pL\pM\pN']*")
    assert batch.is_word.tolist() == [bool(word.fullmatch(key)) for key in batch.key_list]


def test_a_word_has_the_classes_of_its_own_characters():
    found = Joined(["a1", "", "1 1", "😀"]).having(Classes("[a-z]", r"\d", " "))
    assert found.tolist() == [0b011, 0, 0b110, 0]


@pytest.mark.parametrize("task", ["tokenize", "sentences", "language", "sentiment"])
def test_texts_shared_among_threads_come_back_in_order(task, texts, monkeypatch):
    given = ["good film " * 300, *texts[:400], None]
    whole = getattr(tp, task)(given)
    monkeypatch.setenv("TATPARYA_THREADS", "3")
    monkeypatch.setattr(spread, "_SMALLEST", 100)
    monkeypatch.setattr(spread, "_LARGEST", 3000)
    assert len(list(spread.over_batches(len, given))) > 5
    assert getattr(tp, task)(iter(given)) == whole


def test_making_many_tokens_leaves_the_collector_alone(monkeypatch):
    for name in ("freeze", "disable", "collect", "set_threshold"):
        monkeypatch.delattr(gc, name)
    text = "a bb. " * 6000
    assert tp.tokenize(text)[-2] == ("bb", len(text) - 4, len(text) - 2)
    assert len(tp.tag(text)) == 18_000

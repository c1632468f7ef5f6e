"""From the heads' logits to texts and spans, and the reader's passes."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tatparya.models import reader
from tatparya.models.reading import COLUMNS, HEADS, LONGEST_PASSAGE, Reading, passage_lengths, runs
from tatparya.text.tokens import Batch

WORDS = ["food", "ಊಟ", "सेवा", "Great", "not", "5", "😍", ",", ".", "-", "\n"]
TEXTS = st.lists(st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join), max_size=5)


def spans(texts, tags, wanted=None):
    """`tags` has a column's number for each token."""
    batch = Batch(texts)
    logits = 9 * np.eye(5, dtype=np.float32)[list(map(int, tags))]
    found = runs(batch, logits, np.array(wanted or [True] * len(texts)))
    words = batch.tokens.listed()
    return [(" ".join(words[first:past]), kind) for first, past, kind in zip(*found, strict=True)]


def test_a_span_runs_until_another_begins_and_takes_its_likeliest_kind():
    assert spans(["a b c d e f"], "121044") == [("a b", 0), ("c", 0), ("e f", 1)]
    assert spans(["a b c"], "144") == [("a b c", 1)]


def test_a_span_keeps_marks_inside_only_and_ends_at_a_comma_or_with_its_text():
    assert spans(["( a - b ) c , d", "e"], "122220122") == [("a - b", 0), ("d", 0), ("e", 0)]
    assert spans(["a , b"], "122") == [("a", 0), ("b", 0)]
    assert spans(["a", "b"], "11", [False, True]) == [("b", 0)]


def test_a_text_takes_the_votes_of_the_words_that_have_a_say():
    logits = np.zeros((3, COLUMNS), np.float32)
    logits[:, HEADS["sentiment"]] = [[np.log(3), 4, 0, 0], [0, 0, 8, 0], [500, 0, 0, 1]]
    found = Reading(Batch(["a b", "", "c"]), logits).of_texts("sentiment")
    np.testing.assert_allclose(found, [[3, 2, 0], [0, 0, 0], [0, 0, 1]], atol=1e-5)


def test_a_long_text_is_cut_between_sentences():
    lengths = passage_lengths(Batch(["The food was lovely. " * 201, "", "a " * 200]))
    assert lengths.max() <= LONGEST_PASSAGE and lengths.sum() == 1205
    assert not (lengths[:-2] % 5).any()


@given(TEXTS)
def test_the_reader_reads_a_text_alike_in_any_batch_and_by_either_graph(texts):
    read = reader.shipped().logits
    together = read(Batch(texts))
    alone = np.concatenate([together[:0], *(read(Batch([text])) for text in texts)])
    assert together == pytest.approx(alone, abs=1e-3)
    assert read(Batch(texts), "window") == pytest.approx(together[:, HEADS["classes"]], abs=1e-3)


def test_threads_and_small_passes_change_nothing(monkeypatch):
    texts = [f"room {n} was {'very ' * (n % 7)}dirty" for n in range(200)]
    whole = reader.shipped().logits(Batch(texts))
    monkeypatch.setattr(reader, "_TOKENS_FOR_THREADS", 0)
    monkeypatch.setattr(reader, "_TOKENS_A_PASS", LONGEST_PASSAGE)
    monkeypatch.setattr(reader, "_KEYS_A_PASS", 16)
    np.testing.assert_allclose(reader.shipped().logits(Batch(texts)), whole, atol=1e-3)

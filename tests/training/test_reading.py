"""The examples of the teacher and the reader, and the guard on their data."""

import json
import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tatparya.models.reading import HEADS
from tatparya.text.tokens import Batch
from training.open_data import OpenData
from training.reading.examples import Labelled, examples, reworded
from training.reading.sources import name_spans
from training.reading.typing_noise import Typist

TEXT = "Asha didn't like the cold masala dosa, not good."
[EXAMPLE] = examples(
    [Labelled(TEXT, "negative", terms=[(26, 37, 0)], polarity=[(26, 37, 1)], names=[(0, 4, 0)])]
)


def marked(example, head):
    rows = example.targets[:, HEADS[head]]
    return [word for word, row in zip(example.words, rows, strict=True) if row[1:].any()]


def test_spans_become_targets_and_a_missing_label_teaches_nothing():
    assert marked(EXAMPLE, "terms") == marked(EXAMPLE, "polarity") == ["masala", "dosa"]
    assert EXAMPLE.targets[5:7, HEADS["terms"]].tolist() == [[0, 1, 0], [0, 0, 1]]
    assert EXAMPLE.targets[:, HEADS["polarity"]].sum(axis=0).tolist() == [0, 1, 0]
    assert not any(EXAMPLE.targets[:, HEADS[head]].any() for head in ("sarcasm", "phrases"))


def test_targets_follow_words_that_are_dropped_split_or_joined():
    words = ["", "didn t", "like", "", "cold", "ಮಸಾಲೆ", "ದೋಸೆ", "", "not\b", "good", "."]
    [found] = reworded([EXAMPLE], [words])
    assert found.words == ["didn", "t", "like", "cold", "ಮಸಾಲೆ", "ದೋಸೆ", "notgood", "."]
    assert (marked(found, "terms"), marked(found, "names")) == (["ಮಸಾಲೆ", "ದೋಸೆ"], [])


@given(st.integers(0, 10**6))
def test_typing_noise_keeps_the_marks_on_their_words(seed):
    typed = Typist(random.Random(seed)).retype(EXAMPLE.words)
    [found] = reworded([EXAMPLE], [typed])
    assert found.words == Batch([found.text]).tokens.listed()
    assert (marked(found, "names"), marked(found, "terms")) == (typed[:1], typed[5:7])
    assert np.all(found.targets[:, HEADS["sentiment"]][:, 1:] == [0, 1, 0])


def test_bio_tags_become_spans():
    row = {"tokens": list("abcde"), "tags": ["B-PER", "I-PER", "B-PER", "B-DATE", "I-LOC"]}
    assert name_spans(row) == [(0, 3, 0), (4, 5, 0), (8, 9, 1)]


def test_open_data_refuses_closed_training_rows_and_credits_what_it_read(tmp_path):
    sets = {
        "reviews/flipkart": ["x"],
        "aspects/mams": ["Own row", "Taken  row!"],
        "aspects/semeval14-restaurants": ["taken row"],
        "aspects/semeval14-laptops": [],
    }
    for name, texts in sets.items():
        (tmp_path / name).mkdir(parents=True)
        for split in ("train", "test"):
            lines = "".join(json.dumps({"text": text}) + "\n" for text in texts)
            (tmp_path / name / f"{split}.jsonl").write_text(lines)
    data = OpenData(tmp_path)
    with pytest.raises(ValueError, match="not among the open sets"):
        data.train("reviews/flipkart")
    assert data.texts("reviews/flipkart", "test") == ["x"]
    assert data.texts("aspects/mams", "train") == ["Own row"]
    card = data.card("A model")
    assert [credit[:5] for credit in card.data] == ["MAMS†"] and "second-hand" in card.terms


def test_a_cry_of_praise_is_sarcastic_only_around_a_bad_event():
    from training.reading.sources import _exclaimed

    kinds = {(row.sentiment, row.sarcastic) for row in _exclaimed()}
    assert kinds == {("negative", True), ("positive", False)}

"""On the dev sets, so that the reported sets stay out of development."""

import pytest

import tatparya as tp
from benchmarks.duplicates import by_tatparya, f1, pairs_in
from training.copies import collections
from training.copies.pairs import rewordings


def merged(source, accurate=False):
    pairs = [example[:2] for example in rewordings("dev") if example.source == source][::3]
    return sum(bool(tp.duplicates(pair, accurate=accurate).pairs) for pair in pairs) / len(pairs)


def test_rewritten_essays_join_their_source_and_independent_ones_do_not():
    texts, groups = collections.collection(None, collections.essays)
    found, wanted = by_tatparya(texts), pairs_in(groups)
    assert found <= wanted
    assert f1(found, wanted) > 0.9


def test_rewordings_merge_and_changed_words_do_not():
    assert merged("written, reworded") > 0.65
    assert merged("written, word changed") < 0.03


@pytest.mark.full
def test_accurate_finds_more_rewordings():
    source = "written, reworded, across"
    assert merged(source, accurate=True) > merged(source) > 0.65
    assert merged("written, word changed", accurate=True) < 0.03


@pytest.mark.full
@pytest.mark.parametrize("make", [collections.references, collections.translated])
def test_generated_collections(data, make):
    texts, groups = collections.collection(data, make)
    assert f1(by_tatparya(texts), pairs_in(groups)) > 0.95

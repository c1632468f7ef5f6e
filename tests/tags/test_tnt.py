import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tatparya.papers import tnt
from tatparya.text.words import Words

WORDS = ["a", "b", "ab", "Ab"]
corpora = st.lists(
    st.lists(st.tuples(st.sampled_from(WORDS), st.integers(0, 2)), min_size=1, max_size=6),
    min_size=1,
    max_size=12,
)


def fit(corpus, grouped=False):
    words = Words.of([[word for word, _ in sentence] for sentence in corpus])
    labels = np.array([label for sentence in corpus for _, label in sentence])
    return tnt.TnT(tnt.Counts.from_arrays(tnt.Counts.of(words, labels).arrays()), grouped)


def test_deleted_interpolation_gives_each_count_to_the_best_estimate():
    # Twice X Y end: bigrams and trigrams tie at 1, and the lower order has the tie.
    # Once Z end: only the unigram estimate of the end is left, and Z's are all zero.
    model = fit([[("a", 0), ("b", 1)]] * 2 + [[("c", 2)]])
    assert model.transitions.weights[0] == pytest.approx([2 / 8, 6 / 8, 0], abs=1e-3)


def test_grouping_trusts_frequent_contexts_more():
    frequent = [[("a", 0), ("b", 1), ("c", 2)], [("d", 3), ("b", 1), ("a", 0)]] * 8
    weights = fit([*frequent, [("e", 4), ("f", 5)]], grouped=True).transitions.weights
    assert weights[max(weights)][0] < 0.2
    assert weights[min(weights)][0] > 0.9


@given(corpora, st.booleans())
def test_transitions_are_distributions(corpus, grouped):
    transitions = fit(corpus, grouped).transitions
    for context in itertools.product(np.flatnonzero(transitions.unigrams).tolist(), repeat=2):
        assert np.exp(transitions[context]).sum() == pytest.approx(1)


@given(corpora, st.lists(st.sampled_from([*WORDS, "zb"]), min_size=1, max_size=4))
def test_viterbi_with_a_wide_beam_finds_the_best_path(corpus, sentence):
    model = fit(corpus)
    emissions = [dict(model.emissions(word.lower(), word[0].isupper())) for word in sentence]

    def score(states):
        padded = [0, 0, *states, 0]
        steps = zip(padded, padded[1:], padded[2:], strict=False)
        moves = sum(model.transitions[a, b][c] for a, b, c in steps)
        return moves + sum(map(dict.get, emissions, states))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tnt, "BEAM", 1e300)
        found = model.viterbi([list(choices.items()) for choices in emissions])
    assert score(found) == pytest.approx(max(map(score, itertools.product(*emissions))))


def test_an_unknown_word_is_tagged_by_its_suffix_and_capital():
    model = fit([[pair] for pair in [("going", 0), ("slowly", 1), ("Reading", 2), ("badly", 1)]])
    assert model.label(Words.of([["singing"], ["madly"], ["Barking"]])).tolist() == [0, 1, 2]

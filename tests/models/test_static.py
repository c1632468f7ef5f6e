import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tatparya.models import ngrams, runs, static
from tatparya.models.phonetics import loose, skeletons
from tatparya.models.vocabulary import Vocabulary
from tatparya.text.characters import Joined
from tatparya.text.tokens import Batch

SAME = [
    [
        "The train was late",
        "ट्रेन देर से आई",
        "ರೈಲು ತಡವಾಗಿ ಬಂತು",
        "train der se aayi",
        "railu tadavagi bantu",
    ],
    ["The food is tasty", "खाना स्वादिष्ट है", "ಊಟ ರುಚಿಯಾಗಿದೆ", "khana swadisht hai", "oota ruchiyagide"],
    [
        "Children go to school",
        "बच्चे स्कूल जाते हैं",
        "ಮಕ್ಕಳು ಶಾಲೆಗೆ ಹೋಗುತ್ತಾರೆ",
        "bachche school jate hain",
        "makkalu shalege hoguttare",
    ],
]


def encode(texts):
    return static.vectors().encode(Batch(texts))


def test_the_five_forms_of_a_sentence_are_each_others_nearest():
    vectors = encode([text for forms in SAME for text in forms])
    nearest = np.argsort(-vectors @ vectors.T)[:, :5] // 5
    assert (nearest == np.arange(15)[:, None] // 5).all()


@given(st.lists(st.sampled_from(SAME[0]) | st.text(max_size=15), max_size=5))
def test_a_vector_does_not_depend_on_the_batch(texts):
    for text, vector in zip(texts, encode(texts), strict=True):
        np.testing.assert_allclose(vector, encode([text])[0], atol=1e-5)


def test_words_split_longest_first_and_romanised_ones_by_sound():
    pieces = ["ಮನೆ", "##ಗೆ", "##ಗ", "help", "##ful"]
    vocabulary = Vocabulary("\n".join(pieces), "mane\n##ge", [0, 1])
    words = ["ಮನೆಗೆ", "helpful", "mannege", "help's", "?"]
    rows, starts = vocabulary.split(words)
    assert [part.tolist() for part in np.split(rows, starts[1:-1])] == [
        [0, 1],
        [3, 4],
        [0, 1],
        [3],
        [],
    ]


def test_spellings_and_scripts_sound_alike():
    assert len(set(loose(["thumbaa", "tumba", "tunbha"]))) == 1
    sounds, _ = skeletons(Joined(["trump", "ट्रंप", "ಟ್ರಂಪ್", "2018", "२०१८", "modi"]))
    assert len(np.unique(sounds, axis=0)) == 3


@given(st.lists(st.text("abಕ😀", min_size=1, max_size=8), min_size=1, max_size=5))
def test_a_words_ngrams_do_not_depend_on_its_neighbours(words):
    batch = Batch([" ".join(words)])
    together = ngrams.ngram_counts(batch)
    for at, key in enumerate(batch.key_list):
        assert (together[[at]] != ngrams.ngram_counts(Batch([key]))).nnz == 0


@pytest.mark.parametrize("size", [10, 60_000])
def test_sums_over_runs_some_of_which_are_empty(size):
    table = np.arange(8, dtype=np.float32).reshape(4, 2)
    totals = runs.sums(
        np.array([1] * size + [3]), np.array([0, 0, size, size, size + 1, size + 1]), table
    )
    assert totals.tolist() == [[0, 0], [2 * size, 3 * size], [0, 0], [6, 7], [0, 0]]


@pytest.mark.full
def test_translations_are_found(data):
    from benchmarks.encoders import retrieval

    assert min(retrieval(data).values()) >= 90


def test_a_line_break_in_one_text_leaves_the_others_alone():
    texts = ["thumbaa chennagidhe saar", "bahuth achchha thaa"]
    np.testing.assert_allclose(encode(["a\nb\r\nc", *texts])[1:], encode(texts), atol=1e-5)


@pytest.mark.parametrize("width", [2, 800])
def test_few_and_many_sums_equal_plain_sums(width):
    random = np.random.default_rng(0)
    starts = np.append(0, np.cumsum([0, 0, *random.integers(0, 6, 80), 200, 0, 0]))
    rows, table = random.integers(0, 50, starts[-1]), random.random((50, width), np.float32)
    weights = random.random(len(rows), np.float32)
    for found, terms in (
        (runs.sums(rows, starts, table), table[rows]),
        (runs.sums(rows, starts, table, weights), table[rows] * weights[:, None]),
    ):
        wanted = [run.sum(axis=0) for run in np.split(terms, starts[1:-1])]
        np.testing.assert_allclose(found, wanted, rtol=1e-5)

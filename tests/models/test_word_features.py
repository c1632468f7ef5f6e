import regex
from hypothesis import given
from hypothesis import strategies as st

from tatparya.models.hashes import Strings
from tatparya.models.word_features import word_features, zeroed_keys
from tatparya.text.words import Words

# Saved taggers were trained on these shapes.
SHAPES = [
    (r"\p{Ll}+", "a"),
    (r"\p{Lu}\p{Lu}+", "B"),
    (r"(?!B)\p{Lu}", "A"),
    (r"[\p{Lo}\pM\p{Cf}]+", "x"),
    (r"\d+", "0"),
]
WORDS = st.lists(st.text("aéABÉx09೧ಕ್ि\u200d-. \t\n😀", max_size=7), max_size=6)


def shape(word):
    for pattern, sign in SHAPES:
        word = regex.sub(pattern, sign, word)
    return word


@given(WORDS)
def test_shapes_and_digits_are_as_saved_taggers_know_them(sentence):
    words = Words.of([sentence])
    features = word_features(words)
    assert (features[:, 1] == Strings([*map(shape, words.spellings)]).whole(1)).all()
    assert zeroed_keys(words) == [regex.sub(r"\d", "0", key) for key in words.keys]
    assert (features[:, 0] == Strings(zeroed_keys(words)).whole()).all()

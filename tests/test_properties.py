"""What holds for every task, on seeded mixtures of real comments and awkward characters."""

import os
import random
import unicodedata
from functools import cache, partial

import pytest

import tatparya as tp
from tatparya.records import plain

pytestmark = pytest.mark.filterwarnings("ignore:English words need")

SEED = int(os.environ.get("TATPARYA_SEED", "0"))
AWKWARD = [
    *"\u200d\u200c\u200b\u00ad\ufeff\u0301\u093c\u094d\u0cd5\u0cbe\x00\x1b\t\n\u00a0\u2028.?।|:'",
    *[
        "\r\n",
        "...",
        "👨‍👩‍👧",
        "👍🏽",
        "❤️",
        "🇮🇳",
        "\ud83d",
        "İ",
        "ß",
        "ﬁ",
        "𝐠𝐨𝐨𝐝",
        "१२",
        "೩.೫",
        "Dr.",
    ],
    *["café", "ज़रूर", "ಕೊಡೋಣ", "http://a.in/b?c", "@ravi", "#ಕನ್ನಡ", "cgqr vPNk", "à¤•à¤¾", "????"],
]
NAMES = "normalize tokenize sentences language tag sentiment sarcasm aspects keywords senses"
TASKS = {
    **{name: getattr(tp, name) for name in NAMES.split()},
    **{to: partial(tp.transliterate, to=to) for to in ("kn", "hi", "roman", "iso")},
    "tnt": partial(tp.tag, method="tnt"),
    "attention": partial(tp.sarcasm, method="bilstm-attention"),
    "topic": lambda texts: topics().explain(texts),
}


@cache
def topics():
    return tp.Classifier.from_labels(["price", "food", "films"])


@pytest.fixture(scope="module")
def texts(cases):
    chance, found = random.Random(SEED), ["", " ", *AWKWARD[::4]]
    mocking = [row for row in cases("comments") if row["sarcastic"]][:8]
    for row in chance.sample(cases("comments") + cases("homonyms"), 50) + mocking:
        text = row["text"]
        for _ in range(chance.choice([0, 1, 2, 6])):
            at = chance.randint(0, len(text))
            text = (
                text[:at] + chance.choice(["{}", " {} "]).format(chance.choice(AWKWARD)) + text[at:]
            )
        found.append(text)
    return found


def leaves(value, leave_out=()):
    """The numbers and strings in a result, with strings in one Unicode form."""
    if isinstance(value, dict):
        value = [item for name, item in value.items() if name not in leave_out]
    if isinstance(value, list):
        return [len(value), *(leaf for item in value for leaf in leaves(item, leave_out))]
    return [unicodedata.normalize("NFC", value) if isinstance(value, str) else value]


def assert_same(texts, these, those, leave_out=()):
    for text, one, other in zip(texts, plain(these), plain(those), strict=True):
        assert leaves(one, leave_out) == pytest.approx(leaves(other, leave_out), abs=2e-3), text


def spans(value):
    if isinstance(value, dict):
        if "start" in value:
            yield value["start"], value["end"], value.get("text", value.get("term"))
        for at, (start, end) in enumerate(value.get("spans", ())):
            yield start, end, None if at else value["text"]
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from spans(item)


@pytest.mark.parametrize(
    "task", [t for t in TASKS if t not in ("normalize", "language", "kn", "hi", "roman", "iso")]
)
def test_spans_index_the_text_as_given(texts, task):
    results = plain(TASKS[task](texts))
    found = [(t, *span) for t, r in zip(texts, results, strict=True) for span in spans(r)]
    assert found
    for text, start, end, piece in found:
        assert 0 <= start < end <= len(text)
        assert piece in (None, text[start:end].replace("\ud83d", "\ufffd"))


@pytest.mark.parametrize("task", TASKS)
def test_results_depend_on_neither_batch_nor_order(texts, task):
    run = TASKS[task]
    together = list(run(texts))
    assert_same(texts, together, list(run(texts[::-1]))[::-1])
    assert_same(texts, together, [run(text) for text in texts])


@pytest.mark.parametrize("task", [t for t in TASKS if t not in ("senses", "attention")])
def test_a_batch_large_enough_for_the_bulk_code_gives_the_same(texts, task):
    filler = ["the" + " " * 90_000 + "end"]
    assert_same(texts, list(TASKS[task](texts)), list(TASKS[task](texts + filler))[:-1])


@pytest.mark.parametrize("task", TASKS)
def test_results_do_not_depend_on_unicode_form(texts, task):
    composed, apart = ([unicodedata.normalize(f, text) for text in texts] for f in ("NFC", "NFD"))
    assert composed != apart
    places = ("start", "end", "spans")
    assert_same(texts, list(TASKS[task](composed)), list(TASKS[task](apart)), places)


def test_normalising_twice_changes_nothing(texts):
    chance = random.Random(SEED)
    letters = [*AWKWARD, *"अआएरइकािुेैोंँःಅಒಕಾಿೂೆೇಂ೦o0 "]
    once = tp.normalize(texts + ["".join(chance.choices(letters, k=6)) for _ in range(3000)])
    assert tp.normalize(once) == once


def test_copies_depend_on_neither_order_nor_unicode_form(texts):
    def groups(given):
        return {frozenset(group) for group in tp.duplicates(given).groups}

    every = texts + [f"{text}!" for text in texts[::2]]
    found, last = groups(every), len(every) - 1
    assert found
    assert {frozenset(last - at for at in group) for group in groups(every[::-1])} == found
    assert groups([unicodedata.normalize("NFD", text) for text in every]) == found
    for pair in tp.duplicates(every).pairs:
        for a_start, a_end, b_start, b_end in pair.passages:
            assert 0 <= a_start < a_end <= len(every[pair.a])
            assert 0 <= b_start < b_end <= len(every[pair.b])

import io
import pickle
import random

import numpy as np
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import tatparya as tp
from tatparya.tasks.duplicates import KINDS, SKETCH_VERSION, alignment, nearest, resolve, sketch
from tatparya.tasks.duplicates.compared_words import ComparedWords
from tatparya.tasks.duplicates.lexicon import Lexicon
from tatparya.tasks.duplicates.numbers import quantities
from tatparya.text.tokens import Batch

EN = "The parcel reached our office in Mysuru after 12 days and the box was badly damaged"
HI = "हमारे मोहल्ले में पिछले तीन दिन से पानी की सप्लाई बंद है और रमेश जी परेशान हैं"
KN = "ನಮ್ಮ ಊರಿನ ಸರ್ಕಾರಿ ಆಸ್ಪತ್ರೆಯಲ್ಲಿ ರೋಗಿಗಳಿಗೆ ಕೊಡುವ ಊಟ ತುಂಬಾ ಚೆನ್ನಾಗಿದೆ"
ROMAN = "hamare mohalle me pichle teen din se paani ki supply band hai aur ramesh ji pareshan hain"
ENDINGS = ["", "!", " sir", " not", " 😀", " please help", " 7", "\n-", f". {KN}", f". {EN}" * 4]
TEXTS = st.builds(
    str.__add__, st.sampled_from([EN, HI, KN, ROMAN, "ok", ""]), st.sampled_from(ENDINGS)
)


def resolved(texts, cut=0, **options):
    sketches = pl.concat([sketch(Batch(texts[:cut])), sketch(Batch(texts[cut:]))])
    return resolve(sketches, lambda rows: [texts[row] for row in rows], **options)


@pytest.mark.parametrize(
    "texts", [[], [EN], ["", "", None, " \n", " \n"], [EN, HI, KN], ["!", "?"]]
)
def test_nothing_to_find(texts):
    found = tp.duplicates(texts)
    assert (found.groups, found.pairs, found.keep, found.stock) == ([], [], [], [])


def test_one_text_is_refused():
    with pytest.raises(tp.TatparyaError, match="give a list"):
        tp.duplicates(EN)


def test_groups_name_the_copy_to_keep_and_stock_phrases():
    found = tp.duplicates([EN, "super song", f"{EN}. {KN}", "Super song!", HI, ROMAN, HI])
    assert found.groups == [[0, 2], [1, 3], [4, 5, 6]]
    assert (found.keep, found.stock) == ([2, 1, 4], [False, True, False])
    assert pl.DataFrame(found.columns(7)).rows() == [
        (2, None, "contained", False),
        (None, None, None, True),
        (None, None, None, False),
        (None, 1, "edited", True),
        (None, None, None, False),
        (4, None, "other script", False),
        (4, None, "exact", False),
    ]
    assert pickle.loads(pickle.dumps(found)).pairs[0].passages == ((0, len(EN), 0, len(EN)),)


def test_groups_do_not_chain(texts):
    words = texts.article.split() + texts.other.split()
    groups = tp.duplicates(
        [" ".join(words[start : start + 50]) for start in range(0, 84, 4)]
    ).groups
    assert len(groups) > 1
    assert all(4 * (group[-1] - group[0]) < 50 for group in groups)
    for three in (
        [EN, f"{EN} says Asha", f"{EN} says Ravi"],
        [texts.article, f"{texts.article} {texts.other}", texts.other],
        [f"{EN}. {texts.article}", EN, f"{EN}. {texts.other}"],
    ):
        assert [len(group) for group in tp.duplicates(three).groups] == [2]


def test_against_pairs_new_texts_with_old_ones():
    found = tp.duplicates([KN, KN, f"{EN}!", HI, HI, ""], against=[HI, "", EN, EN])
    assert found.pairs == [(2, 2, 1, "edited"), (3, 0, 1, "exact"), (4, 0, 1, "exact")]
    assert (found.groups, found.keep) == ([[2, 8], [3, 4, 6]], [8, 6])
    assert tp.duplicates([EN, EN], against=[]).pairs == tp.duplicates([], against=[EN]).pairs == []


def test_a_new_text_that_contains_an_old_one_is_kept(texts):
    found = tp.duplicates([f"{EN}. {texts.article}", f"{texts.other} {EN}"], against=[EN])
    assert [pair.kind for pair in found.pairs] == ["contained", "contained"]
    assert (found.groups, found.keep) == ([[0, 2]], [0])


def test_few_pairs_are_read_in_a_flood_of_copies_and_templates():
    texts = [HI] * 1000 + [EN.replace("12", str(n)) for n in range(1000)]
    texts += [f"{texts[1500]}!", *(f"{KN} #tag{n}" for n in range(200))]
    read = []

    def counting(function, chunks):
        read.extend(map(len, chunks))
        return map(function, chunks)

    found = resolved(texts, map=counting)
    assert found.groups == [list(range(1000)), [1500, 2000], list(range(2001, 2201))]
    assert sum(read) < 3 * len(texts)


def test_the_search_by_cells_finds_near_vectors(monkeypatch):
    monkeypatch.setattr(nearest, "_PRODUCTS", 1)
    monkeypatch.setattr(nearest, "_LARGEST_CELL", 330)
    chance = np.random.default_rng(0)
    stored = chance.integers(-43, 44, (3000, 256))
    a, b = nearest.nearest(stored[:500] + chance.integers(-2, 3, (500, 256)), stored, 2, 0.7)
    assert (a == b).all()
    assert len(a) > 480


def test_a_best_match_is_never_in_the_padding(monkeypatch):
    """Rounding can make the last word's stand-ins seem nearer than the word itself."""
    grids = alignment._grids

    def rising(*arguments):
        *others, best = grids(*arguments)
        return [*others, np.arange(best.size, dtype=np.float32).reshape(best.shape)]

    monkeypatch.setattr(alignment, "_grids", rising)
    words = ComparedWords(Batch(["the box was badly torn", "the parcel was very badly torn"]))
    a, b = alignment.align(words, Lexicon(words), np.array([[0, 5]]), np.array([[5, 11]]))
    assert (set(a.partner), set(b.partner)) == ({5}, {4})


def test_stored_sketches_of_this_version_stay_valid():
    """If this fails, raise SKETCH_VERSION, so that stored indexes are sketched again."""
    sketches, file = sketch(Batch([EN, HI, ""])), io.BytesIO()
    sketches.write_parquet(file)
    assert pl.read_parquet(file.getvalue()).equals(sketches)
    row = sketches.row(0, named=True)
    found = SKETCH_VERSION, row["identity"], row["figures"], sum(row["least"]), sum(row["marks"])
    assert found == (4, 13563529641903164173, 18014398509481984, 720366, 6415182327)


@pytest.mark.parametrize(
    ("numbers", "values"),
    [
        ("two lakh", [200_000]),
        ("twenty five", [25]),
        ("१,२०० 5k 10:00", [1200, 5000, 10]),
        ("- 5 25ರಂದು", [-5, 25]),
        ("12/05/2024 007", ["12.05.2024", "007"]),
    ],
)
def test_numbers_have_values(numbers, values):
    assert quantities(enumerate(numbers.split())) == values


@settings(max_examples=25)
@given(st.lists(TEXTS, min_size=1, max_size=12), st.integers(0, 12))
def test_order_and_batches_change_nothing(texts, cut):
    order = random.Random(cut).sample(range(len(texts)), len(texts))
    found = resolved([texts[at] for at in order], cut)
    assert (
        sorted(sorted(order[at] for at in group) for group in found.groups)
        == tp.duplicates(texts).groups
    )
    assert pl.concat(sketch(Batch([text])) for text in texts).equals(sketch(Batch(texts)))


@settings(max_examples=40)
@given(st.lists(st.tuples(TEXTS, st.text(max_size=12)).map(" ".join), max_size=8), st.booleans())
def test_results_are_well_formed(texts, against):
    texts = texts + texts[:2]
    cut = len(texts) // 2 * against
    found = tp.duplicates(texts[:cut], texts[cut:]) if against else tp.duplicates(texts)
    members = [position for group in found.groups for position in group]
    assert len(members) == len(set(members))
    assert against or len(found.pairs) == len(members) - len(found.groups)
    for group, keep in zip(found.groups, found.keep, strict=True):
        assert len(group) > 1 and group == sorted(group) and keep in group
    for pair in found.pairs:
        assert pair.kind in KINDS and 0 < pair.score <= 1 and pair.passages
        for a_start, a_end, b_start, b_end in pair.passages:
            assert 0 <= a_start < a_end <= len(texts[pair.a])
            assert 0 <= b_start < b_end <= len(texts[cut + pair.b])

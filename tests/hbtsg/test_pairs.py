import pytest

import tatparya as tp

SHIP = "The tanker hit a reef, and the crew called the harbour about the oil."
SHIP_EDITED = "The tanker has hit a reef, and the crew called the harbour about the oil!"
FARM = "The farmer took the wheat to the market with a tractor."
SCHOOL = "A teacher gave the pupils a lesson on the history of the village."


def find(texts, against=None):
    return tp.duplicates(texts, against, method="hbtsg")


def test_copies_form_a_group_that_keeps_the_longest(passes):
    found = find([SHIP, FARM, SHIP_EDITED, "", SHIP, " "])
    assert (found.groups, found.keep) == ([[0, 2, 4]], [2])
    assert [(pair.a, pair.b, pair.kind) for pair in found.pairs] == [
        (0, 2, "edited"),
        (0, 4, "exact"),
    ]
    assert found.pairs[0].passages == ((0, len(SHIP), 0, len(SHIP_EDITED)),)


@pytest.mark.parametrize(
    "texts", [[], [""], [SHIP], ["", ""], [SHIP, FARM, SCHOOL, "so it is", "😀"]]
)
def test_without_copies_there_are_no_groups(passes, texts):
    assert find(texts).groups == find(texts, []).groups == find([], texts).groups == []


def test_identical_texts_are_read_once(passes):
    assert find([SHIP] * 50).groups == [[*range(50)]]
    assert len(passes) == 1


def test_a_text_inside_a_longer_one_gives_both_shares(passes):
    short = f"{SHIP} " * 58
    longer = f"{FARM} " * 73 + short + f"{SCHOOL} " * 62
    [pair] = find([short, longer]).pairs
    assert pair.kind == "contained" and pair.shares == pytest.approx((1, 1 / 3), abs=0.02)
    [(_, _, start, end)] = pair.passages
    assert longer[start:end] == short.strip()


def test_groups_do_not_chain(passes):
    nouns = "tanker reef crew harbour oil farmer wheat market tractor teacher pupil lesson village"
    texts = [f"the {', the '.join(nouns.split()[start : start + 9])}" for start in range(5)]
    groups = find(texts).groups
    assert groups and not any({0, 4} <= set(group) for group in groups)


def test_new_texts_are_matched_with_old_ones_only(passes):
    found = find([FARM, SHIP_EDITED, SCHOOL, SCHOOL], against=[SHIP, SHIP, FARM])
    assert [(p.a, p.b, p.kind) for p in found.pairs] == [(0, 2, "exact"), (1, 0, "edited")]
    assert (found.groups, found.keep) == ([[0, 6], [1, 4]], [6, 4])


@pytest.mark.full
def test_a_translation_is_found():
    hindi = "टैंकर एक चट्टान से टकराया, और चालक दल ने तेल के बारे में बंदरगाह को फोन किया।"
    [pair] = find([SHIP, FARM, hindi, SCHOOL]).pairs
    assert (pair.a, pair.b, pair.kind) == (0, 2, "translated")

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tatparya.models.hashes import HashTable, Strings, places

HASHES = st.sampled_from([0, 1, 2, 2**31, 2**32 - 2, 2**32 - 1]) | st.integers(0, 2**32 - 1)


@given(st.lists(st.text("abಕ", max_size=4), min_size=1))
def test_equal_strings_and_only_those_hash_alike(strings):
    hashes = Strings(strings).whole().tolist()
    assert len(set(hashes)) == len(set(strings)) == len(set(zip(strings, hashes, strict=True)))


def test_a_table_gives_zero_for_what_it_lacks():
    table = HashTable.of(Strings(["a", "b"]).whole(), np.array([7, 9]))
    assert table.get(Strings(["b", "c", "a"]).whole()).tolist() == [9, 0, 7]


@given(st.sets(HASHES), st.lists(HASHES))
def test_each_hash_is_found_at_its_place_or_not_at_all(stored, others):
    known, wanted = sorted(stored), [*others, *sorted(stored)[::2]]
    right = [known.index(each) + 1 if each in stored else 0 for each in wanted]
    known, wanted = np.array(known, np.uint32), np.array(wanted, np.uint32)
    assert places(known, wanted).tolist() == right

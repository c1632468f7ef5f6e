import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from tatparya.models.lookup import Index, places

HASHES = st.sampled_from([0, 1, 2, 2**31, 2**32 - 2, 2**32 - 1]) | st.integers(0, 2**32 - 1)


@given(st.sets(HASHES), st.lists(HASHES))
def test_each_hash_is_found_at_its_place_or_not_at_all(stored, others):
    known, wanted = sorted(stored), [*others, *sorted(stored)[::2]]
    right = [known.index(each) + 1 if each in stored else 0 for each in wanted]
    known, wanted = np.array(known, np.uint32), np.array(wanted, np.uint32)
    assert places(known, wanted).tolist() == Index(known).places(wanted).tolist() == right

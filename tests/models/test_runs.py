import numpy as np
import polars as pl
from hypothesis import given
from hypothesis import strategies as st

from tatparya.models import runs


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(0, 4))))
def test_positions_are_the_ranges_end_to_end(pairs):
    starts, sizes = np.array(pairs, np.int64).reshape(-1, 2).T
    wanted = [at for start, size in pairs for at in range(start, start + size)]
    assert runs.positions(starts, sizes).tolist() == wanted


@given(st.lists(st.lists(st.sampled_from("abc"), max_size=3)))
def test_lists_give_each_row_its_values(wanted):
    values = pl.Series([value for row in wanted for value in row], dtype=pl.String)
    rows = np.array([at for at, row in enumerate(wanted) for _ in row], np.int64)
    assert runs.lists(values, rows, len(wanted)).to_list() == wanted

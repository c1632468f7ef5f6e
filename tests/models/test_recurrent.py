import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from threadpoolctl import threadpool_info, threadpool_limits

from tatparya.models.blas import one_thread
from tatparya.models.recurrent import bilstm


@given(st.lists(st.integers(1, 9), min_size=1, max_size=6))
def test_padding_changes_no_state(sizes):
    random, lengths = np.random.default_rng(0), np.array(sizes)
    shapes = (2, 6, 12), (2, 3, 12), (2, 1, 12), (max(sizes), len(sizes), 6)
    *weights, inputs = (random.standard_normal(shape, np.float32) for shape in shapes)
    together = np.array(bilstm(*weights, inputs, lengths))
    for at, size in enumerate(sizes):
        alone = bilstm(*weights, inputs[:size, [at]], lengths[[at]])
        np.testing.assert_allclose(together[:, :size, [at]], alone, atol=1e-4)


def test_overlapping_limits_leave_the_threads_as_they_were():
    def counts():
        return {pool["num_threads"] for pool in threadpool_info() if pool["user_api"] == "blas"}

    with threadpool_limits(2, "blas"):
        before, first, second = counts(), one_thread(), one_thread()
        first.__enter__(), second.__enter__()
        first.__exit__(None, None, None)
        assert 1 in counts() or not before
        second.__exit__(None, None, None)
        assert counts() == before

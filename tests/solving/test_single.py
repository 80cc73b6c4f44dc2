import numpy as np
import pytest

from nqueens import one_solution
from nqueens.solving.single import _verify
from tests.helpers import brute_force, is_valid


@pytest.mark.parametrize("seed", [None, 7])
def test_every_small_n_and_the_largest(seed):
    for n in 1, *range(4, 501), *range(1995, 2001), 1_000_000:
        board = one_solution(n, seed=seed)
        assert (len(board), is_valid(board)) == (n, True)


def test_a_seed_names_one_board():
    boards = [one_solution(40, seed=seed) for seed in (*range(-5, 15), 10**30)]
    assert len(set(boards)) == len(boards)
    assert one_solution(40, seed=-5) == boards[0]  # long since out of the cache


@pytest.mark.parametrize("n", [1, 4, 5, 6, 7, 30, 101])
def test_the_kernel_matches_its_uncompiled_source(n):
    from nqueens.kernels import repair

    plain = dict(vars(repair), _shift=repair._shift.py_func)
    source = repair.shuffle_and_repair.py_func
    outcomes = []
    for function in repair.shuffle_and_repair, type(source)(source.__code__, plain):
        columns = np.arange(n, dtype=np.int32)
        outcomes.append((function(columns, np.random.default_rng(n)), columns.tolist()))
    assert outcomes[0] == outcomes[1]
    assert outcomes[0][0] == is_valid(outcomes[0][1])


def test_verification_can_fail():
    assert _verify(np.array(brute_force(6)[0]))
    assert not any(_verify(np.array(board)) for board in [(0, 0), (0, 1), (1, 0), (2, 0, 1, 3)])


@pytest.mark.parametrize("n", [2, 3, 0, -1, 1_000_001])
def test_sizes_without_a_solution(n):
    with pytest.raises(ValueError, match=r"no solution|from 1 to"):
        one_solution(n)

from collections import Counter
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nqueens import completions, kernels, one_solution, solutions
from nqueens.board import unpack
from nqueens.playing.completion import find_completion, in_order, survey
from nqueens.solving.search import every_board
from tests.helpers import PUBLISHED, TOTALS, is_valid


@st.composite
def positions(draw):
    n = draw(st.integers(1, 11))
    coordinate = st.integers(0, n - 1)
    return n, draw(st.lists(st.tuples(coordinate, coordinate), max_size=4))


@pytest.mark.parametrize("compiled", [False, True])
@given(position=positions())
def test_completions_are_a_filter_over_all_solutions(monkeypatch, compiled, position):
    monkeypatch.setattr(kernels, "use_compiled", lambda n, **_: compiled)
    n, queens = position
    expected = [b for b in unpack(every_board(n)) if all(b[r] == c for r, c in queens)]
    assert list(completions(n, queens)) == expected
    assert find_completion(n, queens) in (expected or [None])
    if expected:
        middle = len(expected) // 2
        assert list(in_order(n, queens, expected[middle])) == expected[middle + 1 :]

    found = survey(n, queens, seconds=1)
    through = Counter(square for board in expected for square in enumerate(board))
    assert (found.exact, found.found, found.possible) == (True, len(expected), bool(expected))
    assert found.through.tolist() == [[through[r, c] for c in range(n)] for r in range(n)]


def test_published_square_counts():
    assert (
        survey(8, [], 1).through.tolist() == PUBLISHED["solutions_through_each_square_n8"]["rows"]
    )


def test_up_to_13_is_exact_whatever_the_budget():
    found = survey(13, [], seconds=1e-9)
    assert (found.exact, found.found) == (True, TOTALS[13])


def test_running_out_of_time_is_never_none():
    assert survey(27, [(5, 5)], seconds=-1).possible is None
    found = survey(27, [(5, 5)], seconds=10)
    assert (found.possible, found.exact) == (True, False)


def test_queens_at_the_bottom_of_a_large_board():
    known = one_solution(27, seed=1)
    queens = list(enumerate(known))[-15:]
    boards = list(completions(27, queens))
    assert known in boards
    assert boards == sorted(set(boards))
    assert all(is_valid(board) and board[-15:] == known[-15:] for board in boards)
    assert survey(27, queens, 60).found == len(boards)
    assert list(islice(completions(27, []), 3)) == list(islice(solutions(27), 3))


def test_edges():
    assert list(completions(0, [])) == []
    with pytest.raises(ValueError, match="not on a board"):
        completions(8, [(0, 8)])

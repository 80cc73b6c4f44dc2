import sys
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nqueens
from nqueens import conflicts, kernels, solutions, solve_n_queens
from nqueens.board import attacks, is_peaceful, unpack
from nqueens.leetcode import Solution
from nqueens.solving.backtracking import backtrack
from nqueens.solving.search import Search, every_board
from tests.helpers import TOTALS, brute_force, drawn, is_valid, published, run

any_board = st.integers(1, 10).flatmap(lambda n: st.tuples(*[st.integers(0, n - 1)] * n))


@pytest.fixture
def _always_compiled(monkeypatch):
    monkeypatch.setattr(kernels, "use_compiled", lambda n, **_: True)


def everything(search):
    return [board for batch in search.batches() for board in unpack(batch)]


def test_leetcode_examples():
    assert solve_n_queens(4) == [[".Q..", "...Q", "Q...", "..Q."], ["..Q.", "Q...", "...Q", ".Q.."]]
    assert Solution().solveNQueens(1) == [["Q"]]
    assert [solve_n_queens(n) for n in (2, 3, 0, -1, -50)] == [[]] * 5


@pytest.mark.parametrize("n", range(1, 9))
def test_the_definition_matches_brute_force(n):
    assert list(backtrack(n)) == brute_force(n)
    assert solve_n_queens(n) == [drawn(board) for board in brute_force(n)]


@pytest.mark.parametrize("n", range(1, 14))
def test_published_figures(n):
    boards = list(solutions(n))
    assert len(boards) == len(solve_n_queens(n)) == TOTALS[n]
    if first := published("first_solution").get(n):
        assert list(boards[0]) == first
    if by_column := published("solutions_by_first_column").get(n):
        assert [sum(board[0] == c for board in boards) for c in range(n)] == by_column


@pytest.mark.usefixtures("_always_compiled")
@pytest.mark.parametrize("n", range(1, 12))
def test_the_kernel_matches_the_definition(n):
    assert everything(Search(n)) == list(backtrack(n))
    assert everything(Search(n, backwards=True)) == list(backtrack(n))[::-1]


@pytest.mark.parametrize("compiled", [False, True])
@given(start=any_board, backwards=st.booleans())
def test_resumes_from_any_board(monkeypatch, compiled, start, backwards):
    monkeypatch.setattr(kernels, "use_compiled", lambda n, **_: compiled)
    boards = unpack(every_board(len(start)))
    expected = (
        [b for b in boards[::-1] if b < start] if backwards else [b for b in boards if b > start]
    )
    assert everything(Search(len(start), start, backwards=backwards)) == expected


@pytest.mark.usefixtures("_always_compiled")
@pytest.mark.parametrize("backwards", [False, True])
@pytest.mark.parametrize("budget", [9, 20, 100])
def test_a_search_that_runs_out_of_time_loses_and_repeats_nothing(monkeypatch, backwards, budget):
    monkeypatch.setattr("nqueens.solving.search._BACKTRACKS_PER_CALL", budget)
    found, position = [], ()
    while True:
        search = Search(8, position, backwards=backwards)
        found += unpack(search.take(5, deadline=0))
        if search.finished:
            break
        position = search.position
    assert found == sorted(brute_force(8), reverse=backwards)


@pytest.mark.parametrize("n", [13, 16, 19, 23, 25, 27])
def test_large_boards_start_as_the_definition_does(n):
    boards = list(islice(solutions(n), 20))
    assert boards == sorted(set(boards))
    assert all(map(is_valid, boards))
    assert boards[:2] == list(islice(backtrack(n), 2))
    assert next(solutions(n, after=boards[7])) == boards[8]
    assert unpack(Search(n, boards[8], backwards=True).take(8)) == boards[7::-1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: solve_n_queens(16), r"solutions\(16\)"),
        (lambda: solutions(28), "up to n=27"),
        (lambda: solutions(4, after=(1, 3, 0)), "needs 4 columns"),
        (lambda: solutions(4, after=(1, 3, 0, 4)), "0 to 3"),
    ],
)
def test_refusals_come_at_the_call(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@given(st.lists(st.tuples(st.integers(0, 7), st.integers(0, 7)), unique=True, max_size=10))
def test_conflicts_are_the_attacking_pairs(queens):
    expected = [(a, b) for a in sorted(queens) for b in sorted(queens) if a < b and attacks(a, b)]
    assert conflicts(queens) == expected
    assert is_peaceful([r for r, _ in queens], [c for _, c in queens]) == (not expected)


def test_small_boards_load_neither_flask_nor_numba():
    script = """if True:
        import sys, nqueens as q
        q.solve_n_queens(9), q.count(9), q.nth_solution(9, 5), q.one_solution(9, seed=1)
        list(q.fundamental_solutions(9)), list(q.completions(9, [(4, 4)])), next(q.steps(9))
        print(sorted({"flask", "numba"} & set(sys.modules)))"""
    assert run("-c", script, command=[sys.executable]).stdout == "[]\n"


def test_no_module_hides_a_public_function():
    assert all(callable(getattr(nqueens, name)) for name in nqueens.__all__)

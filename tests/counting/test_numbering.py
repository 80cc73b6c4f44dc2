import threading
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import nqueens
from nqueens import count, nth_solution, solution_index, solutions
from nqueens.board import unpack
from nqueens.counting import halves, published, quarters, workers
from nqueens.counting.catalog import Catalog
from nqueens.counting.numbering import Numbering
from nqueens.counting.store import Store
from nqueens.kernels.join_layout import lay_out
from nqueens.leetcode import Solution
from nqueens.settings import Settings
from nqueens.solving.search import every_board
from tests.helpers import TOTALS, is_valid


def joined(n):
    return sum(halves.tally_unit(n, unit) for unit in range(halves.unit_count(n)))


@pytest.mark.parametrize("n", range(1, 15))
def test_the_join_credits_each_prefix_as_a_listing_does(n):
    boards = unpack(every_board(n)) if n <= 11 else solutions(n)
    rows = quarters.upper_rows(n)
    expected = Counter(sum(c * n**i for i, c in enumerate(b[:rows][::-1])) for b in boards)
    counts = zip(halves.prefixes(n).tolist(), halves.prefix_counts(joined(n)).tolist(), strict=True)
    assert {prefix: amount for prefix, amount in counts if amount} == expected


@pytest.mark.parametrize("n", [19, 20, 21, 22])
def test_the_widest_layouts_agree_with_a_plain_join(n):
    """Too large to count in a test, so check that the bits mean what the kernel assumes."""
    layout = lay_out(n)
    bits = {(r, c): int(layout.squares[r, c]) % 2**64 for r in range(n // 2) for c in range(n)}

    def flipped(word):
        used = [bit for bit in range(64) if (word & layout.crossing) >> bit & 1]
        return sum(1 << int(layout.flips[place]) for place in used)

    for (r, c), word in bits.items():
        upside_down = flipped(word)
        for (s, d), other in bits.items():
            assert bool(word & other) == (abs(r - s) == abs(c - d))
            assert bool(upside_down & other) == (n - 1 - r - s == abs(c - d))


@pytest.mark.parametrize("n", range(1, 18))
def test_totals(n):
    assert count(n) == Solution().totalNQueens(n) == TOTALS[n]


def test_totals_are_computed_not_looked_up(monkeypatch, tmp_path):
    monkeypatch.setattr(published, "TOTALS", {})
    monkeypatch.setenv("NQUEENS_DATA_DIR", str(tmp_path))
    assert count(14) == 365_596


def test_the_published_totals_that_pages_show():
    assert published.TOTALS == TOTALS


def test_landmarks():
    board = (10, 1, 5, 11, 15, 3, 0, 2, 12, 8, 6, 13, 9, 14, 4, 7)
    assert nth_solution(16, 9_999_999) == board
    assert solution_index(list(board)) == 9_999_999
    assert nth_solution(14, -1) == (13, 11, 9, 7, 2, 4, 1, 10, 0, 5, 12, 8, 6, 3)


@pytest.mark.parametrize("n", range(1, 11))
def test_both_kinds_of_numbering_index_as_a_list_does(n):
    boards = unpack(every_board(n))
    for numbering in Numbering.by_listing(n), Numbering.from_tally(n, joined(n)):
        assert [numbering.rank(board) for board in boards] == list(range(len(boards)))
        for start in range(len(boards) + 1):
            assert numbering.boards(start, 5) == boards[start : start + 5]


@given(st.tuples(*[st.integers(0, 9)] * 10))
def test_any_board_has_a_rank(board):
    expected = sum(other < board for other in unpack(every_board(10)))
    assert Numbering.from_tally(10, joined(10)).rank(board) == expected
    assert Numbering.by_listing(10).rank(board) == expected


@given(st.integers(13, 17), st.data())
def test_numbers_round_trip_and_follow_the_order(n, data):
    index = data.draw(st.integers(0, TOTALS[n] - 2))
    board = nth_solution(n, index)
    assert is_valid(board)
    assert solution_index(board) == index
    assert next(solutions(n, after=board)) == nth_solution(n, np.int64(index + 1))


def test_exceptions_are_those_of_a_list():
    assert count(0) == count(-3) == 0
    for n, index in (8, 92), (8, -93), (2, 0), (0, 0):
        with pytest.raises(IndexError):
            nth_solution(n, index)
    with pytest.raises(TypeError):
        nth_solution(8, 1.0)
    for board in (), (0, 1, 2, 3), (1, 3, 0, 6), (-1,):
        with pytest.raises(ValueError, match="not a solution"):
            solution_index(board)
    for call in lambda: count(23), lambda: nth_solution(23, 0):
        with pytest.raises(ValueError, match="up to n=22"):
            call()


def test_a_count_can_start_again_before_a_cancelled_one_has_ended(tmp_path):
    catalog, may_end = Catalog(Settings(data_dir=tmp_path)), threading.Event()

    def slow_to_start():
        may_end.wait(60)
        return workers.threads(1)

    catalog.start(13, slow_to_start).cancel()
    assert catalog.status(13).state == "idle"
    assert catalog.start(13).wait(60)
    may_end.set()
    assert catalog.status(13).total == TOTALS[13]


def test_numpy_integers_do_as_well_as_python_s(tmp_path):
    assert Catalog(Settings(data_dir=tmp_path)).numbering(np.int64(17)).total == TOTALS[17]
    assert Store(tmp_path).load(17).complete
    n = np.int8(12)
    assert next(nqueens.solutions(n)) == next(nqueens.fundamental_solutions(n))
    assert next(nqueens.completions(n, np.array([(0, 9)], np.int8)))[0] == 9
    assert next(nqueens.steps(np.int8(4))).total_steps == 60
